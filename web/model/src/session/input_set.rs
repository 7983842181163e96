//! One piece of work: the files that every mode shares, and each mode's form.

use std::collections::BTreeMap;
use std::rc::Rc;

use fanout_engine::{KnownPath, is_workflow_path};

use super::placing::is_replacement;
use super::{FileOrigin, FileSide, GateField, GateView, Mode, OpenFile};
use crate::link::Fields;
use crate::versions::Snapshots;
use fanout_gates::{SAMPLE_LANES_BEFORE, SAMPLE_RUNS_ALLOWED, SAMPLE_TIER_BEFORE};

pub const EXAMPLE_ENTRY: &str = "\
# Edit me: the jobs follow every keystroke.
- {jobs: ['test'], project: 'thrust', std: 'max',
   cxx: ['gcc', 'clang'], gpu: 'h100', sm: 'gpu'}
";

/// The example's first line, which has no place in a repository.
pub(crate) const EXAMPLE_REMARK: &str = "# Edit me: the jobs follow every keystroke.";

/// The other samples, which the scenes of the gates' lesson put in the place of the usual ones.
static SCENE_TEXTS: [&str; 3] = [SAMPLE_TIER_BEFORE, SAMPLE_LANES_BEFORE, SAMPLE_RUNS_ALLOWED];

/// The playground's field for its Entry pane.
pub(super) const ENTRY: &str = "entry";

/// Cheap to clone. A file that is absent is the sample or missing, as the engine decides.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputSet {
    pub(crate) sides: [BTreeMap<String, OpenFile>; 2],
    pub(super) forms: [Rc<Fields>; 3],
    /// What was read of a loaded repository besides its documents. No link or draft holds it.
    pub(crate) snapshots: Option<Snapshots>,
}

/// Every way that the inputs change.
#[derive(Clone, Debug)]
pub enum Intent {
    /// The user has typed in a field of a mode's form, or given it an address. None restores its default.
    Type(Mode, String, Option<String>),
    /// A load has given a field its text. What was typed there before stays in a draft.
    Fill(Mode, String, String),
    /// Sets fields of a mode's form that choose what is on show. This alone never starts a draft.
    Choose(Mode, Vec<(String, Option<String>)>),
    /// The user has typed in the file at this path.
    Edit(String, Rc<str>),
    /// Files take the place of those at their paths. None leaves a path to its sample, or missing.
    Load(FileSide, Vec<(String, Option<OpenFile>)>),
    /// Another version of the file at this path, to compare with the one that was loaded.
    PasteOver(String, Rc<str>),
    /// A file that a link names has been fetched.
    Arrive(FileSide, String, OpenFile),
    /// The loaded repository has been read, for the first time or because a link or a draft names it.
    ArriveRepository(Snapshots),
    /// The files as they are now become the ones to compare with.
    Rebase,
}

impl Intent {
    /// The user has typed in the playground's Entry pane.
    pub fn entry(text: &str) -> Self {
        Self::Type(Mode::Playground, ENTRY.into(), Some(text.into()))
    }

    /// Puts entries in the Entry pane, and shows their jobs in place of any other view or file.
    pub fn try_entries(text: &str) -> Vec<Self> {
        let usual = ["view", "workflow", "filter"].map(|name| (name.into(), None));
        vec![
            Self::Fill(Mode::Playground, ENTRY.into(), text.into()),
            Self::show_file(""),
            Self::Choose(Mode::Playground, usual.into()),
        ]
    }

    /// The path of the text that is typed in, if the engine holds it as a document.
    pub fn typed_path(&self) -> Option<&str> {
        match self {
            Self::Edit(path, _) => Some(path),
            Self::Type(Mode::Playground, name, _) if name == ENTRY => Some(KnownPath::ENTRY),
            _ => None,
        }
    }

    /// The user has set a field of Gates.
    pub fn gate(field: GateField, text: &str) -> Self {
        let (name, given) = (field.name.to_owned(), Some(text.to_owned()));
        match field.path {
            Some(path) => Self::Edit(path.into(), text.into()),
            None if GateField::TYPED.contains(&field) => Self::Type(Mode::Gates, name, given),
            None => Self::Choose(
                Mode::Gates,
                vec![(name, given.filter(|text| text != field.sample))],
            ),
        }
    }
}

/// A base belongs to the matrix that it was loaded with.
fn drops_base(side: FileSide, loaded_path: &str) -> bool {
    side == FileSide::Head && loaded_path == KnownPath::MATRIX
}

impl InputSet {
    pub fn file(&self, path: &str) -> Option<&OpenFile> {
        self.files(FileSide::Head).get(path)
    }

    /// The base has files only when one was loaded. Otherwise it is the head as it was loaded.
    pub fn files(&self, side: FileSide) -> &BTreeMap<String, OpenFile> {
        &self.sides[side as usize]
    }

    pub fn all_files(&self) -> impl Iterator<Item = (FileSide, &str, &OpenFile)> {
        let of = |side| {
            self.files(side)
                .iter()
                .map(move |(path, file)| (side, &**path, file))
        };
        of(FileSide::Head).chain(of(FileSide::Base))
    }

    pub fn form(&self, mode: Mode) -> &Fields {
        &self.forms[mode as usize]
    }

    pub fn entry(&self) -> &str {
        self.form(Mode::Playground)
            .get(ENTRY)
            .unwrap_or(EXAMPLE_ENTRY)
    }

    pub fn has_own_entry(&self) -> bool {
        self.entry() != EXAMPLE_ENTRY && !self.entry().trim().is_empty()
    }

    pub fn gate_view(&self) -> GateView {
        GateView::named(self.form(Mode::Gates).text(GateField::VIEW.name))
    }

    /// Whether the change would take away a text that exists nowhere else.
    pub fn would_lose_text(&self, intent: &Intent) -> bool {
        let loses = |side, path: &str, new: Option<&Rc<str>>| {
            let old = self.files(side).get(path);
            old.is_some_and(|old| {
                old.is_irreplaceable() && !new.is_some_and(|new| new.starts_with(&*old.text))
            })
        };
        match intent {
            Intent::Load(side, files) if self.replaces_repository(*side, files) => {
                self.has_own_files_or_values()
            }
            Intent::Load(side, files) => files.iter().any(|(path, new)| {
                loses(*side, path, new.as_ref().map(|new| &new.text))
                    || drops_base(*side, path) && self.has_own_base()
            }),
            Intent::Fill(mode, name, text) => {
                let typed = self.form(*mode).text(name).trim();
                !text.contains(typed) && (name != ENTRY || self.has_own_entry())
            }
            Intent::Rebase => {
                let mut files = self.files(FileSide::Head).values();
                self.has_own_base()
                    || files
                        .any(|file| matches!(file.origin, FileOrigin::Named(_)) && file.is_edited())
            }
            Intent::PasteOver(path, text) => {
                self.file(path).is_some_and(OpenFile::is_edited)
                    && loses(FileSide::Head, path, Some(text))
            }
            _ => false,
        }
    }

    pub fn apply(&mut self, intent: Intent) {
        match intent {
            Intent::Type(mode, name, text) => self.set_field(mode, &name, text.as_deref()),
            Intent::Fill(mode, name, text) => self.set_field(mode, &name, Some(&text)),
            Intent::Choose(mode, choices) => {
                for (name, text) in choices {
                    self.set_field(mode, &name, text.as_deref());
                }
            }
            Intent::Edit(path, text) | Intent::PasteOver(path, text) => self.edit(path, text),
            Intent::Load(side, files) => {
                if self.replaces_repository(side, &files) {
                    self.close_repository(&files);
                }
                let paths: Vec<_> = files.iter().map(|(path, _)| path.clone()).collect();
                for (path, file) in files {
                    self.load(side, path, file);
                }
                if side == FileSide::Head {
                    self.show_loaded(&paths);
                }
            }
            Intent::Arrive(side, path, file) => {
                let slot = self.sides[side as usize].get_mut(&path);
                if let Some(slot) = slot.filter(|old| old.is_awaited() && old.origin == file.origin)
                {
                    *slot = file;
                }
            }
            Intent::ArriveRepository(snapshots) => self.take_snapshots(snapshots),
            Intent::Rebase => {
                let [head, base] = &mut self.sides;
                base.clear();
                for file in head.values_mut().filter(|file| file.is_edited()) {
                    // It is no longer the file that its origin names, so links must carry it whole.
                    *file = OpenFile {
                        is_crlf: file.is_crlf,
                        ..OpenFile::new(FileOrigin::Named(file.label()), &file.text)
                    };
                }
            }
        }
    }

    pub(crate) fn has_own_base(&self) -> bool {
        let mut files = self.files(FileSide::Base).values();
        files.any(OpenFile::is_irreplaceable)
    }

    pub(crate) fn set_field(&mut self, mode: Mode, name: &str, text: Option<&str>) {
        let form = self.form(mode).clone();
        self.forms[mode as usize] = Rc::new(match text {
            Some(text) => form.with(name, text),
            None => form.without(name),
        });
    }

    fn load(&mut self, side: FileSide, path: String, file: Option<OpenFile>) {
        // The example would stand in for the file's own pull request workflow.
        if path == KnownPath::MATRIX && !self.has_own_entry() {
            self.set_field(Mode::Playground, ENTRY, Some(""));
        }
        if drops_base(side, &path) {
            self.sides[FileSide::Base as usize].clear();
        }
        match file {
            Some(file) => self.sides[side as usize].insert(path, file),
            None => self.sides[side as usize].remove(&path),
        };
    }

    /// A sample stays one while it is edited, and becomes the user's file when it is replaced.
    pub(super) fn edit(&mut self, path: String, text: Rc<str>) {
        let sample = || {
            Some(OpenFile::new(
                FileOrigin::Sample,
                GateField::of_path(&path)?.sample,
            ))
        };
        let head = &mut self.sides[FileSide::Head as usize];
        let kept = head.remove(&path).or_else(sample).filter(|file| {
            let is_replaced = is_replacement(&file.text, &text) && !SCENE_TEXTS.contains(&&*text);
            !(file.is_awaited() || file.origin.is_sample() && is_replaced)
        });
        let file = match kept {
            Some(file) => OpenFile { text, ..file },
            None => OpenFile::pasted(&text),
        };
        if file.origin != FileOrigin::Sample || file.is_edited() || is_workflow_path(&path) {
            head.insert(path, file);
        }
    }
}

//! Gives the page's texts to the engine, with a sample wherever the user has given none.

use std::collections::BTreeMap;
use std::rc::Rc;

use fanout_engine::{KnownPath, Provenance, Repository, Text, Topic, is_workflow_path};
use fanout_matrix::SAMPLE_NAME;
use fanout_syntax::{is_same, keyed};

use super::{FileOrigin, FileSide, GateField, InputSet, Mode, OpenFile};
use fanout_gates::{BROKEN_COMMIT, MENDED_COMMIT};

/// The word in [`GateField::TRAITS`] for an event whose diff is unknown.
pub const NO_DIFF: &str = "no-diff";

type TextsByPath = BTreeMap<String, Text>;

thread_local! {
    /// Made once, so that a keystroke copies none of them.
    static SAMPLES: BTreeMap<String, OpenFile> = keyed(GateField::FILES.iter()
        .filter_map(|field| Some((field.path?.to_owned(), OpenFile::new(FileOrigin::Sample, field.sample)))));
}

impl InputSet {
    pub fn repository(&self) -> Repository {
        self.repositories().0
    }

    /// The head and its base, which share what the base has read. Only this gives them a loaded
    /// repository's facts, so call it again after a load.
    pub fn repositories(&self) -> (Repository, Repository) {
        let mut base = Repository::default();
        self.feed_base(&mut base);
        let mut head = base.clone();
        self.feed(&mut head, false);
        self.add_facts(FileSide::Head, &mut head);
        self.add_facts(FileSide::Base, &mut base);
        (head, base)
    }

    /// Brings the head up to date. After typing, it may keep the last plans of a broken text on show.
    pub fn feed(&self, head: &mut Repository, is_typing: bool) {
        let mut texts = texts(&self.files_or_samples(), |file| &file.text);
        self.add_forms(&mut texts);
        update(head, texts, is_typing);
    }

    /// The same after a key in the text at `path`, without a look at the others. False if the key
    /// did more than change that text, as when it replaced a sample: then call [`Self::feed`].
    pub fn feed_key(&self, head: &mut Repository, path: &str) -> bool {
        let typed = match path {
            KnownPath::ENTRY => Some(Text::entry(self.entry())),
            _ => (self.file(path)).and_then(|file| text_of(path, file, |file| &file.text)),
        };
        let is_held = |text: &Text| head.text(path).is_some_and(|old| is_same_file(old, text));
        let typed = typed.filter(is_held);
        typed.map(|text| head.edit(path, text.content)).is_some()
    }

    /// Brings the base up to date: the files that were loaded as one, or else the head's as they were loaded.
    pub fn feed_base(&self, base: &mut Repository) {
        let as_loaded = texts(&self.files_or_samples(), |file| &file.loaded);
        let loaded = self.files(FileSide::Base);
        if loaded.is_empty() {
            return update(base, as_loaded, false);
        }
        let mut texts = texts(loaded, |file| &file.text);
        // A base that came without workflows says nothing of them, so they do not count as new.
        if !self.has_whole_base() && !loaded.keys().any(|path| is_workflow_path(path)) {
            texts.extend(
                as_loaded
                    .into_iter()
                    .filter(|(path, _)| is_workflow_path(path)),
            );
        }
        update(base, texts, false);
    }

    fn files_or_samples(&self) -> BTreeMap<String, OpenFile> {
        let mut files = SAMPLES.with(BTreeMap::clone);
        // What a repository lacks is absent. Only Gates' own samples stay, for one that has no such file.
        if self.has_repository() {
            let is_of_matrix = |path: &str| Topic::PullRequest.paths().contains(&path);
            let has_gate_file = (self.all_files()).any(|(_, path, file)| {
                files.contains_key(path) && !is_of_matrix(path) && !file.origin.is_sample()
            });
            files.retain(|path, _| !has_gate_file && !is_of_matrix(path));
        }
        files.extend(self.files(FileSide::Head).clone());
        files
    }

    fn candidate_commit(&self) -> &str {
        let typed = self.form(Mode::Gates).get(GateField::SHA.name);
        typed.unwrap_or(BROKEN_COMMIT).trim()
    }

    pub(super) fn has_own_commit(&self) -> bool {
        !["", BROKEN_COMMIT, MENDED_COMMIT].contains(&self.candidate_commit())
    }

    fn add_forms(&self, texts: &mut TextsByPath) {
        let (form, sha) = (self.form(Mode::Gates), self.candidate_commit());
        let mut add = |field: GateField, path: &str, topic: Topic, is_own: bool| {
            // Paths that are typed to try the samples are a question, and do not put the samples away.
            let mut files = texts
                .iter()
                .filter(|(at, _)| topic.paths().iter().any(|path| at.starts_with(path)));
            let typed = form.get(field.name);
            let is_yours = is_own || typed.is_some() && files.any(|(_, text)| !text.is_sample());
            let provenance = if is_yours {
                Provenance::Yours
            } else {
                Provenance::Sample
            };
            let content = if field == GateField::SHA {
                sha
            } else {
                typed.unwrap_or(field.sample)
            };
            texts.insert(path.into(), Text::new(field.title, content, provenance));
        };
        if !form
            .text(GateField::TRAITS.name)
            .split(' ')
            .any(|word| word == NO_DIFF)
        {
            add(
                GateField::DIFF,
                KnownPath::ROUTED_PATHS,
                Topic::Routing,
                false,
            );
        }
        if !sha.is_empty() {
            add(
                GateField::SHA,
                KnownPath::CANDIDATE_SHA,
                Topic::Cut,
                self.has_own_commit(),
            );
        }
        texts.insert(KnownPath::ENTRY.into(), Text::entry(self.entry()));
    }
}

fn texts(files: &BTreeMap<String, OpenFile>, content: fn(&OpenFile) -> &Rc<str>) -> TextsByPath {
    let texts = (files.iter())
        .filter_map(|(path, file)| Some((path.clone(), text_of(path, file, content)?)));
    keyed(texts)
}

/// An emptied file counts as absent, but for a fetched file, the matrix and a workflow, which CI would refuse.
fn text_of(path: &str, file: &OpenFile, content: fn(&OpenFile) -> &Rc<str>) -> Option<Text> {
    let is_kept = path == KnownPath::MATRIX
        || is_workflow_path(path)
        || matches!(file.origin, FileOrigin::Github(_));
    if file.is_awaited() || !is_kept && content(file).trim().is_empty() {
        return None;
    }
    let (name, provenance) = match (&file.origin, GateField::of_path(path)) {
        (FileOrigin::Github(github), _) => (&*github.path, Provenance::Fetched),
        (FileOrigin::Named(_), Some(field)) if field != GateField::MATRIX => {
            (field.title, Provenance::Yours)
        }
        (FileOrigin::Named(_), _) => (path, Provenance::Yours),
        (_, Some(field)) if field != GateField::MATRIX => (field.title, Provenance::Sample),
        _ if is_workflow_path(path) => (path, Provenance::Sample),
        _ => (SAMPLE_NAME, Provenance::Sample),
    };
    let mut text = Text::new(name, content(file).clone(), provenance);
    text.fault = file
        .fault
        .filter(|_| Rc::ptr_eq(&text.content, &file.loaded));
    Some(text)
}

fn is_same_file(old: &Text, new: &Text) -> bool {
    old.name == new.name && old.provenance == new.provenance
}

fn update(repository: &mut Repository, texts: TextsByPath, is_typing: bool) {
    let held = repository.texts_under("").map(|(path, _)| path.to_owned());
    let gone: Vec<_> = held.filter(|path| !texts.contains_key(path)).collect();
    gone.iter().for_each(|path| repository.remove(path));
    for (path, text) in texts {
        let old = repository
            .text(&path)
            .filter(|old| is_same_file(old, &text));
        let is_current = |old: &Text| {
            old.fault == text.fault
                && (Rc::ptr_eq(&old.content, &text.content) || is_same(&old.content, &text.content))
        };
        match old {
            Some(old) if is_current(old) => {}
            Some(_) if is_typing => repository.edit(&path, text.content),
            _ => repository.set(&path, text),
        }
    }
}

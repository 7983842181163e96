//! Opens the links and drafts of earlier releases in today's places. No other code knows their shapes.

use super::input_set::ENTRY;
use super::{
    ChangeField, FileOrigin, FileSide, GateField as F, InputSet, Intent, Mode, OpenFile, SavedDraft,
};
use crate::incident::IncidentStep;
use crate::link::{Draft, Fields, Link};
use crate::workflow::WorkflowField;

/// The sample against which every draft of version 1 that names no matrix was written.
const FIRST_SAMPLE: &str = "807bf5a2";
/// Gates once had a view of a pull request, which is now the playground's Review. These were its
/// fields, and the paths that it showed until others were typed.
const PREVIEW_FIELDS: [&str; 5] = ["paths", "message", "project", "tab", "jobs"];
const PREVIEW_PATHS: &str = "cudax/include/group.cuh\nthrust/testing/sort.cu\ndocs/index.md";

/// The mode that an address opens.
pub(super) fn mode_of_fragment(fragment: &str) -> Mode {
    let mode = Mode::of_fragment(fragment);
    let link = (mode == Mode::Gates).then(|| Link::decode(fragment).ok());
    link.flatten()
        .map_or(mode, |link| mode_of_link(mode, &link.fields))
}

/// Today's links to Gates always name their view.
fn mode_of_link(mode: Mode, fields: &Fields) -> Mode {
    match (mode, fields.get(F::VIEW.name)) {
        (Mode::Gates, None | Some("preview")) => Mode::Playground,
        (Mode::Gates, Some("lesson")) => Mode::Learn,
        _ => mode,
    }
}

fn stored_mode(draft: &Draft) -> Mode {
    Mode::named(&draft.mode).unwrap_or_default()
}

impl SavedDraft {
    /// The mode that shows the work which was open.
    pub fn mode(&self) -> Mode {
        let (mode, fields) = (stored_mode(&self.draft), &self.draft.fields);
        let get = |name: &str| fields.get(&format!("gates.{name}"));
        match get(F::VIEW.name) {
            _ if self.is_of_one_mode() => mode_of_link(mode, fields),
            _ if mode != Mode::Gates => mode,
            Some("lesson") => Mode::Learn,
            None if PREVIEW_FIELDS.into_iter().any(|name| get(name).is_some()) => Mode::Playground,
            _ => mode,
        }
    }

    pub fn inputs(&self) -> InputSet {
        let (mode, fields) = (stored_mode(&self.draft), &self.draft.fields);
        let mut matrix_fields = ["sample", "github", "name", "loaded"].into_iter();
        if !self.is_of_one_mode() {
            let mut inputs = InputSet::from_draft(fields);
            inputs.move_gates_views(mode, self.mode());
            inputs
        } else if mode == Mode::Playground && matrix_fields.all(|name| fields.get(name).is_none()) {
            InputSet::from_link(mode, &fields.clone().with("sample", FIRST_SAMPLE))
        } else {
            InputSet::from_link(mode, fields)
        }
    }

    /// A draft of version 1 holds what a link does, and is never written over.
    pub(super) fn is_of_one_mode(&self) -> bool {
        self.draft.version == 1
    }

    /// The entries of lessons, by which drafts of version 1 kept progress.
    pub(super) fn lesson_entries(&self) -> impl Iterator<Item = (&str, &str)> {
        let keeps_progress = self.is_of_one_mode() && stored_mode(&self.draft) == Mode::Learn;
        self.draft.fields.iter().filter(move |_| keeps_progress)
    }
}

/// What a new visit to `mode` opens, and in which mode. Drafts of version 1 hold a mode each, so
/// the newest of each are joined. `drafts` has the newest first.
pub(super) fn latest_work(
    drafts: &[SavedDraft],
    mode: Mode,
) -> (InputSet, Option<SavedDraft>, Mode) {
    let is_of = |saved: &&SavedDraft, mode| stored_mode(&saved.draft) == mode;
    let newest_of = |mode| drafts.iter().find(|saved| is_of(saved, mode));
    if let Some(newest) = drafts.first().filter(|newest| !newest.is_of_one_mode()) {
        let shown = if is_of(&newest, mode) {
            newest.mode()
        } else {
            mode
        };
        return (newest.inputs(), Some(newest.clone()), shown);
    }
    let mut inputs = InputSet::default();
    let others = Mode::ALL.into_iter().filter(|other| *other != mode);
    for each in others.chain([mode]) {
        let Some(part) = newest_of(each).map(SavedDraft::inputs) else {
            continue;
        };
        for form in Mode::ALL {
            for (name, text) in part.form(form).iter() {
                if form == each || name != ENTRY && (each == mode || name != "view") {
                    inputs.set_field(form, name, Some(text));
                }
            }
        }
        inputs.sides[FileSide::Head as usize].extend(part.files(FileSide::Head).clone());
    }
    (inputs, None, newest_of(mode).map_or(mode, SavedDraft::mode))
}

impl InputSet {
    /// Finishes reading a link whose `fields` have been taken as they are.
    pub(super) fn migrate_link(&mut self, mode: Mode, fields: &Fields) {
        // Links of Gates once named their files by field.
        let named = (F::FILES.into_iter().filter(|_| mode == Mode::Gates))
            .filter_map(|file| Some((file.name, file.path?, fields.get(file.name)?)));
        let named: Vec<_> = named.collect();
        for &(name, path, text) in &named {
            self.set_field(mode, name, None);
            self.edit(path.to_owned(), text.into());
        }
        if !named.is_empty() {
            self.restore_linked_samples();
        }
        self.move_gates_views(mode, mode_of_link(mode, fields));
    }

    /// Gives Review and Learn the fields of the two views that Gates has lost. The work was stored
    /// in `stored`, and opens in `shown`.
    fn move_gates_views(&mut self, stored: Mode, shown: Mode) {
        let old = self.form(Mode::Gates).clone();
        let opens_review = stored == Mode::Gates && shown == Mode::Playground;
        // Paths that were typed beside a loaded pull request are of another change.
        if opens_review || self.pull_request().is_none() {
            for name in PREVIEW_FIELDS
                .into_iter()
                .filter(|name| old.get(name).is_some())
            {
                self.set_field(Mode::Gates, name, None);
                if !["tab", "jobs"].contains(&name) {
                    self.set_field(Mode::Playground, name, old.get(name));
                }
            }
        }
        if let Some(step) = old.get("step") {
            self.set_field(Mode::Gates, "step", None);
            self.set_field(Mode::Learn, IncidentStep::FIELD, Some(step));
        }
        if ["preview", "lesson"].contains(&old.text(F::VIEW.name)) {
            self.set_field(Mode::Gates, F::VIEW.name, None);
        }
        if stored == Mode::Gates && shown == Mode::Learn {
            self.set_field(Mode::Learn, "page", Some(IncidentStep::PAGE));
        }
        if opens_review {
            self.set_field(Mode::Playground, WorkflowField::OPEN, None);
            self.apply(Intent::show_review());
            if old.get("paths").is_none()
                && !self.holds_own(F::MATRIX)
                && !self.holds_own(F::PROJECTS)
            {
                self.apply(Intent::type_change(ChangeField::Paths, Some(PREVIEW_PATHS)));
            }
        }
    }

    /// Such links left out each input that was its sample, so some have an answer only with the samples.
    fn restore_linked_samples(&mut self) {
        let is_own = |field| self.holds_own(field);
        let stands_alone = is_own(F::TIER) && is_own(F::IMPACT)
            || is_own(F::LEGS) && is_own(F::EVIDENCE)
            || self.has_own_commit();
        if !stands_alone {
            for field in [F::TIER, F::IMPACT, F::LANES, F::LEGS, F::EVIDENCE] {
                self.take_as_edited_sample(field);
            }
        }
        for (file, name, paths) in [
            (F::PROJECTS, "paths", PREVIEW_PATHS),
            (F::TIER, F::DIFF.name, F::DIFF.sample),
        ] {
            if self.holds_own(file) && self.form(Mode::Gates).get(name).is_none() {
                self.set_field(Mode::Gates, name, Some(paths));
            }
        }
    }

    fn holds_own(&self, field: F) -> bool {
        let file = field.path.and_then(|path| self.file(path));
        file.is_some_and(|file| !file.origin.is_sample() && !file.text.trim().is_empty())
    }

    /// The answer then says that it comes from samples, and a file that is loaded puts them away.
    fn take_as_edited_sample(&mut self, field: F) {
        let head = &mut self.sides[FileSide::Head as usize];
        if let Some(file) = field.path.and_then(|path| head.get_mut(path)) {
            *file = OpenFile {
                text: file.text.clone(),
                ..OpenFile::new(FileOrigin::Sample, field.sample)
            };
        }
    }
}

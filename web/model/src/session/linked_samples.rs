//! Links and drafts of Gates that name their files by field. They leave out each input that was
//! its sample, so some have an answer only with the samples.

use super::{FileOrigin, FileSide, GateField as F, InputSet, Mode, OpenFile};

impl InputSet {
    /// Gives back the samples that the link's answer came from.
    pub(super) fn restore_linked_samples(&mut self) {
        let is_own = |field| self.holds_own(field);
        let stands_alone = is_own(F::TIER) && is_own(F::IMPACT)
            || is_own(F::LEGS) && is_own(F::EVIDENCE)
            || self.has_own_commit();
        if !stands_alone {
            for field in [F::TIER, F::IMPACT, F::LANES, F::LEGS, F::EVIDENCE] {
                self.take_as_edited_sample(field);
            }
        }
        for (file, paths) in [(F::PROJECTS, F::PATHS), (F::TIER, F::DIFF)] {
            if self.holds_own(file) && self.form(Mode::Gates).get(paths.name).is_none() {
                self.set_field(Mode::Gates, paths.name, Some(paths.sample));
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

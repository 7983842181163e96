//! Which of the inputs of Gates are the user's, which are samples, and which are missing.

use fanout_engine::{KnownPath, Repository, Topic};
use fanout_syntax::listed;

use super::{FileSide, GateField, GateView, InputSet, Mode};

impl InputSet {
    /// What a field shows: the user's text, or else the sample if the view may use it.
    pub fn gate_text<'a>(&'a self, repository: &Repository, field: GateField) -> &'a str {
        let is_input = field.path.is_some() || GateField::TYPED.contains(&field);
        let shows_sample = !is_input || repository.uses_samples(self.gate_view().topic());
        self.given(field)
            .unwrap_or(if shows_sample { field.sample } else { "" })
    }

    /// Whether the field differs from its sample, and the view would use that sample without it.
    pub fn can_return_to_sample(&self, repository: &Repository, field: GateField) -> bool {
        let topic = self.gate_view().topic();
        let is_only_own = |own: &str| {
            let others = topic.paths().iter().filter(|path| !own.starts_with(**path));
            // Typed paths are the user's only as long as one of the files is.
            let others = others.filter(|path| **path != KnownPath::ROUTED_PATHS);
            others
                .flat_map(|path| repository.texts_under(path))
                .all(|(_, text)| text.is_sample())
        };
        self.given(field).is_some_and(|text| text != field.sample)
            && field
                .path
                .map_or_else(|| repository.uses_samples(topic), is_only_own)
    }

    fn given(&self, field: GateField) -> Option<&str> {
        match field.path {
            Some(path) => self.files(FileSide::Head).get(path).map(|file| &*file.text),
            None => self.form(Mode::Gates).get(field.name),
        }
    }
}

impl GateView {
    /// Says that the answer comes from samples, or which inputs it lacks. None when all are the user's.
    pub fn sources_note(self, repository: &Repository) -> Option<String> {
        let topic = self.topic();
        if repository.uses_samples(topic) {
            return Some("This answer comes from made-up sample files. Open or drop one of your own, and none of them is used.".into());
        }
        // Blind spots are of two systems, and a repository with CCCL's lacks none of the other's files.
        let is_of_map = |path: &&str| Topic::PullRequest.paths().contains(path);
        let mut others = topic.paths().iter().filter(|path| !is_of_map(path));
        let has_others = others.any(|path| repository.text_for(topic, path).is_some());
        let is_needed = |path: &&str| match self {
            Self::Route => *path != KnownPath::CANDIDATE_LEGS,
            Self::Cut => true,
            Self::Spots => has_others || is_of_map(path),
        };
        let missing = repository.missing(topic).into_iter().filter(is_needed);
        let names: Vec<String> = missing.map(name_of).collect();
        (!names.is_empty()).then(|| {
            format!(
                "Missing: {}. Samples never stand in beside your own files.",
                listed(&names, "and")
            )
        })
    }
}

fn name_of(path: &str) -> String {
    match path {
        KnownPath::ROUTED_PATHS => "the changed paths".into(),
        KnownPath::CANDIDATE_SHA => "the candidate commit".into(),
        KnownPath::CUT_EVIDENCE => "the run data".into(),
        KnownPath::MATRIX => "the matrix".into(),
        KnownPath::PROJECT_MAP => "the project map".into(),
        _ => format!("`{}`", path.rsplit('/').next().unwrap_or(path)),
    }
}

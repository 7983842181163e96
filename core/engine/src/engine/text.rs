//! A text, where it came from, and the paths that have a meaning.

use std::rc::Rc;

use fanout_gates::GateInput;
use fanout_matrix::ReadingFault;

/// The paths that the engine gives a meaning. Those in angle brackets are no files of a repository.
pub struct KnownPath;

impl KnownPath {
    pub const MATRIX: &str = "ci/matrix.yaml";
    /// Entries to try against the matrix, which stand in for its `override`.
    pub const ENTRY: &str = "<entry>";
    pub const PROJECT_MAP: &str = "ci/project_files_and_dependencies.yaml";
    /// The paths that a pull request changes, in any form that git prints.
    pub const CHANGED_PATHS: &str = "<changed paths>";
    pub const TIER: &str = ".github/ci-tier.json";
    pub const IMPACT: &str = ".github/ci-impact.json";
    pub const LANES: &str = ".github/ci-lanes.json";
    pub const CANDIDATE_LEGS: &str = ".github/candidate-legs.json";
    /// The changed paths of the event that is routed through the lanes.
    pub const ROUTED_PATHS: &str = "<routed paths>";
    /// The commit that a release would be cut from.
    pub const CANDIDATE_SHA: &str = "<candidate commit>";
    /// Starts the path of each file of evidence for the cut.
    pub const CUT_EVIDENCE: &str = "<cut evidence>/";
}

/// Where a text came from. An edit does not change it: an edited sample is still a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    Yours,
    Fetched,
    Sample,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    /// What messages call it.
    pub name: Rc<str>,
    pub content: Rc<str>,
    pub provenance: Provenance,
    /// What went wrong as a front end turned the file's bytes into `content`.
    pub fault: Option<ReadingFault>,
}

impl Text {
    pub fn new(name: &str, content: impl Into<Rc<str>>, provenance: Provenance) -> Self {
        Self {
            name: name.into(),
            content: content.into(),
            provenance,
            fault: None,
        }
    }

    pub fn yours(name: &str, content: impl Into<Rc<str>>) -> Self {
        Self::new(name, content, Provenance::Yours)
    }

    /// The text for [`KnownPath::ENTRY`].
    pub fn entry(content: impl Into<Rc<str>>) -> Self {
        Self::yours("entry", content)
    }

    pub fn is_sample(&self) -> bool {
        self.provenance == Provenance::Sample
    }

    pub fn gate_input(&self) -> GateInput<'_> {
        GateInput::new(&self.name, &self.content)
    }
}

//! The review of what the page holds.

use fanout_engine::{KnownPath, Repository, Review};

use super::pull_request::PullRequestFacts;
use crate::link::Fields;
use crate::session::{FileSide, GateField, InputSet, Intent, Mode};

/// The base, when none was loaded.
pub const AS_LOADED: &str = "The files as they were loaded";

pub struct PageReview {
    pub review: Review,
    pub pull_request: Option<PullRequestFacts>,
    /// The fields of a link to Gates, which draws the projects' dependency graph for this change.
    /// None while the projects that build are unknown.
    pub graph: Option<Fields>,
}

impl InputSet {
    /// What the head is compared with, in a few words.
    pub fn base_label(&self) -> String {
        let matrix = self.files(FileSide::Base).get(KnownPath::MATRIX);
        match (self.pull_request(), matrix) {
            (Some(facts), _) if !facts.has_base => "Nothing: the base did not come".into(),
            (Some(facts), _) => format!("Where it left {}", facts.base_branch),
            (None, Some(file)) => file.label(),
            (None, None) => (self.files(FileSide::Base).values().next())
                .map_or(AS_LOADED.into(), |file| file.origin.version_label()),
        }
    }

    /// What there is to review, in a word. None while nothing has changed and no base is loaded.
    pub fn change_note(&self) -> Option<String> {
        match self.pull_request() {
            Some(facts) => Some(format!("#{}", facts.number)),
            None if !self.files(FileSide::Base).is_empty() => Some("compared".into()),
            None => self.is_edited().then(|| "edited".into()),
        }
    }

    /// `head` and `base` are the ones that this input set feeds, whose work is reused.
    pub fn review(&self, head: &Repository, base: &Repository) -> PageReview {
        let facts = self.pull_request();
        let change = self.change(base);
        let mut review = Review::of(head, &change);
        review.missing.splice(0..0, self.loading_failures());
        let has_graph = review
            .preview()
            .is_some_and(|preview| !preview.report.projects.is_empty());
        PageReview {
            graph: (change.paths.as_ref())
                .filter(|_| has_graph)
                .map(|paths| self.link_to_graph(&paths.content, change.message.as_deref())),
            pull_request: facts,
            review,
        }
    }

    /// Whether any file of the repository differs from the one that was loaded.
    pub fn is_edited(&self) -> bool {
        self.edited_paths().next().is_some()
    }

    fn link_to_graph(&self, paths: &str, message: Option<&str>) -> Fields {
        let mut inputs = Self::default();
        let files = [KnownPath::MATRIX, KnownPath::PROJECT_MAP]
            .map(|path| (path.to_owned(), self.file(path).cloned()));
        inputs.apply(Intent::Load(FileSide::Head, files.into()));
        inputs.apply(Intent::gate(GateField::PATHS, paths));
        inputs.apply(Intent::gate(
            GateField::MESSAGE,
            message.unwrap_or_default(),
        ));
        inputs.to_link(Mode::Gates)
    }
}

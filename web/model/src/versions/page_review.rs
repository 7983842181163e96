//! The review of what the page holds.

use fanout_engine::{ChangesReport, Judgement, KnownPath, Preview, Repository, Review, Topic};

use super::pull_request::PullRequestFacts;
use crate::session::{FileSide, InputSet};

/// The base, when none was loaded.
pub const AS_LOADED: &str = "The files as they were loaded";

pub struct PageReview {
    pub review: Review,
    pub pull_request: Option<PullRequestFacts>,
    /// Whether the matrix that was reviewed is the sample.
    pub is_of_sample: bool,
    /// What the project map alone makes of the paths, when there is no matrix.
    without_matrix: Option<ChangesReport>,
}

impl PageReview {
    /// The projects that the changed paths select, if that is known.
    pub fn selection(&self) -> Option<&ChangesReport> {
        let report = self.review.preview().map(|preview| &preview.report);
        (report.or(self.without_matrix.as_ref())).filter(|report| !report.projects.is_empty())
    }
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
            None if self.has_typed_change() => Some("typed".into()),
            None => self.is_edited().then(|| "edited".into()),
        }
    }

    /// `head` and `base` are the ones that these inputs feed, whose work is reused.
    pub fn review(&self, head: &Repository, base: &Repository) -> PageReview {
        let [head, base] = [head, base].map(|side| self.without_stray_samples(side));
        let change = self.change(&base);
        let mut review = Review::of(&head, &change);
        review.missing.splice(0..0, self.loading_failures());
        let is_of_sample = (head.text(KnownPath::MATRIX)).is_some_and(|text| text.is_sample());
        let map_alone = || Preview::of(&head.with(KnownPath::CHANGED_PATHS, change.paths), "").ok();
        let without_matrix = review.preview().is_none().then(map_alone).flatten();
        PageReview {
            pull_request: self.pull_request(),
            is_of_sample,
            without_matrix: without_matrix.map(|preview| preview.report),
            review,
        }
    }

    /// The review's verdict alone, which takes far less time.
    pub fn judgement(&self, head: &Repository, base: &Repository) -> Judgement {
        let [head, base] = [head, base].map(|side| self.without_stray_samples(side));
        Judgement::of(&head.with(KnownPath::ENTRY, None), &self.change(&base))
    }

    /// The sample matrix is no part of a change to a workflow, or to one's own project map.
    fn without_stray_samples(&self, side: &Repository) -> Repository {
        let are_asked_for = self.open_workflow().is_none() && side.uses_samples(Topic::PullRequest);
        let is_stray =
            |path: &&str| !are_asked_for && side.text(path).is_some_and(|text| text.is_sample());
        let paths = [KnownPath::MATRIX, KnownPath::PROJECT_MAP].into_iter();
        (paths.filter(is_stray)).fold(side.clone(), |side, path| side.with(path, None))
    }

    /// Whether any file of the repository differs from the one that was loaded.
    pub fn is_edited(&self) -> bool {
        self.edited_paths().next().is_some()
    }
}

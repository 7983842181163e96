//! The review of what the page holds.

use fanout_engine::{Change, KnownPath, Repository, Review, Text};
use fanout_syntax::listed;

use super::{PullRequestFacts, VERSION_PATHS};
use crate::link::Fields;
use crate::session::{FileOrigin, FileSide, GateField, InputSet, Intent, Mode, OpenFile};

/// The base, when none was loaded.
pub const AS_LOADED: &str = "The matrix as it was loaded";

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
            (None, None) => AS_LOADED.into(),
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
        let paths = facts.as_ref().and_then(|facts| facts.changed_paths.clone());
        let paths = paths.map(|listed| {
            self.edited_paths()
                .fold(listed, |listed, path| format!("{listed}M\t{path}\n"))
        });
        let message = facts.as_ref().and_then(|facts| facts.message.as_deref());
        // Paths that were typed in Gates are of some other change.
        let listing = paths
            .as_deref()
            .map(|paths| Text::yours("the changed paths", paths));
        let change = Change {
            base: (facts.iter().all(|facts| facts.has_base)).then(|| base.clone()),
            paths: listing,
            message: message.map(String::from),
            ..Change::default()
        };
        let mut head = head.clone();
        // A file that a pull request lacks is absent from it, and no sample stands in.
        for path in VERSION_PATHS
            .into_iter()
            .filter(|path| facts.is_some() && self.file(path).is_none())
        {
            head.remove(path);
        }
        let mut review = Review::of(&head, &change);
        review.inputs = self.inputs(facts.is_some());
        if facts.is_some() {
            review.inputs += " Scripts, presets and devcontainers are checked only in a checkout.";
        }
        review
            .missing
            .splice(0..0, facts.iter().flat_map(|facts| facts.failures.clone()));
        let has_graph = review
            .preview()
            .is_some_and(|preview| !preview.report.projects.is_empty());
        PageReview {
            graph: paths
                .as_deref()
                .filter(|_| has_graph)
                .map(|paths| self.link_to_graph(paths, message)),
            pull_request: facts,
            review,
        }
    }

    /// Whether the matrix, the project map or a GitHub workflow differs from the one that was loaded.
    pub fn is_edited(&self) -> bool {
        self.edited_paths().next().is_some()
    }

    fn edited_paths(&self) -> impl Iterator<Item = &str> {
        let paths = VERSION_PATHS
            .iter()
            .map(|path| &**path)
            .chain(self.workflow_paths());
        paths.filter(|path| self.file(path).is_some_and(OpenFile::is_edited))
    }

    fn inputs(&self, is_pull_request: bool) -> String {
        let labels = |side| {
            listed(
                VERSION_PATHS
                    .iter()
                    .filter_map(|path| self.files(side).get(*path))
                    .map(OpenFile::label),
                "and",
            )
        };
        let head = match self.file(KnownPath::MATRIX) {
            None if !is_pull_request => FileOrigin::Sample.label(),
            _ => labels(FileSide::Head),
        };
        match (head, labels(FileSide::Base)) {
            (head, base) if head.is_empty() => format!("Read {base}."),
            (head, base) if !base.is_empty() => format!("Read {head}, against {base}."),
            (head, _) if is_pull_request => format!("Read {head}."),
            (head, _) => format!("Read {head}, against the same as it was loaded."),
        }
    }

    fn link_to_graph(&self, paths: &str, message: Option<&str>) -> Fields {
        let mut inputs = Self::default();
        let files = VERSION_PATHS.map(|path| (path.to_owned(), self.file(path).cloned()));
        inputs.apply(Intent::Load(FileSide::Head, files.into()));
        inputs.apply(Intent::gate(GateField::PATHS, paths));
        inputs.apply(Intent::gate(
            GateField::MESSAGE,
            message.unwrap_or_default(),
        ));
        inputs.to_link(Mode::Gates)
    }
}

//! A whole change, reviewed: may it merge, what will it run, and what does it leave untested.

mod findings;
mod gaps;
mod legs;
mod markdown;
mod pull_request;
mod report;
mod retired;
mod section;
mod untested;
mod verdict;
mod workflows;

pub use legs::ChangedLeg;
pub use report::{
    ProjectRun, ReviewReport, RowReport, SectionReport, StillRunReport, WorkflowChange,
};
pub use section::{JobSet, JobSign, ReviewRow, ReviewSection};

use fanout_gates::BlindSpot;
use fanout_syntax::Verdict;

use crate::diff::MatrixDiff;
use crate::{DiagnosticReport, Engine, KnownPath, OverrideReport, Preview, ReviewTimes, Topic};
use pull_request::PullRequest;
use retired::Retired;

/// Every front end draws `summary`, `blockers`, `sections`, `missing` and `inputs`, in that order.
pub struct Review {
    /// On the head, over every workflow.
    pub verdict: Verdict,
    /// The verdict, and whether the change may merge.
    pub summary: String,
    /// What blocks the merge, each with its cure.
    pub blockers: Vec<String>,
    /// Only those that have something to say.
    pub sections: Vec<ReviewSection>,
    /// Each input that was absent or unusable, and the part of the answer that is lost with it.
    pub missing: Vec<String>,
    /// Names the files that were used.
    pub inputs: String,
    /// Every error of the head, and the warnings that the change introduces.
    pub diagnostics: Vec<DiagnosticReport>,
    /// Those that the change introduces.
    pub blind_spots: Vec<BlindSpot>,
    /// None without a base, or without a matrix on either side.
    pub matrix: Option<MatrixDiff>,
    /// The entries that test the new jobs which the pull request will not run.
    pub untested_override: Option<OverrideReport>,
    /// None until [`Self::add_times`].
    pub times: Option<ReviewTimes>,
    /// The legs of GitHub's workflows that it adds or removes, for each usual event.
    pub legs: Vec<ChangedLeg>,
    pull_request: Option<PullRequest>,
    retired: Retired,
    untested: Vec<JobSet>,
}

impl Engine {
    /// Reviews these texts against the base's. `message` is that of the head commit, if it is known.
    pub fn review(&self, message: Option<&str>) -> Review {
        // A pull request does not hold the entries that are tried beside its matrix.
        let mut head = self.clone().with(KnownPath::ENTRY, None);
        head.settle();
        let mut review = Review::empty();
        let has_matrix = |side: &Engine| side.text(KnownPath::MATRIX).is_some();
        let has_matrix = has_matrix(&head) || head.base().is_some_and(has_matrix);
        if has_matrix {
            review.add_matrix(&head, message);
        }
        review.add_github_workflows(&head, has_matrix);
        review.sections.extend(findings::section(
            &head,
            &review.diagnostics,
            &review.blind_spots,
        ));
        review
    }
}

impl Review {
    fn empty() -> Self {
        Self {
            verdict: Verdict::Accepted,
            summary: format!(
                "There is no {} on either side of the change, and no changed GitHub workflow was read.",
                KnownPath::MATRIX
            ),
            blockers: Vec::new(),
            sections: Vec::new(),
            missing: Vec::new(),
            inputs: String::new(),
            diagnostics: Vec::new(),
            blind_spots: Vec::new(),
            matrix: None,
            untested_override: None,
            times: None,
            legs: Vec::new(),
            pull_request: None,
            retired: Retired::default(),
            untested: Vec::new(),
        }
    }

    /// What the changed paths select, as `fanout changes` gives it, for the dependency graph.
    pub fn preview(&self) -> Option<&Preview> {
        self.pull_request.as_ref().map(|run| &run.preview)
    }

    pub fn section(&self, id: &str) -> Option<&ReviewSection> {
        self.sections.iter().find(|section| section.id == id)
    }

    fn add_matrix(&mut self, head: &Engine, message: Option<&str>) {
        if head.text(KnownPath::MATRIX).is_some() {
            self.diagnostics = findings::new_diagnostics(head);
            self.blind_spots = findings::new_blind_spots(head);
            self.pull_request = Some(PullRequest::of(head, message, &mut self.missing));
        }
        (self.verdict, self.summary, self.blockers) = verdict::judge(head, self.preview());
        self.inputs = inputs(head);
        self.sections
            .extend(self.pull_request.as_ref().and_then(PullRequest::section));
        let Some(base) = head.base() else {
            let lost = "Without a base, what the change adds and removes is unknown, and every warning is shown.";
            return self.missing.push(lost.into());
        };
        let matrix = MatrixDiff::new(base, head);
        self.missing.extend(workflows::unreadable_base(base));
        if head.workspace().errors().is_empty() && base.workspace().errors().is_empty() {
            self.sections.push(workflows::section(&matrix, head));
            self.retired = Retired::of(&matrix);
            self.sections.extend(self.retired.section());
        }
        if let Some(run) = &self.pull_request {
            self.untested = untested::jobs(&matrix, run);
            self.untested_override = untested::entries(&self.untested);
            let entries = self.untested_override.as_ref();
            self.sections
                .extend(entries.map(|entries| untested::section(&self.untested, entries)));
        }
        self.matrix = Some(matrix);
    }
}

fn inputs(head: &Engine) -> String {
    let name = |side: &Engine, path| {
        side.text_for(Topic::PullRequest, path)
            .map(|text| text.name.clone())
    };
    let files = [KnownPath::MATRIX, KnownPath::PROJECT_MAP]
        .into_iter()
        .filter_map(|path| name(head, path));
    let files = fanout_syntax::listed(files, "and");
    let before = head.base().and_then(|base| name(base, KnownPath::MATRIX));
    let sample = match head.uses_samples(Topic::PullRequest) {
        true => " These are built-in samples.",
        false => "",
    };
    match before {
        Some(before) if files.is_empty() => format!("Read {before}."),
        Some(before) => format!("Read {files}, against {before}.{sample}"),
        None => format!("Read {files}.{sample}"),
    }
}

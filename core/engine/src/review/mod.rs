//! A whole change, reviewed: may it merge, what will it run, and what does it leave untested.

mod findings;
mod gaps;
mod legs;
mod lost;
mod markdown;
mod merge_gate;
mod path_filters;
mod project_map;
mod pull_request;
mod report;
mod retired;
mod runs;
mod section;
mod times;
mod untested;
mod verdict;
mod workflows;

pub use legs::ChangedLeg;
pub use lost::LostReport;
pub use report::{
    ProjectRun, ReviewReport, RowReport, SectionReport, StillRunReport, WorkflowChange,
};
pub use section::{JobSet, JobSign, ReviewRow, ReviewSection};
pub use times::ReviewTimes;

use fanout_actions::CheckStatus;
use fanout_gates::BlindSpot;
use fanout_syntax::{Verdict, counted, listed};

use crate::change::Change;
use crate::check::STEPS_NOT_CHECKED;
use crate::diff::MatrixDiff;
use crate::document_kind::KnownPath;
use crate::document_kind::WORKFLOW_FOLDER;
use crate::judgement::Judgement;
use crate::overrides::OverrideReport;
use crate::preview::Preview;
use crate::report::DiagnosticReport;
use crate::repository::{Repository, Topic};
use crate::run::Timings;
use crate::scenarios::TestReport;
use crate::workflows::ActionsReport;
use lost::Losses;
use pull_request::PullRequest;
use retired::Retired;

/// Every front end draws `summary`, `blockers`, `sections`, `missing` and `inputs`, in that order.
pub struct Review {
    /// That of `judgement`.
    pub verdict: Verdict,
    /// All that decides the change's CI, and how each part stands.
    pub judgement: Judgement,
    /// The verdict, whether the change may merge, and what was not judged.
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
    /// What the pull request runs of GitHub's workflows. None if there are none.
    pub runs: Option<ActionsReport>,
    /// What becomes of each. None if the branch's rules were not read.
    pub required_checks: Option<Vec<CheckStatus>>,
    /// None without a `.github/fanout.yml` that can be read.
    pub scenarios: Option<TestReport>,
    has_base: bool,
    pull_request: Option<PullRequest>,
    retired: Retired,
    lost: Losses,
    untested: Vec<JobSet>,
}

impl Review {
    /// Reviews `head` after `change`. With nothing to compare, the head is judged whole.
    pub fn of(head: &Repository, change: &Change) -> Self {
        // A pull request does not hold the entries that are tried beside its matrix.
        let mut head = head.clone().with(KnownPath::ENTRY, None);
        let whole = Change {
            base_note: change.base_note.clone(),
            verification: change.verification.clone(),
            ..Change::default()
        };
        let real_change = Some(change).filter(|change| !change.is_empty(&head));
        let change = real_change.unwrap_or(&whole);
        head = head.with(KnownPath::CHANGED_PATHS, change.paths.clone());
        head.settle();
        let mut review = Self::judging(Judgement::of(&head, change));
        let has_matrix = |side: &Repository| side.text(KnownPath::MATRIX).is_some();
        if has_matrix(&head) || change.base.iter().any(has_matrix) {
            review.add_matrix(&head, change);
        }
        review.add_github_workflows(&head, change);
        review.add_scenarios(&head, change);
        if real_change.is_some() && change.base.is_none() {
            let lost = "Without a base, what the change adds and removes is unknown, and every warning is shown.";
            review.missing.push(lost.into());
        }
        let (diagnostics, spots) = (&review.diagnostics, &review.blind_spots);
        let findings = findings::section(change.base.as_ref(), diagnostics, spots);
        review.sections.extend(findings);
        review.inputs = inputs(&head, change);
        review.conclude(&head, real_change);
        review
    }

    fn judging(judgement: Judgement) -> Self {
        Self {
            verdict: Verdict::Unknown,
            judgement,
            summary: String::new(),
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
            runs: None,
            required_checks: None,
            scenarios: None,
            has_base: false,
            pull_request: None,
            retired: Retired::default(),
            lost: Losses::default(),
            untested: Vec::new(),
        }
    }

    /// What the changed paths select, as `fanout changes` gives it, for the dependency graph.
    pub fn preview(&self) -> Option<&Preview> {
        self.pull_request.as_ref().map(|run| &run.preview)
    }

    /// Whether a smoke override would save enough to be offered.
    pub fn offers_smoke(&self) -> bool {
        self.pull_request.iter().any(|run| run.smoke_size.is_some())
    }

    /// A few of the pull request's jobs, as `fanout override --smoke` chooses them.
    pub fn smoke_override(&self, timings: Option<&Timings>) -> Option<OverrideReport> {
        let plan = &self.pull_request.as_ref()?.before_merge;
        Some(OverrideReport::for_smoke(plan, |_| true, timings))
    }

    pub fn section(&self, id: &str) -> Option<&ReviewSection> {
        self.sections.iter().find(|section| section.id == id)
    }

    fn add_matrix(&mut self, head: &Repository, change: &Change) {
        let base = change.base.as_ref();
        if head.text(KnownPath::MATRIX).is_some() {
            self.diagnostics = findings::new_diagnostics(head, base);
            self.blind_spots = findings::new_blind_spots(head, base);
            self.pull_request = Some(PullRequest::of(head, change.message.as_deref()));
        } else if head.has(KnownPath::MATRIX) == Some(true) {
            return;
        }
        self.sections
            .extend(self.pull_request.as_ref().and_then(PullRequest::section));
        let Some(base) = base else { return };
        if base.text(KnownPath::MATRIX).is_none() && base.has(KnownPath::MATRIX) == Some(true) {
            let lost = "The base's matrix was not read, so the jobs that the change adds and removes are unknown.";
            return self.missing.push(lost.into());
        }
        self.sections.extend(project_map::section(base, head));
        let matrix = MatrixDiff::new(base, head);
        self.missing.extend(workflows::unreadable_base(base));
        if head.workspace().errors().is_empty() && base.workspace().errors().is_empty() {
            self.sections.push(workflows::section(&matrix, head, base));
            self.lost = Losses::of(&matrix);
            self.sections.extend(self.lost.section());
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

/// Names the files and the base that were used.
fn inputs(head: &Repository, change: &Change) -> String {
    let name = |side: &Repository, path| {
        let text = side.text_for(Topic::PullRequest, path)?;
        Some(text.name.to_string())
    };
    let mut read = Vec::from_iter(name(head, KnownPath::MATRIX));
    read.extend(name(head, KnownPath::PROJECT_MAP).filter(|_| !read.is_empty()));
    let is_sample = !read.is_empty() && head.uses_samples(Topic::PullRequest);
    let workflows = head.texts_under(WORKFLOW_FOLDER);
    let workflows = workflows.filter(|(_, text)| !text.is_sample()).count();
    let files = format!("{} of {WORKFLOW_FOLDER}", counted(workflows, "file"));
    read.extend((workflows > 0).then_some(files));
    let sentences = [
        (!read.is_empty()).then(|| format!("Read {}.", listed(&read, "and"))),
        is_sample.then(|| "These are built-in samples.".into()),
        (workflows > 0).then(|| STEPS_NOT_CHECKED.into()),
        change.base_note.clone(),
        (change.verification.as_ref().filter(|found| found.agrees()))
            .map(|found| format!("Ran {}, and Fanout agrees.", listed(&found.ran, "and"))),
    ];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

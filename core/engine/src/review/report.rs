//! A review, serialised.

use fanout_actions::CheckStatus;
use fanout_gates::{BlindSpot, Build};
use fanout_syntax::{VERSION, Verdict};

use super::lost::LostReport;
use super::section::{JobSet, ReviewRow, ReviewSection, all_jobs};
use super::times::ReviewTimes;
use super::{ChangedLeg, Review};
use crate::diff::MatrixWorkflowDiff;
use crate::overrides::OverrideReport;
use crate::report::{DiagnosticReport, JobReport, LikeChange, SectionJobReport, like_changes};
use crate::scenarios::TestReport;
use crate::workflows::ActionsReport;

fanout_syntax::reports! {
    /// One project's share of what a pull request runs.
    pub struct ProjectRun {
        /// The key under `projects`.
        pub project: String,
        /// Null when the override runs, or when the changed paths are unknown.
        pub build: Option<Build>,
        pub reason: Option<String>,
        pub jobs: usize,
        pub gpu_jobs: usize,
    }

    /// One workflow, before and after the change.
    pub struct WorkflowChange {
        pub name: String,
        /// False if CI would not accept it on either side. The lists are then empty, not complete.
        pub known: bool,
        /// Such as "504 changed; still 504 jobs".
        pub summary: String,
        pub before: Option<usize>,
        pub after: Option<usize>,
        /// By identity, so with the jobs that `changed` counts.
        pub added: Vec<JobReport>,
        pub removed: Vec<JobReport>,
        /// How many jobs differ only in their image or their runner.
        pub changed: usize,
        pub changes: Vec<LikeChange>,
    }

    /// Jobs that one workflow lost and that others run, perhaps on another GPU of the same SM.
    pub struct StillRunReport {
        pub removed_from: String,
        pub workflows: Vec<String>,
        /// Ids among the `removed` of that workflow.
        pub jobs: Vec<String>,
    }

    pub struct RowReport {
        pub label: String,
        pub text: String,
        pub details: Vec<String>,
    }

    /// A part of the review, as people read it.
    pub struct SectionReport {
        pub id: String,
        pub title: String,
        pub summary: String,
        pub rows: Vec<RowReport>,
        /// YAML to copy.
        pub snippet: Option<String>,
    }

    pub struct ReviewReport {
        pub version: u32,
        /// On the head, over every workflow.
        pub verdict: Verdict,
        pub summary: String,
        /// What blocks the merge even if every job passes, each with its cure.
        pub blockers: Vec<String>,
        /// What the pull request runs, the largest project first.
        pub projects: Vec<ProjectRun>,
        /// Every workflow but `exclude`, changed or not. Empty without a base.
        pub workflows: Vec<WorkflowChange>,
        /// The jobs of `compile_time` and `sass` that the pull request runs.
        pub section_jobs: Vec<SectionJobReport>,
        /// What each project stops building or testing. A bump to a later version is no loss.
        pub lost: Vec<LostReport>,
        /// Removed jobs that no workflow has now, and that no later version replaces.
        pub nowhere: Vec<JobReport>,
        pub still_run: Vec<StillRunReport>,
        /// New jobs that the pull request will not run.
        pub untested: Vec<JobReport>,
        /// The entries that test them.
        pub untested_override: Option<OverrideReport>,
        /// The legs of GitHub's workflows that it adds or removes, for each usual event.
        pub legs: Vec<ChangedLeg>,
        /// What the pull request runs of GitHub's workflows, as `actions` gives it. Null if there are none.
        pub runs: Option<ActionsReport>,
        /// What becomes of each. Null if the branch's rules were not read.
        pub required_checks: Option<Vec<CheckStatus>>,
        /// Null without a `.github/fanout.yml` that can be read.
        pub scenarios: Option<TestReport>,
        /// Every error of the head, and the warnings that the change introduces.
        pub diagnostics: Vec<DiagnosticReport>,
        /// Those that the change introduces.
        pub blind_spots: Vec<BlindSpot>,
        /// Null without timings.
        pub times: Option<ReviewTimes>,
        /// The same in sentences, in the order of reading.
        pub sections: Vec<SectionReport>,
        /// Each input that was absent or unusable, and the part of the answer that is lost with it.
        pub missing: Vec<String>,
        /// Names the files and the base that were used.
        pub inputs: String,
    }
}

impl Review {
    pub fn report(&self) -> ReviewReport {
        let jobs = |sets: &[JobSet]| all_jobs(sets).map(JobReport::new).collect();
        let still_run = self.retired.still_run.iter().map(|moved| StillRunReport {
            removed_from: moved.from.to_string(),
            workflows: moved
                .workflows
                .iter()
                .map(|name| name.to_string())
                .collect(),
            jobs: moved.jobs.jobs().map(|job| job.id()).collect(),
        });
        let workflows = self.matrix.iter().flat_map(|matrix| &matrix.workflows);
        ReviewReport {
            version: VERSION,
            verdict: self.verdict,
            summary: self.summary.clone(),
            blockers: self.blockers.clone(),
            projects: self
                .pull_request
                .iter()
                .flat_map(|run| run.projects())
                .collect(),
            workflows: workflows.map(MatrixWorkflowDiff::report).collect(),
            section_jobs: self
                .preview()
                .map_or(Vec::new(), |preview| preview.report.section_jobs.clone()),
            lost: self.lost.reports(),
            nowhere: jobs(&self.retired.nowhere),
            still_run: still_run.collect(),
            untested: jobs(&self.untested),
            untested_override: self.untested_override.clone(),
            legs: self.legs.clone(),
            runs: self.runs.clone(),
            required_checks: self.required_checks.clone(),
            scenarios: self.scenarios.clone(),
            diagnostics: self.diagnostics.clone(),
            blind_spots: self.blind_spots.clone(),
            times: self.times.clone(),
            sections: self.sections.iter().map(section).collect(),
            missing: self.missing.clone(),
            inputs: self.inputs.clone(),
        }
    }
}

impl MatrixWorkflowDiff {
    pub fn report(&self) -> WorkflowChange {
        WorkflowChange {
            name: self.name.to_string(),
            known: self.diff.is_known(),
            summary: self.summary(),
            before: self.diff.before,
            after: self.diff.after,
            added: self.added().map(JobReport::new).collect(),
            removed: self.removed().map(JobReport::new).collect(),
            changed: self.diff.changed(),
            changes: like_changes(&self.diff, &self.old, &self.new),
        }
    }
}

fn section(section: &ReviewSection) -> SectionReport {
    let row = |row: &ReviewRow| RowReport {
        label: row.label.clone(),
        text: row.text.clone(),
        details: row.details.clone(),
    };
    SectionReport {
        id: section.id.into(),
        title: section.title.clone(),
        summary: section.summary.clone(),
        rows: section.rows.iter().map(row).collect(),
        snippet: section.snippet.clone(),
    }
}

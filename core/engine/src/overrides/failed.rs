//! The override that runs a run's failed jobs again.

use fanout_matrix::{Job, OVERRIDE};
use fanout_syntax::counted;
use rustc_hash::FxHashSet;

use super::OverrideReport;
use crate::document_kind::KnownPath;
use crate::repository::{Repository, Text};
use crate::run::RunOverlay;

impl RunOverlay {
    /// Takes only the failed jobs for which `is_wanted` holds. `head` has the matrix that will hold
    /// the override, whose definitions may have moved on since the run.
    pub fn failed_override(
        &self,
        head: &Repository,
        is_wanted: impl Fn(&Job) -> bool,
    ) -> OverrideReport {
        let failed: Vec<Job> = self.failed_jobs().filter(is_wanted).collect();
        let mut report = OverrideReport::for_jobs(failed.iter().copied());
        report.failures = failed.iter().map(|&job| self.failure(job)).collect();
        report.warnings.clone_from(&self.faults);
        if self.failed_jobs().next().is_none() {
            report.summary = "No job of the plan failed in this evidence.".into();
        }
        if !report.entries.is_empty() {
            let plan = head
                .clone()
                .with(KnownPath::ENTRY, Text::entry(report.items()))
                .plan(OVERRIDE);
            let given: FxHashSet<String> = plan.jobs().map(|job| job.name()).collect();
            let lost = failed
                .iter()
                .filter(|job| !given.contains(&job.name()))
                .count();
            let lost = lost.saturating_sub(report.missing.len());
            report.warnings.extend((lost > 0).then(|| format!(
                "The matrix has changed since the run, so these entries no longer give {}. Check out the run's commit.",
                counted(lost, "failed job")
            )));
        }
        report
    }
}

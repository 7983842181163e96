//! What `check` says of workflows.

use fanout_syntax::{Severity, Verdict, counted};

use crate::report::{CheckReport, DiagnosticReport, diagnostic_reports};
use crate::repository::CheckedWorkflows;

/// What every check of a workflow adds.
pub const STEPS_NOT_CHECKED: &str = "Fanout does not check steps: actionlint and zizmor do.";

impl CheckedWorkflows {
    pub fn count(&self, severity: Severity) -> usize {
        let all = self.diagnostics.iter();
        all.filter(|found| found.severity() == severity).count()
    }

    pub fn reports(&self) -> Vec<DiagnosticReport> {
        diagnostic_reports(&self.folder, &self.diagnostics)
    }

    /// The files and their counts, and what was not checked.
    pub fn tally(&self) -> String {
        let subject = match self.folder.asked() {
            [file] => file.source.name.clone(),
            files => counted(files.len(), "workflow"),
        };
        let [errors, warnings] =
            [Severity::Error, Severity::Warning].map(|severity| match self.count(severity) {
                0 => format!("no {}s", severity.name()),
                count => counted(count, severity.name()),
            });
        format!("{subject}: {errors}, {warnings}. {STEPS_NOT_CHECKED}")
    }

    pub fn add_to(&self, report: &mut CheckReport) {
        report.verdict = report.verdict.and(Verdict::of(&self.diagnostics));
        report.accepted = report.verdict == Verdict::Accepted;
        report.diagnostics.extend(self.reports());
        report.not_checked = Some(STEPS_NOT_CHECKED.into());
    }
}

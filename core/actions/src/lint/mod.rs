//! What GitHub accepts, though it does not do what its author meant. One lint is one file.

mod always_true;
mod changed_number;
mod idle_exclusion;
mod never_runs;
mod rehearsal;
mod skipped_by_ancestor;

use fanout_syntax::Diagnostic;

use crate::limits::Effort;
use crate::workflow::WorkflowFile;
pub(crate) use changed_number::changed_numbers;

pub(crate) fn warnings(file: &WorkflowFile) -> Vec<Diagnostic> {
    let effort = Effort::default();
    let mut found = Vec::new();
    for job in file.jobs.iter().filter(|job| !job.is_broken) {
        found.extend(always_true::check(job, &effort));
        found.extend(idle_exclusion::check(job, &effort));
    }
    if !file.diagnostics.iter().any(Diagnostic::is_error) {
        found.extend(never_runs::check(file, &effort));
        found.extend(skipped_by_ancestor::check(file, &effort));
    }
    found
}

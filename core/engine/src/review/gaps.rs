//! What pull requests run and no scheduled workflow does, so that nothing tests it on the main branch.

use fanout_gates::BlindSpot;
use fanout_matrix::{Analysis, Job, PULL_REQUEST};
use fanout_syntax::{Code, Diagnostic};
use rustc_hash::FxHashSet;

use crate::matrix_coverage::SCHEDULED;

type KeyOf = for<'a> fn(&Job<'a>) -> Option<&'a str>;

const KINDS: [(&str, KeyOf); 3] = [
    ("project", |job| Some(&job.project().key)),
    ("job type", |job| Some(&job.job_type().key)),
    ("GPU pool", |job| job.runs_on().map(|gpu| &*gpu.key)),
];

/// None for a matrix with no scheduled workflow, or with one whose jobs are unknown.
pub(super) fn unscheduled(analysis: &Analysis) -> Vec<BlindSpot> {
    let scheduled: Vec<_> = SCHEDULED
        .iter()
        .filter_map(|name| analysis.plan(name))
        .collect();
    if scheduled.is_empty() || scheduled.iter().any(|plan| !plan.is_accepted()) {
        return Vec::new();
    }
    let of_pull_requests = analysis
        .plans
        .iter()
        .filter(|(name, _)| matches!(name.strip_prefix(PULL_REQUEST), Some("" | "_lite")));
    let mut found = Vec::new();
    for (kind, key_of) in KINDS {
        let jobs = scheduled.iter().flat_map(|plan| plan.jobs());
        let mut seen: FxHashSet<_> = jobs.filter_map(|job| key_of(&job)).collect();
        for (_, plan) in of_pull_requests.clone() {
            for job in plan.jobs() {
                if let Some(key) = key_of(&job).filter(|key| seen.insert(key)) {
                    let span = plan.entries[job.combination.entry].span();
                    let message =
                        format!("Pull requests use this {kind}, and no scheduled workflow does");
                    let help = "Add its jobs to `nightly` or `weekly`.";
                    found.push(Diagnostic::new(Code::Unscheduled, span, message, help).about(key));
                }
            }
        }
    }
    found.retain(|one| !one.is_dismissed(analysis.workspace.source(one.span.source)));
    BlindSpot::of_findings(&found)
}

//! A job that merging leaves in two places of one group.

use fanout_syntax::{Code, excerpt};
use rustc_hash::FxHashMap;

use super::findings::{Finding, Findings};
use crate::expand::Role;
use crate::plan::Plan;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    if !plan.repeats_a_job() {
        return;
    }
    let mut seen = FxHashMap::default();
    // Merging leaves a job twice only if one of the two is a consumer.
    for group in plan
        .groups
        .iter()
        .filter(|group| plan.job(group.jobs.end() - 1).role == Role::Consumer)
    {
        for job in plan.jobs_in(group.jobs.clone()) {
            let Some(other) = seen.insert((job.group_index(), job.identity()), job.index) else {
                continue;
            };
            let (own, other) = (job.entry.span(), plan.job(other).entry.span());
            for (span, related) in [(own, other), (other, own)] {
                let found = findings.add(Code::RunsTwice, span, || {
                    let help = "Make the two share one producer, or name the job only once.";
                    Finding {
                        message: format!(
                            "{} runs more than once in {}",
                            excerpt(&job.name()),
                            excerpt(&group.name)
                        ),
                        help: help.into(),
                        fix: None,
                    }
                });
                if let Some(found) = found.filter(|_| own != other) {
                    found
                        .related
                        .push((related, "this entry gives it too".into()));
                }
            }
        }
    }
}

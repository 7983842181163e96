//! An entry whose jobs change because it shares its `jobs` list with another.

use fanout_syntax::Code;

use super::findings::{Finding, Findings};
use crate::expand::{Trace, complete_jobs};
use crate::matrix::{Id, JobType};
use crate::plan::Plan;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    for combination in &plan.combinations {
        let entry = &plan.entries[combination.entry];
        let Some(shared) = &entry.shared_jobs else {
            continue;
        };
        let completed = |jobs: &[Id<JobType>]| {
            let mut jobs = jobs.to_vec();
            complete_jobs(
                plan.matrix(),
                combination.project,
                &mut jobs,
                &mut Trace::default(),
            )
            .map(|()| jobs)
            .unwrap_or_default()
        };
        let (alone, actual) = (
            completed(&entry.jobs),
            shared
                .end
                .clone()
                .unwrap_or_else(|| completed(&shared.start)),
        );
        if alone.iter().all(|job| actual.contains(job))
            && actual.iter().all(|job| alone.contains(job))
        {
            continue;
        }
        findings.add_related(Code::SharedJobsList, entry.span(), (shared.changed_by, "CI changes the list for this entry"), || {
            let message = "this entry shares its `jobs` list with another, and gets that one's `needs` and `job_map`";
            Finding { message: message.into(), help: "Write `jobs` out in each entry, in place of the alias or `<<`.".into(), fix: None }
        });
    }
}

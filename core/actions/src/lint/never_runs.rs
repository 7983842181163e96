//! `if: github.event_name == 'schedule'` in a workflow that has no schedule.

use fanout_syntax::{Code, Diagnostic, excerpt, listed};

use super::rehearsal::Rehearsal;
use crate::expression::Contexts;
use crate::limits::Effort;
use crate::workflow::{DeclaredJob, WorkflowFile};

pub(super) fn check(file: &WorkflowFile, effort: &Effort) -> Vec<Diagnostic> {
    let mut can_run = vec![false; file.jobs.len()];
    for trigger in &file.triggers {
        let rehearsal = Rehearsal::new(file, trigger, effort, Vec::new());
        for (can_run, runs) in can_run.iter_mut().zip(rehearsal.runs) {
            *can_run |= runs != Ok(false);
        }
    }
    // `if: false` switches a job off on purpose, and its descendants with it.
    let is_switched_off = |job: &DeclaredJob| {
        let value = job
            .condition
            .as_ref()
            .and_then(|condition| condition.evaluate(&Contexts::unknown(effort)).ok());
        value.is_some_and(|value| value.truth() == Ok(false))
    };
    let events = listed(
        file.triggers.iter().map(|trigger| excerpt(&trigger.event)),
        "or",
    );
    let idle = file
        .jobs
        .iter()
        .zip(&can_run)
        .filter(|job| !job.1)
        .map(|job| job.0);
    idle.filter(|job| !is_switched_off(job) && job.needs.iter().all(|parent| can_run[parent.0]))
        .map(|job| {
            let span = job
                .condition
                .as_ref()
                .map_or(job.span, |condition| condition.span);
            let message = format!("`{}` never runs: it is skipped on every {events}", job.id);
            let help =
                "Add the event that it is meant for to `on`, or mend its `if` or its `needs`.";
            Diagnostic::new(Code::NeverRuns, span, message, help)
                .with_related(file.on, "the workflow's events")
        })
        .collect()
}

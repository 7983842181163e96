//! A skipped job skips its descendants even past one that runs by `always()`.

use fanout_syntax::{Code, Diagnostic};

use super::rehearsal::Rehearsal;
use crate::limits::Effort;
use crate::workflow::{DeclaredJob, WorkflowFile};

pub(super) fn check(file: &WorkflowFile, effort: &Effort) -> Vec<Diagnostic> {
    let jobs = &file.jobs;
    let has_tolerant_parent =
        |job: &DeclaredJob| job.needs.iter().any(|parent| jobs[parent.0].asks_status());
    let mut suspects: Vec<_> = jobs
        .iter()
        .filter(|job| !job.asks_status() && has_tolerant_parent(job))
        .collect();
    let mut found = Vec::new();
    for trigger in &file.triggers {
        if suspects.is_empty() {
            break;
        }
        let usual = Rehearsal::new(file, trigger, effort, Vec::new());
        for (cause, ancestor) in jobs.iter().enumerate() {
            for way in usual.ways_to_skip(ancestor) {
                let rehearsal = Rehearsal::new(file, trigger, effort, way);
                // Past the limit every job is unknown, which proves nothing.
                if effort.spend(jobs.len(), ancestor.span).is_err() {
                    return found;
                }
                let descends = descendants(file, cause);
                suspects.retain(|job| {
                    let is_only_cause = job
                        .needs
                        .iter()
                        .all(|parent| rehearsal.runs[parent.0] != Ok(false))
                        && rehearsal.condition(job) != Ok(false);
                    let parent = job
                        .needs
                        .iter()
                        .find(|parent| descends[parent.0])
                        .filter(|_| is_only_cause);
                    found.extend(parent.map(|parent| warning(job, &jobs[parent.0], ancestor)));
                    parent.is_none()
                });
            }
        }
    }
    found
}

fn descendants(file: &WorkflowFile, ancestor: usize) -> Vec<bool> {
    let mut descends = vec![false; file.jobs.len()];
    for &index in &file.order {
        descends[index] = file.jobs[index]
            .needs
            .iter()
            .any(|parent| parent.0 == ancestor || descends[parent.0]);
    }
    descends
}

fn warning(job: &DeclaredJob, parent: &DeclaredJob, ancestor: &DeclaredJob) -> Diagnostic {
    let (id, between, cause) = (&job.id, &parent.id, &ancestor.id);
    let message = format!("`{id}` is skipped whenever `{cause}` is, even though `{between}` runs");
    let help = format!(
        "If it should run then, put `!cancelled() && needs.{between}.result == 'success'` in its `if`."
    );
    let place = ancestor
        .condition
        .as_ref()
        .map_or(ancestor.span, |condition| condition.span);
    Diagnostic::new(Code::SkippedByAncestor, job.span, message, help)
        .with_related(place, format!("this can skip `{cause}`"))
}

//! What to add to an answer: where else a job runs, and what rests on a default. Each sentence starts with a space.

use fanout_syntax::{counted, excerpt, listed};

use crate::describe::lost_job;
use crate::expand::{Budget, Spec};
use crate::filter::FilterTerm;
use crate::index::JobIndex;
use crate::matrix::DEVCONTAINERS;
use crate::plan::{Job, Plan, Selection};

/// Of the matching jobs, those that match only through the architectures which they build without an `sm`.
pub(super) fn by_default(plan: &Plan, jobs: &[JobIndex], terms: &[FilterTerm]) -> String {
    let rests_on_default = |job: &Job| terms.iter().any(|term| term.holds_by_default(job));
    let jobs = jobs.iter().map(|&job| plan.job(job));
    match jobs.filter(rests_on_default).count() {
        0 => String::new(),
        count => format!(
            " For {} with no `sm`, that is the usual default, which a preset may change.",
            counted(count, "job")
        ),
    }
}

pub(super) fn other_workflows(plan: &Plan, terms: &[FilterTerm]) -> String {
    let (workspace, mut budget) = (&plan.workspace, Budget::default());
    // Beside pasted entries, the sample's workflows are nobody's CI.
    if workspace.uses_sample() && workspace.inputs().next().is_some() {
        return String::new();
    }
    let names = workspace
        .runnable_workflows()
        .map(|workflow| &workflow.name);
    let (mut covering, mut excluding, mut are_all_read) = (Vec::new(), Vec::new(), true);
    for name in names.filter(|name| &***name != DEVCONTAINERS && !plan.workflows.contains(name)) {
        let other = Plan::new(workspace, &Selection::workflow(name), &mut budget);
        let matches = |job: &Spec| terms.iter().all(|term| term.holds_for(job));
        let count = other.jobs().filter(|job| matches(job)).count();
        let mut lost = other.losses.iter().flat_map(|loss| {
            let jobs = loss.jobs.iter();
            jobs.map(|&job| lost_job(&other, loss.combination, job))
        });
        if lost.any(|job| matches(&job)) {
            excluding.push(excerpt(name));
        }
        are_all_read &= other.is_accepted();
        if count > 0 && other.is_accepted() {
            covering.push(format!("{} ({})", excerpt(name), counted(count, "job")));
        }
    }
    match covering.is_empty() {
        false => format!(" It runs in {}.", listed(covering, "and")),
        true if !excluding.is_empty() => format!(
            " It is named in {}, where a rule under `exclude` removes it.",
            listed(excluding, "and")
        ),
        true if are_all_read => " No other workflow names it either.".into(),
        true => String::new(),
    }
}

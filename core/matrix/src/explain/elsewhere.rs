//! Where else a job runs, when no entry of a plan names it. Each sentence starts with a space.

use fanout_syntax::{counted, excerpt, listed};

use crate::expand::Budget;
use crate::filter::FilterTerm;
use crate::matrix::DEVCONTAINERS;
use crate::plan::{Job, Plan, Selection};

/// The jobs that match only through the architectures which they build without an `sm`.
pub(super) fn by_default(plan: &Plan, terms: &[FilterTerm]) -> String {
    let matches = |job: &Job| terms.iter().all(|term| term.usually_holds_for(job));
    match plan.jobs().filter(matches).count() {
        0 => String::new(),
        count => format!(
            " It is among the usual default targets of {} with no `sm`.",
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
    let (mut covering, mut are_all_read) = (Vec::new(), true);
    for name in names.filter(|name| &***name != DEVCONTAINERS && !plan.workflows.contains(name)) {
        let other = Plan::new(workspace, &Selection::workflow(name), &mut budget);
        let matches = |job: &Job| terms.iter().all(|term| term.holds_for(job));
        let count = other.jobs().filter(matches).count();
        are_all_read &= other.is_accepted();
        if count > 0 && other.is_accepted() {
            covering.push(format!("{} ({})", excerpt(name), counted(count, "job")));
        }
    }
    match covering.is_empty() {
        false => format!(" It runs in {}.", listed(covering, "and")),
        true if are_all_read => " No other workflow names it either.".into(),
        true => String::new(),
    }
}

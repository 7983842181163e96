//! What a matrix runs, in the terms that the project map shares with it.

use std::rc::Rc;

use fanout_gates::{MatrixCoverage, ProjectJob};
use fanout_matrix::{Job, PULL_REQUEST, Plan, Role, Workspace, smallest_entry};
use rustc_hash::FxHashSet;

/// The workflows that CCCL runs on a schedule.
pub(crate) const SCHEDULED: [&str; 2] = ["nightly", "weekly"];
pub(crate) const LITE: &str = "pull_request_lite";

/// None when the matrix cannot be read.
pub(crate) fn matrix_coverage(
    workspace: &Workspace,
    plan_of: &dyn Fn(&str) -> Rc<Plan>,
) -> Option<MatrixCoverage> {
    let mut seen = FxHashSet::default();
    let mut new_pairs = |workflow: &str| {
        let plan = workspace.workflow(workflow).map(|_| plan_of(workflow))?;
        let pairs = plan
            .jobs()
            .map(|job| (job.project().key.clone(), job.job_type().key.clone()));
        Some(
            pairs
                .filter(|pair| seen.insert(pair.clone()))
                .collect::<Vec<ProjectJob>>(),
        )
    };
    let lite = new_pairs(LITE);
    let lite_entries = lite
        .as_ref()
        .map(|lite| lite_entries(&plan_of(PULL_REQUEST), lite));
    new_pairs(PULL_REQUEST);
    let scheduled_only = SCHEDULED
        .into_iter()
        .filter_map(new_pairs)
        .flatten()
        .collect();
    workspace.errors().is_empty().then(|| MatrixCoverage {
        projects: workspace
            .matrix
            .projects
            .iter()
            .map(|project| project.key.to_string())
            .collect(),
        lite_projects: lite.map(|pairs| pairs.into_iter().map(|pair| pair.0).collect()),
        scheduled_only,
        lite_entries: lite_entries.unwrap_or_default(),
        in_use: seen.into_iter().map(|pair| pair.0).collect(),
    })
}

/// For each project that has no job in `lite`, the smallest entry that gives its first test in `pull_request`,
/// or without one its first job. A producer alone would build something and check nothing.
fn lite_entries(plan: &Plan, lite: &[ProjectJob]) -> Vec<(Rc<str>, String)> {
    const MOST_PROJECTS: usize = 50;
    let mut covered: FxHashSet<Rc<str>> = lite.iter().map(|pair| pair.0.clone()).collect();
    let is_test = |job: &Job| job.role == Role::Consumer || job.job_type().on_gpu;
    let firsts = (plan.jobs().filter(is_test).chain(plan.jobs()))
        .filter(|job| covered.insert(job.project().key.clone()));
    let entries = firsts.map(|job| {
        (
            job.project().key.clone(),
            format!("- {}", smallest_entry(job)),
        )
    });
    entries.take(MOST_PROJECTS).collect()
}

//! A job type that belongs to another project, such as CUB's `test_nolid` on Thrust.

use fanout_syntax::{Code, excerpt, listed};
use rustc_hash::FxHashSet;

use super::findings::{Finding, Findings, running_jobs};
use super::in_checkout::script_decides_flags;
use crate::expand::{Budget, Entry, Named, Trace, complete_jobs, has_room};
use crate::matrix::{Id, JobType, Matrix, PULL_REQUEST, Project, Tag};
use crate::plan::Plan;
use crate::workspace::Workspace;

pub(super) type ProjectJobPairs = FxHashSet<(Id<Project>, Id<JobType>)>;

fn mapped_to(project: &Project) -> impl Iterator<Item = Id<JobType>> {
    project
        .job_map
        .iter()
        .flat_map(|mapping| mapping.to.iter().flatten().copied())
}

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    let matrix = plan.matrix();
    // Its entries are at hand, and need not be read again when another workflow asks about them.
    if let [part] = plan.parts.raw.as_slice()
        && &*part.workflow.name == PULL_REQUEST
        && plan.is_accepted()
    {
        findings.pull_request_pairs.get_or_init(|| {
            let (mut budget, mut pairs) = (Budget::default(), ProjectJobPairs::default());
            for entry in &plan.entries {
                add_pairs(matrix, entry, &mut budget, &mut pairs);
            }
            pairs
        });
    }
    let mut owners = vec![None; matrix.jobs.iter().count()];
    for project in matrix.projects.iter() {
        mapped_to(project).for_each(|job| _ = owners[job.index()].get_or_insert(project));
    }
    for job in running_jobs(plan) {
        let Some(owner) = owners[job.job.index()].filter(|_| job.entry.jobs.contains(&job.job))
        else {
            continue;
        };
        let is_usual = mapped_to(job.project()).any(|own| own == job.job)
            || &*plan.part_of(job.combination.entry).workflow.name == PULL_REQUEST
            || findings
                .pull_request_pairs
                .get_or_init(|| pull_request_pairs(&plan.workspace))
                .contains(&(job.combination.project, job.job));
        if is_usual || script_decides_flags(plan, &job) {
            continue;
        }
        let key = &job.job_type().key;
        let names = job
            .entry
            .axis(Tag::Jobs)
            .map_or(&[][..], |axis| axis.node.items());
        let span = names
            .iter()
            .find(|name| name.as_text() == Some(key))
            .map_or(job.entry.span(), |name| name.span);
        findings.add_related(
            Code::ForeignJob,
            span,
            (owner.field_span("job_map"), "the `job_map` that has it"),
            || {
                let project = excerpt(&job.project().key);
                let message = format!(
                    "{} is a job of {}, and `pull_request` never runs it on {project}",
                    excerpt(key),
                    excerpt(&owner.key)
                );
                let help = match listed(
                    mapped_to(job.project()).map(|own| excerpt(&matrix.jobs[own].key)),
                    "or",
                ) {
                    own if own.is_empty() => format!("Use `build` or `test` for {project}."),
                    own => format!("Use `build`, `test` or a job of {project}'s own: {own}."),
                };
                Finding {
                    message,
                    help,
                    fix: None,
                }
            },
        );
    }
}

fn pull_request_pairs(workspace: &Workspace) -> ProjectJobPairs {
    let (matrix, mut budget, mut pairs) = (
        &workspace.matrix,
        Budget::default(),
        ProjectJobPairs::default(),
    );
    // Stops the search for suggestions that nobody would see.
    let mut errors = Vec::new();
    for node in workspace
        .workflow(PULL_REQUEST)
        .and_then(|workflow| workflow.entries().ok())
        .unwrap_or_default()
    {
        if !has_room(&errors) {
            break;
        }
        let entry = Entry::read(matrix, node, &mut budget, &mut errors);
        add_pairs(matrix, &entry, &mut budget, &mut pairs);
    }
    pairs
}

fn add_pairs(matrix: &Matrix, entry: &Entry, budget: &mut Budget, pairs: &mut ProjectJobPairs) {
    for choice in entry
        .axis(Tag::Project)
        .map_or(&[][..], |axis| &axis.choices)
    {
        let mut jobs = entry.jobs.clone();
        if let Named::Project(project) = choice.names
            && budget
                .comparisons
                .spend(jobs.len().saturating_mul(jobs.len()), entry.span())
                .is_ok()
            && complete_jobs(matrix, project, &mut jobs, &mut Trace::default()).is_ok()
        {
            pairs.extend(jobs.into_iter().map(|job| (project, job)));
        }
    }
}

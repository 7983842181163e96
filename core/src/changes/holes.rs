//! What the project map and the matrix leave untested between them.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::map::{CORE, ProjectMap};
use crate::gate::words::quoted;
use crate::matrix::PULL_REQUEST;
use crate::plan::Selection;
use crate::report::BlindSpot;
use crate::text::listed;
use crate::workspace::Workspace;

/// The workflows that CCCL runs on a schedule.
const SCHEDULED: [&str; 2] = ["nightly", "weekly"];

/// The keys of a project and of a job type.
type Pair = (Rc<str>, Rc<str>);

/// What a matrix runs, in the terms that the map shares with it.
pub struct MatrixCoverage {
    projects: Vec<String>,
    /// The projects of `pull_request_lite`; none when the matrix has no such workflow.
    lite_projects: Option<Vec<Rc<str>>>,
    scheduled_only: Vec<Pair>,
}

impl MatrixCoverage {
    /// None when the matrix cannot be read.
    pub fn of(workspace: &Rc<Workspace>) -> Option<Self> {
        let mut seen = FxHashSet::default();
        let mut new_pairs = |workflow: &str| {
            let plan = workspace
                .workflow(workflow)
                .map(|_| workspace.plan(&Selection::workflow(workflow)))?;
            let pairs = plan
                .jobs()
                .map(|job| (job.project().key.clone(), job.job_type().key.clone()));
            Some(
                pairs
                    .filter(|pair| seen.insert(pair.clone()))
                    .collect::<Vec<Pair>>(),
            )
        };
        let lite = new_pairs("pull_request_lite");
        new_pairs(PULL_REQUEST);
        workspace.errors().is_empty().then(|| Self {
            projects: workspace
                .matrix
                .projects
                .iter()
                .map(|project| project.key.to_string())
                .collect(),
            lite_projects: lite.map(|pairs| pairs.into_iter().map(|pair| pair.0).collect()),
            scheduled_only: SCHEDULED
                .into_iter()
                .filter_map(new_pairs)
                .flatten()
                .collect(),
        })
    }
}

/// The serious ones first.
pub fn find(map: &ProjectMap, matrix: Option<&MatrixCoverage>) -> Vec<BlindSpot> {
    let mut spots = Vec::new();
    let mut add = |code: &str, subject: &str, message: String, help: &str| {
        spots.push(BlindSpot {
            code: code.to_owned(),
            serious: !matches!(code, "scheduled-only" | "loose-pattern"),
            subject: subject.to_owned(),
            message,
            help: help.to_owned(),
        });
    };
    for (at, name) in &map.unknown_names {
        let message = format!(
            "It refers to {}, which is no project, and CI ignores that.",
            quoted(name)
        );
        add(
            "unknown-dependency",
            &map.projects[*at].key,
            message,
            "Correct the name, or remove it.",
        );
    }
    if let Some(matrix) = matrix {
        between(map, matrix, &mut add);
    }
    for pattern in &map.loose_patterns {
        let message =
            "CI anchors only its first alternative, so the others match anywhere in a path.";
        add(
            "loose-pattern",
            pattern,
            message.to_owned(),
            "Put the alternatives in parentheses.",
        );
    }
    spots
}

fn between(
    map: &ProjectMap,
    matrix: &MatrixCoverage,
    add: &mut impl FnMut(&str, &str, String, &str),
) {
    let is_named = |name: &String| {
        map.projects
            .iter()
            .any(|one| one.matrix_project.as_ref() == Some(name))
    };
    for name in matrix.projects.iter().filter(|name| !is_named(name)) {
        let message = "No `matrix_project` names this project of the matrix, so it never runs on a pull request.";
        add(
            "unmapped-project",
            name,
            message.to_owned(),
            "Give it a project in the map.",
        );
    }
    for (at, project) in map.projects.iter().enumerate() {
        let Some(name) = &project.matrix_project else {
            continue;
        };
        let lacks = |projects: &Vec<Rc<str>>| projects.iter().all(|project| **project != **name);
        if !matrix.projects.contains(name) {
            let message =
                "The matrix has no such project, so a change to it runs none of its own jobs.";
            add(
                "missing-project",
                name,
                message.to_owned(),
                "Add it to the matrix, or remove `matrix_project`.",
            );
        } else if let Some(cause) =
            lite_cause(map, at).filter(|_| matrix.lite_projects.as_ref().is_some_and(lacks))
        {
            let message = format!(
                "A change to {} makes it lite, and `pull_request_lite` has no entry for it, so it runs nothing.",
                quoted(cause)
            );
            add(
                "no-lite-entry",
                name,
                message,
                "Add an entry to `pull_request_lite`.",
            );
        }
    }
    for name in &matrix.projects {
        let only = matrix
            .scheduled_only
            .iter()
            .filter(|pair| *pair.0 == **name);
        let jobs: Vec<String> = only.map(|pair| quoted(&pair.1)).collect();
        if !jobs.is_empty() {
            let message = format!(
                "Only scheduled workflows run {}, so a break shows after the merge.",
                listed(jobs, "and")
            );
            add(
                "scheduled-only",
                name,
                message,
                "Try such a job in an `override` when a change may affect it.",
            );
        }
    }
}

/// The nearest project whose change makes this one lite: any dependency but a direct full one.
fn lite_cause(map: &ProjectMap, start: usize) -> Option<&str> {
    let (mut reached, mut seen) = (vec![start], vec![false; map.projects.len()]);
    seen[start] = true;
    let mut next = 0;
    while let Some(&at) = reached.get(next) {
        let project = &map.projects[at];
        if at != start
            && project.key != CORE
            && !map.projects[start].full_dependencies.contains(&at)
        {
            return Some(&project.key);
        }
        reached.extend(
            project
                .dependencies()
                .filter(|&other| !std::mem::replace(&mut seen[other], true)),
        );
        next += 1;
    }
    None
}

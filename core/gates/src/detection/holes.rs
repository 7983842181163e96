//! What the project map and the matrix leave untested between them.

use std::rc::Rc;

use fanout_syntax::{Code, Diagnostic, Span, yaml_quote};

use super::map::{CORE, ProjectMap};
use crate::report::BlindSpot;
use crate::words::quoted;

/// The keys of a project and of a job type.
pub type ProjectJob = (Rc<str>, Rc<str>);

/// What a matrix runs, in the terms that the map shares with it.
pub struct MatrixCoverage {
    pub projects: Vec<String>,
    /// The projects of `pull_request_lite`; none when the matrix has no such workflow.
    pub lite_projects: Option<Vec<Rc<str>>>,
    pub scheduled_only: Vec<ProjectJob>,
    /// The projects that any of those workflows has a job for.
    pub in_use: Vec<Rc<str>>,
    /// For each project that `pull_request` runs and `pull_request_lite` does not, an entry for one of its jobs.
    pub lite_entries: Vec<(Rc<str>, String)>,
}

/// The holes first, then the gaps.
pub fn map_blind_spots(map: &ProjectMap, matrix: Option<&MatrixCoverage>) -> Vec<BlindSpot> {
    BlindSpot::of_findings(&map_findings(map, matrix))
}

/// Each points into the map. Those that a comment there dismisses are left out.
pub fn map_findings(map: &ProjectMap, matrix: Option<&MatrixCoverage>) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> = unknown_dependencies(map).collect();
    if let Some(matrix) = matrix {
        let projects = || matrix.projects.iter();
        found
            .extend((0..map.projects.len()).filter_map(|at| project_without_jobs(map, at, matrix)));
        found.extend(projects().filter_map(|name| unmapped_project(name, map, matrix)));
        found.extend(projects().filter_map(|name| scheduled_only(name, map, matrix)));
    }
    found.extend(map.loose_patterns.iter().map(|(pattern, span)| {
        let message =
            "CI anchors only its first alternative, so the others match anywhere in a path";
        let help = "Write this in its place, with the alternatives in parentheses.";
        Diagnostic::new(Code::LoosePattern, *span, message, help)
            .about(pattern)
            .with_cure(yaml_quote(&format!("(?:{pattern})")))
    }));
    found.retain(|one| !one.is_dismissed(&map.source));
    found
}

fn unknown_dependencies(map: &ProjectMap) -> impl Iterator<Item = Diagnostic> {
    map.unknown_names.iter().map(|(at, name, span)| {
        let message = format!(
            "It refers to {}, which is no project, and CI ignores that",
            quoted(name)
        );
        let help = "Correct the name, or remove it.";
        Diagnostic::new(Code::UnknownDependency, *span, message, help).about(&map.projects[*at].key)
    })
}

/// A project of the map that asks for jobs which the matrix does not have.
fn project_without_jobs(
    map: &ProjectMap,
    at: usize,
    matrix: &MatrixCoverage,
) -> Option<Diagnostic> {
    let (name, span) = (
        map.projects[at].matrix_project.as_ref()?,
        map.projects[at].span,
    );
    if !matrix.projects.contains(name) {
        let message = "The matrix has no such project, so a change to it runs none of its own jobs";
        let help = "Add it to the matrix, or remove `matrix_project`.";
        return Some(Diagnostic::new(Code::MissingProject, span, message, help).about(name));
    }
    let outcome = match &matrix.lite_projects {
        Some(projects) if projects.iter().any(|project| **project == **name) => return None,
        Some(_) => "`pull_request_lite` has no entry for it, so it runs nothing",
        None => {
            "there is no `pull_request_lite`, so it builds in full, or CI fails if no project is full"
        }
    };
    let message = format!(
        "A change to {} makes it lite, and {outcome}",
        quoted(lite_cause(map, at)?)
    );
    let entry = matrix.lite_entries.iter().find(|entry| *entry.0 == **name);
    let help = match entry {
        Some(_) => "Add this entry to `pull_request_lite`.",
        None => "Add an entry to `pull_request_lite`.",
    };
    let found = Diagnostic::new(Code::NoLiteEntry, span, message, help).about(name);
    Some(found.with_cure(entry.map(|entry| entry.1.clone())))
}

/// Where the map names a project of the matrix.
fn mention(map: &ProjectMap, name: &str) -> Option<Span> {
    let mut projects = map.projects.iter();
    let project = projects.find(|one| one.matrix_project.as_deref() == Some(name))?;
    Some(project.span)
}

/// A project of the matrix that no change can select.
fn unmapped_project(name: &str, map: &ProjectMap, matrix: &MatrixCoverage) -> Option<Diagnostic> {
    let message = "No `matrix_project` names it, so a pull request runs it only in an `override`";
    let help = "Give it a project in the map if changes should select it.";
    let is_used = matrix.in_use.iter().any(|used| **used == *name);
    let found = Diagnostic::new(Code::UnmappedProject, map.span, message, help).about(name);
    mention(map, name)
        .is_none()
        .then(|| found.note_if(!is_used))
}

fn scheduled_only(name: &str, map: &ProjectMap, matrix: &MatrixCoverage) -> Option<Diagnostic> {
    let pairs = matrix.scheduled_only.iter().filter(|pair| *pair.0 == *name);
    let jobs = Vec::from_iter(pairs.map(|pair| quoted(&pair.1))).join(", ");
    let message = format!("Only scheduled workflows run {jobs}, so a break shows after the merge");
    let help = "Try such a job in an `override` when a change may affect it.";
    let span = mention(map, name).unwrap_or(map.span);
    (!jobs.is_empty())
        .then(|| Diagnostic::new(Code::ScheduledOnly, span, message, help).about(name))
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

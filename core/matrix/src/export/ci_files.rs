//! The files that CI writes beside `workflow.json`, and its devcontainer list.

use std::fmt::Write;

use fanout_syntax::{Diagnostic, Node, python_json, sort_distinct};
use serde::Serialize;

use super::lazy::LazyMap;
use crate::describe::runner_pools;
use crate::expand::{Role, check_is_json};
use crate::matrix::{OVERRIDE, top_level};
use crate::plan::{Plan, devcontainers};
use crate::workspace::Workspace;

pub const OVERRIDE_FILE: &str = "override.json";

/// The name and text of each file beside `workflow.json`, for a plan that CI accepts.
pub fn ci_files(plan: &Plan) -> Vec<(&'static str, String)> {
    let mut files = vec![
        ("job_ids.json", job_ids(plan)),
        ("job_list.txt", job_list(plan)),
        ("runner_summary.json", runner_summary(plan)),
    ];
    if let Some(workflow) = plan
        .workspace
        .workflow(OVERRIDE)
        .filter(|_| plan.replaces_request)
    {
        files.extend(python_json(&workflow.node).map(|text| (OVERRIDE_FILE, text)));
    }
    files
}

fn job_ids(plan: &Plan) -> String {
    let names = || {
        plan.jobs()
            .map(|job| (job.id(), format!("{} {}", job.group().name, job.name())))
    };
    python_json(&LazyMap(names)).unwrap_or_default()
}

fn job_list(plan: &Plan) -> String {
    let mut list = String::new();
    for group in &plan.groups {
        let _ = writeln!(list, "     {}:", group.name);
        for job in plan.jobs_in(group.jobs.clone()) {
            let array = match job.role {
                Role::Standalone => "standalone",
                Role::Producer => "producers",
                Role::Consumer => "consumers",
            };
            let _ = writeln!(
                list,
                "{:4} id: {:<4}   {array:13} {}",
                job.index.index() + 1,
                job.id(),
                job.name()
            );
        }
    }
    if list.is_empty() { "\n".into() } else { list }
}

fn runner_summary(plan: &Plan) -> String {
    let mut body = String::from("|  #   | Runner\n|------|------\n");
    for pool in runner_pools(plan) {
        let _ = writeln!(body, "| {:4} | `{}`", pool.jobs, pool.runner);
    }
    let heading = format!("🏃 Runner counts (total jobs: {})", plan.job_count());
    python_json(&LazyMap(|| {
        [("heading", &heading), ("body", &body)].into_iter()
    }))
    .unwrap_or_default()
}

#[derive(Serialize)]
struct DevcontainersJson<'a> {
    devcontainer_version: Option<&'a Node>,
    cuda99_gcc_version: Option<&'a Node>,
    cuda99_clang_version: Option<&'a Node>,
    combinations: Vec<ImageJson<'a>>,
}

#[derive(Serialize)]
struct ImageJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    cuda_ext: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ext: Option<Vec<&'static str>>,
    compiler_name: &'a Node,
    compiler_version: &'a Node,
    compiler_exe: &'a Node,
    cuda: &'a str,
}

/// CI's `--devcontainer-info`.
pub fn devcontainers_json(workspace: &Workspace) -> Result<String, Vec<Diagnostic>> {
    let mut errors = workspace.errors();
    if !errors.is_empty() {
        return Err(errors);
    }
    let (matrix, mut combinations) = (&workspace.matrix, Vec::new());
    let has_lists = matrix.dialect.has_extension_lists;
    for image in devcontainers(workspace, &mut errors) {
        let host = matrix.host_names(image.host);
        let names = [&host.container_tag.node, &host.version.node, &host.exe.node];
        errors.extend(
            names
                .iter()
                .filter_map(|name| Some(*check_is_json(name).err()?)),
        );
        let [compiler_name, compiler_version, compiler_exe] = names;
        combinations.push(ImageJson {
            cuda_ext: (!has_lists).then_some(image.extensions.cuda),
            ext: has_lists.then(|| image.extensions.names().collect()),
            compiler_name,
            compiler_version,
            compiler_exe,
            cuda: &matrix.toolkits[image.toolkit].key,
        });
    }
    let mut setting = |key| {
        let node = top_level(&matrix.root, key).and_then(|node| check_is_json(node).map(|()| node));
        node.map_err(|error| errors.push(*error)).ok()
    };
    let json = DevcontainersJson {
        devcontainer_version: setting("devcontainer_version"),
        cuda99_gcc_version: setting("cuda99_gcc_version"),
        cuda99_clang_version: setting("cuda99_clang_version"),
        combinations,
    };
    sort_distinct(&mut errors);
    python_json(&json)
        .filter(|_| errors.is_empty())
        .ok_or(errors)
}

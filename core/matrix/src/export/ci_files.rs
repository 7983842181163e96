//! The files that CI writes beside `workflow.json`, and its devcontainer list.

use std::fmt::Write;

use fanout_syntax::{Diagnostic, sort_distinct};

use super::json::Json;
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
        let mut json = Json::default();
        json.node(&workflow.node);
        files.push((OVERRIDE_FILE, json.text));
    }
    files
}

fn job_ids(plan: &Plan) -> String {
    let mut json = Json::default();
    json.object(|json| {
        plan.jobs().for_each(|job| {
            json.key(&job.id())
                .string(&format!("{} {}", job.group().name, job.name()))
        })
    });
    json.text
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
    let mut json = Json::default();
    json.object(|json| {
        json.key("heading").string(&format!(
            "🏃 Runner counts (total jobs: {})",
            plan.job_count()
        ));
        json.key("body").string(&body);
    });
    json.text
}

/// CI's `--devcontainer-info`.
pub fn devcontainers_json(workspace: &Workspace) -> Result<String, Vec<Diagnostic>> {
    let mut errors = workspace.errors();
    if !errors.is_empty() {
        return Err(errors);
    }
    let (matrix, images) = (&workspace.matrix, devcontainers(workspace, &mut errors));
    let mut json = Json::default();
    json.object(|json| {
        for key in [
            "devcontainer_version",
            "cuda99_gcc_version",
            "cuda99_clang_version",
        ] {
            match top_level(&matrix.root, key).and_then(|node| check_is_json(node).map(|()| node)) {
                Ok(node) => json.key(key).node(node),
                Err(error) => errors.push(*error),
            }
        }
        json.key("combinations").array(|json| {
            for image in images {
                let host = matrix.host_names(image.host);
                json.item().object(|json| {
                    json.key("cuda_ext").text.push_str(if image.cuda_ext {
                        "true"
                    } else {
                        "false"
                    });
                    for (key, value) in [
                        ("compiler_name", &host.container_tag),
                        ("compiler_version", &host.version),
                        ("compiler_exe", &host.exe),
                    ] {
                        errors.extend(check_is_json(&value.node).err().map(|error| *error));
                        json.key(key).node(&value.node);
                    }
                    json.key("cuda").string(&matrix.toolkits[image.toolkit].key);
                });
            }
        });
    });
    sort_distinct(&mut errors);
    if errors.is_empty() {
        Ok(json.text)
    } else {
        Err(errors)
    }
}

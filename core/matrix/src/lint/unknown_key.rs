//! Keys that Fanout's rules do not know. The format moves, and CI may give them a meaning.

use fanout_syntax::{Code, Node, Vocabulary, excerpt};

use super::findings::{Finding, Findings};
use crate::matrix::{DefinitionTable, Generation};
use crate::workspace::Workspace;

pub(super) const FOR_OTHER_TOOLS: [&str; 2] = ["compile_time", "sass"];

const TOP_LEVEL: [&str; 15] = [
    "workflows",
    "devcontainer_version",
    "cuda99_gcc_version",
    "cuda99_clang_version",
    "all_stds",
    "ctk_versions",
    "device_compilers",
    "host_compilers",
    "jobs",
    "projects",
    "gpus",
    "tags",
    "codegen_targets",
    "runner_labels",
    "devcontainer_image",
];

fn definitions<T>(table: &DefinitionTable<T>) -> Vec<&Node> {
    table.iter().map(|def| &def.pair.value).collect()
}

pub(super) fn check(workspace: &Workspace, findings: &mut Findings) {
    let matrix = &workspace.matrix;
    let if_latest = |key| {
        if matrix.generation == Generation::RunnerTemplates {
            key
        } else {
            ""
        }
    };
    let top_level = [
        &TOP_LEVEL[..],
        &FOR_OTHER_TOOLS,
        &[if_latest("devcontainer_image_includes_version")],
    ]
    .concat();
    let gpu_keys: &[&str] = match matrix.generation {
        Generation::GpuKeys => &["sm", "testing"],
        _ => &[
            "name",
            "runner",
            "sm",
            "testing",
            "gpu_count",
            if_latest("runner_id"),
        ],
    };
    let sections: [(&str, Vec<&Node>, &[&str]); 12] = [
        ("top-level key", vec![&matrix.root], &top_level),
        (
            "key of a toolkit",
            definitions(&matrix.toolkits),
            &["stds", "alias"],
        ),
        (
            "key of a device compiler",
            definitions(&matrix.device_compilers),
            &["name", "exe"],
        ),
        (
            "key of a host compiler",
            definitions(&matrix.hosts),
            &["name", "container_tag", "exe", "versions"],
        ),
        (
            "key of a compiler version",
            matrix
                .hosts
                .iter()
                .flat_map(|family| definitions(&family.versions))
                .collect(),
            &[
                "stds",
                "alias",
                "id",
                "name",
                "container_tag",
                "exe",
                "version",
            ],
        ),
        (
            "key of a job",
            definitions(&matrix.jobs),
            &[
                "name",
                "gpu",
                "needs",
                "cuda_ext",
                "invoke",
                "force_producer_ctk",
            ],
        ),
        (
            "key of `invoke`",
            matrix
                .jobs
                .iter()
                .filter_map(|job| job.pair.value.get("invoke"))
                .collect(),
            &["prefix", "args"],
        ),
        (
            "key of a project",
            definitions(&matrix.projects),
            &["name", "stds", "job_map"],
        ),
        ("key of a GPU", definitions(&matrix.gpus), gpu_keys),
        (
            "key of a codegen target",
            definitions(&matrix.codegen_targets),
            &["name", "cmake_target"],
        ),
        (
            "key of a tag",
            definitions(&matrix.tags),
            &["required", "default"],
        ),
        (
            "key of `runner_labels`",
            matrix.root.get("runner_labels").into_iter().collect(),
            &["cpu", "gpu"],
        ),
    ];
    for (what, mappings, known) in sections {
        let keys = mappings
            .into_iter()
            .flat_map(Node::pairs)
            .map(|pair| &pair.key);
        keys.filter(|key| {
            !key.as_text()
                .is_some_and(|key| !key.is_empty() && known.contains(&key))
        })
        .for_each(|key| report(what, key, known, findings));
    }
    matrix
        .tags
        .iter()
        .filter(|tag| tag.meaning.is_none())
        .for_each(|tag| report("tag", &tag.pair.key, &[], findings));
}

fn report(what: &str, key: &Node, known: &[&str], findings: &mut Findings) {
    findings.add(Code::UnknownKey, key.span, || {
        let name = key.value.to_text();
        let help = match Vocabulary::of(known.iter().copied().filter(|key| !key.is_empty()))
            .nearest(&name)
            .first()
        {
            Some(near) => format!(
                "If you meant `{near}`, change it. Otherwise check the jobs against a CI run."
            ),
            None => "Check the jobs that it touches against a CI run.".into(),
        };
        Finding {
            message: format!(
                "{} is a {what} that Fanout does not know, so CI may differ",
                excerpt(&name)
            ),
            help,
            fix: None,
        }
    });
}

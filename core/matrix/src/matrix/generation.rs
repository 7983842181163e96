//! The one place that tells which generation of the format a file has.

use fanout_syntax::{Checked, Code, Diagnostic, Node, Pair};
use serde::Serialize;

use super::PULL_REQUEST;
use super::dialect::FOR_OTHER_TOOLS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum Generation {
    /// September 2025 to June 2026: a GPU's name and runner come from its key.
    #[serde(rename = "gpu-keys")]
    GpuKeys,
    /// Summer 2026: each GPU has a `name` and a `runner`.
    #[serde(rename = "gpu-runners")]
    GpuRunners,
    /// After August 2026: runners and images come from templates.
    #[serde(rename = "runner-templates")]
    RunnerTemplates,
    /// From September 2026: job types and projects list their image's extensions under `ext`.
    #[serde(rename = "extensions")]
    Extensions,
}

impl Generation {
    /// A format that Fanout does not read is an error that leaves the verdict unknown.
    pub(super) fn of(root: &Node) -> Checked<Self> {
        check_has_workflows(root)?;
        check_is_recent(root)?;
        let any_has = |name, field| {
            section(root, name)
                .iter()
                .any(|definition| definition.value.get(field).is_some())
        };
        let has_templates = root.get("runner_labels").is_some()
            || root.get("devcontainer_image").is_some()
            || any_has("gpus", "gpu_count");
        Ok(match has_templates {
            true if any_has("jobs", "ext") || any_has("projects", "ext") => Self::Extensions,
            true => Self::RunnerTemplates,
            false if any_has("gpus", "runner") => Self::GpuRunners,
            false => Self::GpuKeys,
        })
    }

    /// When CCCL used it, to follow the words "format of".
    pub fn period(self) -> &'static str {
        self.dialect().period
    }
}

fn section<'a>(root: &'a Node, name: &str) -> &'a [Pair] {
    root.get(name).map_or(&[], Node::pairs)
}

/// A file that has one of these keys and lacks another is of today's format, with a mistake in it.
fn has_recent_key(root: &Node) -> bool {
    let mut keys = ["ctk_versions", "host_compilers"]
        .iter()
        .chain(&FOR_OTHER_TOOLS);
    keys.any(|key| root.get(key).is_some())
}

/// Other NVIDIA projects have a file of the same name, with `pull_request` at the top level.
fn check_has_workflows(root: &Node) -> Checked<()> {
    let sign = root.as_map().and_then(|map| map.pair(PULL_REQUEST));
    match sign.filter(|_| root.get("workflows").is_none() && !has_recent_key(root)) {
        Some(sign) => Err(Box::new(Diagnostic::new(
            Code::OtherFormat,
            sign.key.span,
            "`pull_request` with no `workflows` above it marks the format of nvbench and cuCollections, which Fanout does not read",
            "Give the `ci/matrix.yaml` of CCCL, from September 2025 or later.",
        ))),
        None => Ok(()),
    }
}

fn check_is_recent(root: &Node) -> Checked<()> {
    let workflows = root.as_map().and_then(|map| map.pair("workflows"));
    if let Some(workflows) = workflows.filter(|_| !has_recent_key(root)) {
        return Err(Box::new(Diagnostic::new(
            Code::OldFormat,
            workflows.key.span,
            "a matrix without `ctk_versions` is in the old format of mid-2024, which Fanout does not read",
            "Use the whole matrix of a branch from September 2025 or later.",
        )));
    }
    let host_versions = section(root, "host_compilers")
        .iter()
        .flat_map(|family| section(&family.value, "versions"));
    let mut versions = section(root, "ctk_versions").iter().chain(host_versions);
    match versions.find_map(|version| version.value.as_map()?.pair("aka")) {
        Some(aka) => Err(Box::new(Diagnostic::new(
            Code::OldFormat,
            aka.key.span,
            "`aka` marks a matrix from before September 2025, a format that Fanout does not read",
            "Use the matrix of a later branch. In those, the key is `alias`.",
        ))),
        None => Ok(()),
    }
}

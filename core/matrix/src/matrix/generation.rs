//! The one place that tells which generation of the format a file has.

use fanout_syntax::{Checked, Code, Diagnostic, Node};
use serde::Serialize;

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
}

impl Generation {
    pub(super) fn of(root: &Node) -> Checked<Self> {
        let section = |name| root.get(name).map_or(&[][..], Node::pairs);
        let host_versions = section("host_compilers")
            .iter()
            .filter_map(|family| family.value.get("versions"));
        let mut versions = section("ctk_versions")
            .iter()
            .chain(host_versions.flat_map(Node::pairs));
        if let Some(aka) = versions.find_map(|version| version.value.as_map()?.pair("aka")) {
            return Err(Box::new(Diagnostic::new(
                Code::OldFormat,
                aka.key.span,
                "`aka` marks a matrix from before September 2025, a format that Fanout does not read",
                "Use the matrix of a later branch. In those, the key is `alias`.",
            )));
        }
        let any_gpu_has = |field| {
            section("gpus")
                .iter()
                .any(|gpu| gpu.value.get(field).is_some())
        };
        let has_templates = root
            .get("runner_labels")
            .or(root.get("devcontainer_image"))
            .is_some();
        Ok(if has_templates || any_gpu_has("gpu_count") {
            Self::RunnerTemplates
        } else if any_gpu_has("runner") {
            Self::GpuRunners
        } else {
            Self::GpuKeys
        })
    }

    /// When CCCL used it, to follow the words "format of".
    pub fn period(self) -> &'static str {
        match self {
            Self::GpuKeys => "September 2025 to June 2026",
            Self::GpuRunners => "summer 2026",
            Self::RunnerTemplates => "after August 2026",
        }
    }
}

//! Keys that Fanout's rules do not know. The format moves, and CI may give them a meaning.

use fanout_syntax::{Code, Node, Vocabulary, excerpt};

use super::findings::{Finding, Findings};
use crate::matrix::{DefinitionTable, MappingKind, Matrix};
use crate::workspace::Workspace;

fn definitions<T>(table: &DefinitionTable<T>) -> Vec<&Node> {
    table.iter().map(|def| &def.pair.value).collect()
}

/// Every mapping whose keys are the format's own, by kind, with the words for one of its keys.
fn mappings(matrix: &Matrix) -> [(MappingKind, &'static str, Vec<&Node>); 12] {
    use MappingKind::*;
    let versions = matrix
        .hosts
        .iter()
        .flat_map(|family| definitions(&family.versions));
    let invokes = matrix
        .jobs
        .iter()
        .filter_map(|job| job.pair.value.get("invoke"));
    let labels = matrix.root.get("runner_labels");
    [
        (TopLevel, "top-level key", vec![&matrix.root]),
        (Toolkit, "key of a toolkit", definitions(&matrix.toolkits)),
        (
            DeviceCompiler,
            "key of a device compiler",
            definitions(&matrix.device_compilers),
        ),
        (
            HostCompiler,
            "key of a host compiler",
            definitions(&matrix.hosts),
        ),
        (
            CompilerVersion,
            "key of a compiler version",
            versions.collect(),
        ),
        (JobType, "key of a job", definitions(&matrix.jobs)),
        (Invoke, "key of `invoke`", invokes.collect()),
        (Project, "key of a project", definitions(&matrix.projects)),
        (Gpu, "key of a GPU", definitions(&matrix.gpus)),
        (
            CodegenTarget,
            "key of a codegen target",
            definitions(&matrix.codegen_targets),
        ),
        (Tag, "key of a tag", definitions(&matrix.tags)),
        (
            RunnerLabels,
            "key of `runner_labels`",
            Vec::from_iter(labels),
        ),
    ]
}

pub(super) fn check(workspace: &Workspace, findings: &mut Findings) {
    let matrix = &workspace.matrix;
    for (kind, what, mappings) in mappings(matrix) {
        let known = matrix.dialect.keys(kind);
        for key in mappings
            .into_iter()
            .flat_map(Node::pairs)
            .map(|pair| &pair.key)
        {
            match key.as_text() {
                Some(name) if known.contains(&name) => {}
                Some("cuda_ext") if kind == MappingKind::JobType => report_replaced(key, findings),
                _ => report(what, key, &known, findings),
            }
        }
    }
    for tag in matrix.tags.iter().filter(|tag| tag.meaning.is_none()) {
        report("tag", &tag.pair.key, &[], findings);
    }
}

fn report_replaced(key: &Node, findings: &mut Findings) {
    findings.add(Code::Ignored, key.span, || Finding {
        message: "CI ignores `cuda_ext` in a file that has `ext`".into(),
        help: "For the image with the extra CUDA libraries, write `ext: [cuda]`.".into(),
        fix: None,
    });
}

fn report(what: &str, key: &Node, known: &[&str], findings: &mut Findings) {
    findings.add(Code::UnknownKey, key.span, || {
        let name = key.value.to_text();
        Finding {
            message: format!(
                "{} is a {what} that Fanout does not know, so CI may differ",
                excerpt(&name)
            ),
            help: match Vocabulary::of(known.iter().copied()).nearest(&name).first() {
                Some(near) => format!(
                    "If you meant `{near}`, change it. Otherwise check the jobs against a CI run."
                ),
                None => "Check the jobs that it touches against a CI run.".into(),
            },
            fix: None,
        }
    });
}

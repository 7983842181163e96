//! CI looks for `workflows.override` by that exact name, and says nothing if it is absent.

use fanout_syntax::{Code, Fix, excerpt};

use super::findings::Findings;
use crate::matrix::OVERRIDE;
use crate::workspace::Workspace;

const MOST_SLIPS: usize = 2;

fn is_misspelt(name: &str) -> bool {
    name != OVERRIDE
        && name.len() <= OVERRIDE.len() + MOST_SLIPS
        && strsim::osa_distance(&name.to_lowercase(), OVERRIDE) <= MOST_SLIPS
}

pub(super) fn check(workspace: &Workspace, findings: &mut Findings) {
    let has_own = |source| {
        workspace
            .workflow(OVERRIDE)
            .is_some_and(|workflow| workflow.key.source == source)
    };
    let mut is_explained = false;
    for workflow in workspace
        .workflows
        .iter()
        .filter(|workflow| is_misspelt(&workflow.name))
    {
        is_explained = true;
        findings.add(Code::OverrideMissing, workflow.key, || {
            let message = format!(
                "{} is not `override`, so it is a workflow that nothing runs",
                excerpt(&workflow.name)
            );
            if has_own(workflow.key.source) {
                (message, "Move its entries to `override`.".into(), None)
            } else {
                (
                    message,
                    "Rename it to `override`.".into(),
                    Some(Fix::replace("Change to override", workflow.key, OVERRIDE)),
                )
            }
        });
    }
    let Some(root) = workspace.matrix.root.as_map() else {
        return;
    };
    if let Some(stray) = root.pair(OVERRIDE) {
        findings.add(Code::OverrideMissing, stray.key.span, || {
            (
                "`override` stands at the top level, where CI does not look".into(),
                "Indent it under `workflows`.".into(),
                None,
            )
        });
    } else if let Some(workflows) = root
        .pair("workflows")
        .filter(|pair| !is_explained && pair.value.get(OVERRIDE).is_none())
    {
        findings.add(Code::OverrideMissing, workflows.key.span, || {
            (
                "`workflows` has no `override`".into(),
                "Keep an empty `override:` there, for the next person who needs it.".into(),
                None,
            )
        });
    }
}

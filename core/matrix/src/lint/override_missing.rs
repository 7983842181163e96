//! CI looks for `workflows.override` by that exact name, and says nothing if it is absent.

use fanout_syntax::{Code, Fix, excerpt};

use super::findings::{Finding, Findings};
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
    let misspelt = || {
        workspace
            .workflows
            .iter()
            .filter(|workflow| is_misspelt(&workflow.name))
    };
    for workflow in misspelt() {
        is_explained = true;
        findings.add(Code::OverrideMissing, workflow.key, || {
            let message = format!(
                "{} is not `override`, so it is a workflow that nothing runs",
                excerpt(&workflow.name)
            );
            if has_own(workflow.key.source) {
                Finding {
                    message,
                    help: "Move its entries to `override`.".into(),
                    fix: None,
                }
            } else {
                // `override2` or `_override` may have been put aside on purpose.
                let is_slip = workflow.name.chars().all(char::is_alphabetic);
                let fix = Fix::replace("Change to override", workflow.key, OVERRIDE);
                Finding {
                    message,
                    help: "Rename it to `override`.".into(),
                    fix: Some(fix.safe_if(is_slip && misspelt().count() == 1)),
                }
            }
        });
    }
    let Some(root) = workspace.matrix.root.as_map() else {
        return;
    };
    if let Some(stray) = root.pair(OVERRIDE) {
        findings.add(Code::OverrideMissing, stray.key.span, || Finding {
            message: "`override` stands at the top level, where CI does not look".into(),
            help: "Indent it under `workflows`.".into(),
            fix: None,
        });
    } else if let Some(workflows) = root
        .pair("workflows")
        .filter(|pair| !is_explained && pair.value.get(OVERRIDE).is_none())
    {
        findings.add(Code::OverrideMissing, workflows.key.span, || Finding {
            message: "`workflows` has no `override`".into(),
            help: "Keep an empty `override:` there, for the next person who needs it.".into(),
            fix: None,
        });
    }
}

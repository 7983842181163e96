//! `environment: 'A=1'` for `environment: ['A=1']`.

use fanout_syntax::Code;

use super::findings::{Finding, Findings, running_entries};
use crate::expand::in_brackets;
use crate::plan::Plan;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    let nodes = running_entries(plan)
        .filter_map(|entry| entry.environment.as_ref())
        .map(|environment| &environment.node);
    for node in nodes.filter(|node| node.as_list().is_none() && node.value.truthy()) {
        findings.add(Code::EnvironmentNotList, node.span, || {
            let message = format!("`environment` is {}, not a list", node.value.kind());
            Finding {
                message,
                help: "Write it as `['NAME=value']`.".into(),
                fix: in_brackets(node),
            }
        });
    }
}

//! `3.10` is the number 3.1, and `075` is 61.

use fanout_syntax::{Code, Node, Source, Style, Value, excerpt};

use super::findings::{Finding, Findings};
use crate::matrix::FOR_OTHER_TOOLS;
use crate::quoting::in_quotes;
use crate::workspace::Workspace;

pub(super) fn check(workspace: &Workspace, findings: &mut Findings) {
    for input in workspace.inputs() {
        let sections = input.matrix().map_or(&[][..], |matrix| matrix.root.pairs());
        let sections = sections
            .iter()
            .filter(|pair| !FOR_OTHER_TOOLS.contains(&pair.key.as_text().unwrap_or_default()));
        for node in sections.map(|pair| &pair.value).chain(
            input
                .loose_workflows()
                .iter()
                .map(|workflow| &workflow.node),
        ) {
            visit(node, &input.source, findings);
        }
    }
}

fn visit(node: &Node, source: &Source, findings: &mut Findings) {
    match &node.value {
        _ if node.style == Style::Alias => {}
        Value::List(items) => items.iter().for_each(|item| visit(item, source, findings)),
        Value::Map(mapping) => mapping
            .pairs
            .iter()
            .flat_map(|pair| [&pair.key, &pair.value])
            .for_each(|node| visit(node, source, findings)),
        Value::Int(_) | Value::BigInt(_) | Value::Float(_) if node.style == Style::Plain => {
            check_number(node, source.slice(node.span), findings)
        }
        _ => {}
    }
}

fn check_number(node: &Node, written: &str, findings: &mut Findings) {
    let is_decimal = !written.starts_with('0') && written.bytes().all(|byte| byte.is_ascii_digit());
    if is_decimal || *node.value.to_text() == *written {
        return;
    }
    findings.add(Code::NumberChanged, node.span, || {
        let message = format!(
            "YAML reads {} as the number {}",
            excerpt(written),
            excerpt(&node.value.to_text())
        );
        if matches!(node.value, Value::Float(_)) {
            Finding {
                message,
                help: "Put it in quotes to keep it as written.".into(),
                fix: in_quotes(node),
            }
        } else {
            Finding {
                message,
                help: "Write it in plain decimal digits, with no leading zero.".into(),
                fix: None,
            }
        }
    });
}

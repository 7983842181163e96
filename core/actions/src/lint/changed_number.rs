//! `python: [3.9, 3.10]` tests Python 3.1, because YAML reads a number.

use fanout_syntax::{Code, Diagnostic, Fix, Node, Style, Value, excerpt};

use crate::datum::Datum;
use crate::workflow::WorkflowFile;

pub(super) fn check(file: &WorkflowFile) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for job in &file.jobs {
        let matrix = job.get("strategy").and_then(|node| node.get("matrix"));
        for node in [matrix, job.get("with"), job.get("runs-on")]
            .into_iter()
            .flatten()
        {
            visit(node, &file.source.text, &mut found);
        }
    }
    found
}

fn visit(node: &Node, text: &str, found: &mut Vec<Diagnostic>) {
    match &node.value {
        _ if found.len() >= crate::limits::KEYS => {}
        Value::List(items) => items.iter().for_each(|item| visit(item, text, found)),
        Value::Map(mapping) => mapping
            .pairs
            .iter()
            .for_each(|pair| visit(&pair.value, text, found)),
        Value::Int(_) | Value::Float(_) if node.style == Style::Plain => {
            let (written, value) = (
                &text[node.span.range()],
                Datum::from_scalar(node).unwrap_or_default(),
            );
            if written != value.text() {
                let (shown, quoted) = (excerpt(written), format!("'{written}'"));
                let message = format!(
                    "{shown} is a number, which GitHub writes as `{}`",
                    value.text()
                );
                let warning = Diagnostic::new(
                    Code::NumberChanged,
                    node.span,
                    message,
                    format!("Put it in quotes: {}.", excerpt(&quoted)),
                );
                found.push(
                    warning.with_fix(Fix::replace("Put it in quotes", node.span, quoted).guess()),
                );
            }
        }
        _ => {}
    }
}

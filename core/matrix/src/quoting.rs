//! The fix for a value that YAML reads as a number or a boolean, where text was meant.

use fanout_syntax::{Edit, Fix, Node, Span, Style};

pub(crate) fn in_quotes(node: &Node) -> Option<Fix> {
    let quote_at = |span: Span| Edit {
        span,
        text: "'".into(),
    };
    let edits = vec![quote_at(node.span.at_start()), quote_at(node.span.at_end())];
    (node.style == Style::Plain && !node.is_null()).then(|| Fix {
        title: "Put it in quotes".into(),
        edits,
        safe: true,
    })
}

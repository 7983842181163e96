//! What must hold of every place that Fanout reports.

use fanout_syntax::{Diagnostic, Node, Span, Style, apply_fixes};

pub fn check_span(text: &str, span: Span) {
    assert!(
        text.get(span.range()).is_some(),
        "{span:?} is not in the text"
    );
}

pub fn check_node(text: &str, node: &Node) {
    check_span(text, node.span);
    if node.style != Style::Alias {
        let pairs = node
            .pairs()
            .iter()
            .flat_map(|pair| [&pair.key, &pair.value]);
        pairs
            .chain(node.as_list().unwrap_or_default())
            .for_each(|child| check_node(text, child));
    }
}

/// For a diagnostic whose places are all in `text`.
pub fn check_diagnostic(text: &str, diagnostic: &Diagnostic) {
    assert!(!diagnostic.message.is_empty() && !diagnostic.help.is_empty());
    check_span(text, diagnostic.span);
    diagnostic
        .related
        .iter()
        .for_each(|(span, _)| check_span(text, *span));
    // This panics on edits that overlap, or that split a character.
    apply_fixes(text, &diagnostic.fix);
}

//! `py_version: ‘3.13’`: to YAML, curly quotes are part of the value.

use fanout_syntax::limits::FINDINGS;
use fanout_syntax::{
    CURLY_QUOTES, Code, Diagnostic, Fix, Node, Source, Span, Style, curly_quoted, excerpt,
    straightened, yaml_quote,
};

use super::safety::for_each_node;
use crate::workspace::Workspace;

/// Runs after the other lints, because what they say about such a value has this one cause.
pub(super) fn check(workspace: &Workspace, diagnostics: &mut Vec<Diagnostic>) {
    let mut found: Vec<Diagnostic> = Vec::new();
    for input in workspace
        .inputs()
        .filter(|input| may_hold_any(&input.source.text))
    {
        for_each_node(input, &mut |node, _| {
            // A comma in the value has split it into several nodes.
            let is_seen = found
                .last()
                .is_some_and(|last| last.span.contains(node.span));
            if found.len() < FINDINGS && !is_seen {
                found.extend(around(node, &input.source).or_else(|| inside(node, workspace)));
            }
        });
    }
    for curly in found {
        let is_same_cause = |other: &Diagnostic| curly.span.contains(other.span);
        let mut is_reported = false;
        diagnostics.retain_mut(|other| {
            if is_same_cause(other) && other.is_error() {
                other.fix = curly.fix.clone();
                is_reported = true;
            }
            !is_same_cause(other) || other.is_error()
        });
        diagnostics.extend((!is_reported).then_some(curly));
    }
}

/// Spares a walk over a text whose other letters are in its comments. An escape can spell a quote too.
fn may_hold_any(text: &str) -> bool {
    // In WebAssembly, `contains` is far slower than this for a character of several bytes.
    let has_quote = || {
        CURLY_QUOTES
            .iter()
            .any(|&quote| text.matches(quote).next().is_some())
    };
    let has_escape = || {
        text.split('\\')
            .skip(1)
            .any(|rest| rest.starts_with(['u', 'U']))
    };
    !text.is_ascii() && (has_quote() || has_escape())
}

fn around(node: &Node, source: &Source) -> Option<Diagnostic> {
    let start = node.span.range().start;
    node.as_text().filter(|_| node.style == Style::Plain)?;
    let (length, value) = curly_quoted(&source.text[start..])?;
    let span = Span::new(source.id, start..start + length);
    let quoted = yaml_quote(&value);
    let message = format!(
        "the curly quotes of {} are part of the value",
        excerpt(source.slice(span))
    );
    let help = format!("Use straight quotes: {}.", excerpt(&quoted));
    let fix = Fix::replace("Use straight quotes", span, quoted);
    Some(Diagnostic::new(Code::CurlyQuotes, span, message, help).with_fix(fix))
}

/// Only in entries, whose values reach a shell. A display name may have curly quotes on purpose.
fn inside(node: &Node, workspace: &Workspace) -> Option<Diagnostic> {
    let text = node.as_text().filter(|text| text.contains(CURLY_QUOTES))?;
    let mut workflows = workspace.workflows.iter();
    workflows.find(|workflow| workflow.node.span.contains(node.span))?;
    let is_paired = |open, close| text.matches(open).count() == text.matches(close).count();
    // `'a’, ‘b'` was two values.
    let opens_first = text.find(CURLY_QUOTES) == text.find(['‘', '“']);
    let fix = Fix::replace(
        "Use straight quotes",
        node.span,
        yaml_quote(&straightened(text)),
    )
    .safe_if(is_paired('‘', '’') && is_paired('“', '”') && opens_first);
    let message = format!("{} holds curly quotes, which quote nothing", excerpt(text));
    let diagnostic = Diagnostic::new(
        Code::CurlyQuotes,
        node.span,
        message,
        "Use straight quotes.",
    );
    Some(diagnostic.with_fix((!matches!(node.style, Style::Alias | Style::Block)).then_some(fix)))
}

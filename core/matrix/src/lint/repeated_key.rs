//! A key twice in one mapping.

use fanout_syntax::{Code, Fix, Pair, Span, excerpt};

use super::findings::{Finding, Findings};
use crate::workspace::Workspace;

pub(super) fn check(workspace: &Workspace, findings: &mut Findings) {
    for repeated in workspace.inputs().flat_map(|input| &input.repeated_keys) {
        let (earlier, later) = (&repeated.earlier, &repeated.later);
        findings.add_related(
            Code::RepeatedKey,
            later.key.span,
            (earlier.key.span, "this one has no effect"),
            || {
                let message = format!("{} is given twice", excerpt(&later.key.value.to_text()));
                let fix = with_comma(workspace, earlier)
                    .map(|span| Fix::replace("Remove the earlier one", span, ""));
                // YAML takes `3.10` and `3.1` for equal, and their author does not.
                let written = |pair: &Pair| {
                    workspace
                        .slice(pair.value.span)
                        .replace(['\'', '"', ' '], "")
                };
                let is_the_same = earlier.value.value.equals(&later.value.value)
                    && written(earlier) == written(later);
                Finding {
                    message,
                    help: "Keep one of them, or put both values in one list.".into(),
                    fix: fix.map(|fix| fix.safe_if(is_the_same)),
                }
            },
        );
    }
}

/// A pair of a flow mapping with the comma after it, unless a comment or an anchor would go too.
fn with_comma(workspace: &Workspace, pair: &Pair) -> Option<Span> {
    let span = pair.key.span.to(pair.value.span);
    let text = &workspace.source(span.source).text;
    let after = text
        .get(span.range().end..)?
        .trim_start_matches(' ')
        .strip_prefix(',')?
        .trim_start_matches(' ');
    (!workspace.slice(span).contains(['#', '&'])).then_some(Span {
        end: (text.len() - after.len()) as u32,
        ..span
    })
}

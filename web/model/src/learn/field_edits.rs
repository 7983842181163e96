//! Edits one field of an entry. A comment on a field's own line goes when the field changes, since
//! it may no longer be true, and every other comment stays on its line.

use fanout_matrix::Tag;
use fanout_syntax::{Fix, Node, Pair, Source, Span, Style};

/// What follows a field on its last line, when no other field does.
struct LineEnd<'a> {
    /// Such as `,` or `}`.
    punctuation: &'a str,
    /// With the blanks before it; empty if there is none.
    comment: &'a str,
    span: Span,
}

pub(super) fn set_field(source: &Source, entry: &Node, tag: Tag, values: &[&str]) -> Fix {
    let value = match values {
        [only] if tag.is_crossed() => only.to_string(),
        _ => format!("[{}]", values.join(", ")),
    };
    let pairs = entry.pairs();
    let place = pairs
        .iter()
        .position(|pair| pair.key.as_text() == Some(tag.name()));
    let (span, text) = match place {
        Some(at) if values.is_empty() && tag != Tag::Jobs && pairs.len() > 1 => {
            removal(source, pairs, at)
        }
        Some(at) => {
            let after_key = pairs[at].key.span.at_end();
            match own_line_end(source, pairs, at) {
                Some(end) => (
                    after_key.to(end.span),
                    format!(": {value}{}", end.punctuation),
                ),
                None => (after_key.to(pairs[at].value.span), format!(": {value}")),
            }
        }
        None => addition(source, entry, &format!("{}: {value}", tag.name())),
    };
    Fix::replace(format!("Set {}", tag.name()), span, text)
}

fn line_of(source: &Source, pair: &Pair) -> Span {
    source.line_at(pair.value.span.end.saturating_sub(1))
}

fn line_end<'a>(source: &'a Source, pair: &Pair) -> Option<LineEnd<'a>> {
    let span = pair.value.span.at_end().to(line_of(source, pair).at_end());
    let rest = source.slice(span);
    let punctuation = rest.split('#').next()?.trim_end();
    let is_punctuation = punctuation.chars().all(|one| " ,}".contains(one));
    is_punctuation.then(|| LineEnd {
        punctuation,
        comment: &rest[punctuation.len()..],
        span,
    })
}

/// None if the field shares its line, whose comment may then be about the others.
fn own_line_end<'a>(source: &'a Source, pairs: &[Pair], at: usize) -> Option<LineEnd<'a>> {
    let starts_line = match at.checked_sub(1) {
        Some(before) => !line_of(source, &pairs[before]).contains(pairs[at].key.span),
        None => pairs.len() > 1,
    };
    line_end(source, &pairs[at]).filter(|_| starts_line)
}

fn removal(source: &Source, pairs: &[Pair], at: usize) -> (Span, String) {
    let whole = pairs[at].key.span.to(pairs[at].value.span);
    let own_end = own_line_end(source, pairs, at);
    let before = at.checked_sub(1).map(|before| &pairs[before]);
    match (before, own_end, pairs.get(at + 1)) {
        (Some(before), Some(end), None) => match line_end(source, before) {
            // The closing brace moves up a line, ahead of that line's comment.
            Some(above)
                if !source
                    .slice(above.span.at_end().to(whole.at_start()))
                    .contains('#') =>
            {
                let closing = end.punctuation.trim_start_matches([',', ' ']);
                let comma = if closing.is_empty() {
                    end.punctuation
                } else {
                    ""
                };
                (
                    above.span.to(end.span),
                    format!("{comma}{closing}{}", above.comment),
                )
            }
            _ => (
                whole.to(end.span),
                end.punctuation.trim_start_matches(',').into(),
            ),
        },
        (_, Some(end), Some(next)) => {
            // Up to whatever comes next, which may be a comment on the next field.
            let gap = end.span.at_end().to(next.key.span.at_start());
            let kept = source.slice(gap).trim_start();
            (whole.to(gap), kept.into())
        }
        (Some(before), None, _) if line_of(source, before).contains(pairs[at].key.span) => {
            (before.value.span.at_end().to(whole), String::new())
        }
        (.., Some(next)) => (whole.to(next.key.span.at_start()), String::new()),
        _ => (whole, String::new()),
    }
}

/// After the last field, on a line of its own if that one has.
fn addition(source: &Source, entry: &Node, field: &str) -> (Span, String) {
    let Some(last) = entry.pairs().iter().max_by_key(|pair| pair.key.span) else {
        return (entry.span, format!("{{{field}}}"));
    };
    let indent = " ".repeat(source.position(last.key.span.start).column as usize - 1);
    let starts_line = source
        .slice(source.line_at(last.key.span.start))
        .starts_with(&indent);
    match (entry.style, line_end(source, last).filter(|_| starts_line)) {
        (Style::Flow, Some(end)) => (
            end.span,
            format!(",{}\n{indent}{field}{}", end.comment, end.punctuation),
        ),
        (Style::Flow, None) => (last.value.span.at_end(), format!(", {field}")),
        _ => (line_of(source, last).at_end(), format!("\n{indent}{field}")),
    }
}

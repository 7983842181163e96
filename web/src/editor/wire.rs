//! What the adapter reads: JSON tuples with UTF-16 offsets, typed in `web/js/`.

use fanout_engine::{Completions, Hover};
use fanout_syntax::{Diagnostic, Fix, Source, Span};
use serde::Serialize;

use super::EditorProps;
use crate::results::mark_class;

/// More underlines than these help nobody, and would slow typing.
const MOST_UNDERLINES: usize = 500;

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

pub fn options(props: &EditorProps) -> String {
    json(&(&*props.label, &*props.placeholder, props.yaml))
}

pub fn annotations(source: &Source, props: &EditorProps) -> String {
    let problems = props
        .diagnostics
        .iter()
        .filter_map(|found| problem(source, found));
    let highlights = props
        .highlights
        .iter()
        .filter_map(|&span| range(source, span));
    let counts = props.counts.iter().filter_map(|&(span, count)| {
        range(source, span)?;
        Some((
            source.to_utf16(source.line_at(span.start).start),
            count.to_string(),
        ))
    });
    let marks = props.marks.iter().filter_map(|(span, mark)| {
        range(source, *span)?;
        let at = source.to_utf16(source.line_at(span.start).start);
        Some((at, mark.label(), mark_class(mark), &mark.description))
    });
    json(&(
        problems.take(MOST_UNDERLINES).collect::<Vec<_>>(),
        highlights.collect::<Vec<_>>(),
        counts.collect::<Vec<_>>(),
        marks.collect::<Vec<_>>(),
    ))
}

pub fn edits<'a>(source: &Source, fix: &'a Fix) -> Option<Vec<(u32, u32, &'a str)>> {
    let edits = fix.edits.iter();
    edits
        .map(|edit| range(source, edit.span).map(|(from, to)| (from, to, &*edit.text)))
        .collect()
}

pub fn completions(source: &Source, Completions { span, items }: Completions) -> String {
    let items: Vec<_> = items
        .iter()
        .map(|item| (&item.label, &item.detail, &item.insert))
        .collect();
    json(&range(source, span).map(|(from, to)| (from, to, items)))
}

pub fn hover(source: &Source, Hover { span, title, lines }: Hover) -> String {
    json(&range(source, span).map(|(from, to)| (from, to, title, lines)))
}

fn problem<'a>(source: &Source, found: &'a Diagnostic) -> Option<impl Serialize + use<'a>> {
    let (from, to) = range(source, found.span)?;
    let fix = found
        .fix
        .as_ref()
        .and_then(|fix| Some((&fix.title, edits(source, fix)?)));
    let (severity, code) = (found.severity().name(), found.code.name());
    Some((from, to, severity, code, &found.message, &found.help, fix))
}

/// None for a span in another text, or one left over from a longer text.
fn range(source: &Source, span: Span) -> Option<(u32, u32)> {
    (span.source == source.id && source.text.get(span.range()).is_some())
        .then(|| (source.to_utf16(span.start), source.to_utf16(span.end)))
}

//! Diagnostics for a terminal, as rustc prints them, and for GitHub.

use std::io::Write;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use fanout_core::report::DiagnosticReport;
use fanout_engine::SourceLookup;
use fanout_syntax::{Diagnostic, Severity, Span, is_unprintable, printable};

/// Bytes of a long line to show on either side of a span's start.
const CONTEXT: usize = 240;

pub fn show<'a>(sources: &dyn SourceLookup, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    let text: String = diagnostics
        .into_iter()
        .map(|diagnostic| render(sources, diagnostic) + "\n\n")
        .collect();
    // Drops the colours unless a terminal wants them.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

fn render(sources: &dyn SourceLookup, diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let source = sources.source(diagnostic.span.source);
    let position = source.position(diagnostic.span.start);
    let (line, marked) = excerpt(sources, diagnostic.span);
    let is_cut_at_start = line[..marked.start].chars().count() + 1 != position.column as usize;
    let snippet = Snippet::source(line)
        .line_start(position.line as usize)
        .annotation(AnnotationKind::Primary.span(marked));
    let related = diagnostic.related.iter().map(|(span, label)| {
        (
            Level::NOTE,
            format!(
                "{}: {label}",
                sources.source(span.source).locate(span.start)
            ),
        )
    });
    let notes = related.chain([
        (Level::NOTE, diagnostic.code.consequence().into()),
        (Level::HELP, diagnostic.help.clone()),
    ]);
    let footers = notes.map(|(level, text)| level.message(printable(&text).into_owned()));
    let title = level
        .primary_title(printable(&diagnostic.message))
        .id(diagnostic.code.name());
    let name = printable(&source.name);
    // The renderer counts the column in the snippet, which is wrong once its start is gone.
    let group = if is_cut_at_start {
        let origin = Origin::path(name)
            .line(position.line as usize)
            .char_column(position.column as usize);
        title.element(origin).element(snippet)
    } else {
        title.element(snippet.path(name))
    };
    Renderer::styled().render(&[group.elements(footers)])
}

/// The line where a span starts, cut short and made printable, and the span's part of it.
fn excerpt(sources: &dyn SourceLookup, span: Span) -> (String, Range<usize>) {
    let source = sources.source(span.source);
    let line = source.line_at(span.start).range();
    let (start, end) = (
        span.range().start.clamp(line.start, line.end),
        span.range().end.clamp(line.start, line.end),
    );
    let boundary = |offset: usize| {
        (0..=offset)
            .rfind(|&at| source.text.is_char_boundary(at))
            .unwrap_or(0)
    };
    let window = boundary(start.saturating_sub(CONTEXT).max(line.start))
        ..boundary((start + CONTEXT).min(line.end));
    let shown = |range: Range<usize>| {
        source.text[range].replace(|c| c != '\t' && is_unprintable(c), "\u{fffd}")
    };
    let (before, inside) = (
        shown(window.start..start),
        shown(start..end.min(window.end)),
    );
    let marked = before.len()..before.len() + inside.len();
    (
        before + &inside + &shown(end.min(window.end)..window.end),
        marked,
    )
}

/// GitHub would take a raw line break in a workflow command for the start of another.
fn data(text: &str) -> String {
    let escaped = text
        .replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A");
    printable(&escaped).into_owned()
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// An annotation of the run as a whole.
pub fn github_message(level: &str, title: &str, text: &str) -> String {
    format!("::{level} title={}::{}", property(title), data(text))
}

pub fn github_annotation(diagnostic: &DiagnosticReport) -> String {
    let DiagnosticReport {
        file,
        line,
        column,
        end_line,
        end_column,
        code,
        message,
        consequence,
        help,
        ..
    } = diagnostic;
    let level = if diagnostic.severity == Severity::Note {
        "notice"
    } else {
        diagnostic.severity.name()
    };
    // GitHub takes columns only within one line.
    let columns = if line == end_line {
        format!(",col={column},endColumn={end_column}")
    } else {
        String::new()
    };
    let body = data(&format!("{message}\n{consequence}\n{help}"));
    format!(
        "::{level} file={},line={line},endLine={end_line}{columns},title={}::{body}",
        property(file),
        property(code)
    )
}

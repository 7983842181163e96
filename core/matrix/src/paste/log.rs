//! The "Override matrix entry" that a failed job prints, among time stamps and colour codes.

use std::ops::Range;

use super::extract::{Extract, Line, Unwrapped, lines};
use super::shape::has_definitions;

pub(crate) const HEADING: &str = "Override matrix entry";
/// The escape character, and what terminals and browsers show in its place.
const ESCAPES: [&str; 4] = ["\x1b", "^[", "␛", "\u{fffd}"];

pub(crate) fn unwrap(text: &str) -> Option<Unwrapped> {
    let mark = lines(text)
        .filter(|line| line.is_code())
        .find_map(mark_of)?;
    if has_definitions(text) {
        return None;
    }
    let mut clean = Extract::default();
    for line in lines(text) {
        for part in printed_parts(line) {
            clean.copy(text, part);
        }
        clean.insert("\n");
    }
    let mut inside = Extract::default();
    // The log's lines and the clean ones pair up, so the entry is copied straight from the log.
    let mut selection = LogExcerpt::default();
    for (line, printed) in lines(text).zip(lines(&clean.text)) {
        let Some(skipped) = selection.take(printed) else {
            continue;
        };
        let from = clean.origin(printed.start - skipped..printed.next).start;
        for part in printed_parts(line).filter(|part| part.end > from) {
            inside.copy(text, part.start.max(from)..part.end);
        }
        inside.insert("\n");
    }
    let inside = if inside.text.is_empty() {
        clean
    } else {
        inside
    };
    Some(Unwrapped {
        inside,
        mark,
        name: "log time stamps and colour codes",
    })
}

/// Picks the lines of entries: the one under each heading, and any other that looks like one.
#[derive(Default)]
struct LogExcerpt {
    under_heading: bool,
    /// The indent of the entry that is being read.
    entry_indent: Option<usize>,
}

impl LogExcerpt {
    /// For a line to keep, how much of its indent to keep with it.
    fn take(&mut self, line: Line) -> Option<usize> {
        if line.content.is_empty() {
            return None;
        }
        let under_heading = std::mem::replace(&mut self.under_heading, is_heading(line));
        let is_item = line.item().is_some();
        if is_item
            && (under_heading || (line.flow_entry().is_some() && line.content.contains("jobs")))
        {
            self.entry_indent =
                Some(line.indent).filter(|_| !line.content.trim_end().ends_with('}'));
            return Some(0);
        }
        self.entry_indent = self.entry_indent.filter(|&indent| line.indent > indent);
        self.entry_indent.map(|indent| line.indent - indent)
    }
}

fn is_heading(line: Line) -> bool {
    line.content
        .trim_end()
        .strip_suffix(':')
        .is_some_and(|rest| rest.ends_with(HEADING))
}

fn mark_of(line: Line) -> Option<Range<usize>> {
    let in_line = stamp_end(line.content)
        .map(|end| 0..end)
        .or_else(|| colour_code(line.content));
    let in_line = in_line.or_else(|| is_heading(line).then_some(0..line.content.len()))?;
    Some(line.start + in_line.start..line.start + in_line.end)
}

/// The ranges of a line that are neither its time stamp nor a colour code.
fn printed_parts(line: Line) -> impl Iterator<Item = Range<usize>> {
    let after_stamp = stamp_end(line.content);
    let mut start = Some(after_stamp.map_or(line.whole().start, |end| line.start + end));
    std::iter::from_fn(move || {
        let from = start?;
        let searched = from.max(line.start);
        let code = colour_code(&line.content[searched - line.start..]);
        start = code.as_ref().map(|code| searched + code.end);
        Some(from..code.map_or(line.range().end, |code| searched + code.start))
    })
}

/// Past a time stamp and its space, and the job and step that `gh run view --log` puts before it.
fn stamp_end(line: &str) -> Option<usize> {
    let after_names = line.splitn(3, '\t').nth(2);
    [Some(line), after_names]
        .into_iter()
        .flatten()
        .find_map(|text| {
            let text = text.trim_start_matches('\u{feff}');
            let rest = match after_pattern(text, "0000-00-00T00:00:00") {
                Some(rest) => rest
                    .trim_start_matches(|next: char| next == '.' || next.is_ascii_digit())
                    .strip_prefix('Z')?,
                None => after_pattern(text, "aaa, 00 aaa 0000 00:00:00 GMT")?,
            };
            Some(line.len() - rest.strip_prefix(' ').unwrap_or(rest).len())
        })
}

/// In a pattern, `0` stands for a digit and `a` for a letter.
fn after_pattern<'a>(text: &'a str, pattern: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(pattern.len())?;
    let fits = |(byte, wanted): (u8, u8)| match wanted {
        b'0' => byte.is_ascii_digit(),
        b'a' => byte.is_ascii_alphabetic(),
        _ => byte == wanted,
    };
    head.bytes().zip(pattern.bytes()).all(fits).then_some(rest)
}

/// The first code such as `ESC[1;34m`. Copying often loses the escape character.
fn colour_code(text: &str) -> Option<Range<usize>> {
    text.match_indices('[').find_map(|(bracket, _)| {
        let parameters = &text[bracket + 1..];
        let rest = parameters
            .trim_start_matches(|next: char| next == ';' || next.is_ascii_digit())
            .strip_prefix('m')?;
        let escape = ESCAPES
            .iter()
            .find(|escape| text[..bracket].ends_with(**escape));
        let is_code =
            escape.is_some() || parameters.starts_with("0m") || parameters.starts_with("1;");
        is_code.then(|| bracket - escape.map_or(0, |escape| escape.len())..text.len() - rest.len())
    })
}

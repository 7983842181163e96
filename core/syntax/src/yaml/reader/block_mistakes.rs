//! Errors of indentation, keys and list items.

use super::Reader;
use super::mistakes::leading_key;
use crate::diagnostic::{Diagnostic, Fix};

/// A line that is neither blank nor a comment.
#[derive(Clone, Copy)]
struct CodeLine<'a> {
    start: usize,
    indent: usize,
    /// Without its indent and its comment.
    content: &'a str,
}

impl CodeLine<'_> {
    fn is_bare_key(&self) -> bool {
        self.content.ends_with(':') && !self.content.starts_with('-')
    }
}

fn code_lines(text: &str, from: usize) -> impl Iterator<Item = CodeLine<'_>> {
    let lines = text[from..].split_inclusive('\n').scan(from, |next, line| {
        let content = line.trim_start_matches(' ');
        Some(CodeLine {
            start: std::mem::replace(next, *next + line.len()),
            indent: line.len() - content.len(),
            content: content.split(" #").next().unwrap_or(content).trim_end(),
        })
    });
    lines.filter(|line| !line.content.is_empty() && !line.content.starts_with('#'))
}

impl Reader<'_> {
    pub(super) fn text_after_value(&self) -> Box<Diagnostic> {
        let at = self.cursor.at;
        let remove = |title| Fix::replace(title, self.span(at..at + 1), "");
        let error = match self.cursor.peek() {
            b':' => self.stray_colon(),
            b',' if self.line_from(at + 1).trim_start().chars().next().is_none_or(|next| next == '#') => self
                .syntax_error(at..at + 1, "a comma follows a complete value", "Remove it: commas belong only inside brackets.")
                .with_fix(remove("Remove the comma")),
            closer @ (b']' | b'}') => self
                .syntax_error(
                    at..at + 1,
                    format!("this `{}` closes nothing", char::from(closer)),
                    "Remove it, or add the bracket that opens it.",
                )
                .with_fix(remove("Remove the bracket").guess()),
            _ => self.syntax_error(
                self.token(),
                "more text follows a complete value",
                "Move it inside the brackets or quotes before it, or to a line of its own. A comment starts with `#`.",
            ),
        };
        self.or_cause(error)
    }

    fn stray_colon(&self) -> Diagnostic {
        let start = self.last_scalar.start;
        if self.scalar_before().is_none() || start >= self.cursor.line_start {
            return self.syntax_error(
                self.token(),
                "a second key starts inside a value",
                "Give each key a line of its own, or write the entry as `{key: value, key: value}`. If the `:` is text, put the value in quotes.",
            );
        }
        let first_line = start..start + self.line_from(start).trim_end().len();
        self.syntax_error(
            self.token(),
            "this key is read as part of the text above it",
            "Line it up with the other keys. If the line above is a key, give that a `:` and a space.",
        )
        .with_related(self.span(first_line), "the text starts here")
    }

    /// The cursor's line fits no open collection. The nearest began at `start`, in `column`.
    pub(super) fn misaligned(&self, start: usize, column: isize) -> Box<Diagnostic> {
        let cursor = &self.cursor;
        if matches!(cursor.peek(), b']' | b'}' | b',') {
            return self.text_after_value();
        }
        let (above, above_is_item) = self.line_above();
        let is_item = cursor.at_indicator(b'-');
        let error = if let Some(key) = self.misplaced_key_above() {
            let wanted = cursor.column() as usize;
            let indent = self.span(key.start..key.start + key.indent);
            self.syntax_error(
                key.start + key.indent..key.start + key.indent + key.content.len(),
                "this key is not lined up with the keys below it",
                format!("Indent it by {wanted} spaces, as they are."),
            )
            .with_related(self.span(self.token()), "the next key")
            .with_fix(Fix::replace("Line it up", indent, " ".repeat(wanted)).guess())
        } else if !is_item && above_is_item && above == cursor.column() {
            self.item_without_dash(cursor.at)
        } else if column == cursor.column() {
            self.syntax_error(
                self.token(),
                "a second value follows the first",
                "To make a list, start each value with `- `.",
            )
        } else {
            let wanted = if is_item && above_is_item {
                above
            } else {
                column
            };
            let indent = self.span(cursor.line_start..cursor.at);
            self.syntax_error(
                self.token(),
                "the indentation of this line matches no list or mapping above it",
                format!("Line it up with its neighbours, which are indented by {wanted} spaces."),
            )
            .with_related(
                self.span(start..start),
                "the enclosing list or mapping starts here",
            )
            .with_fix(Fix::replace("Line it up", indent, " ".repeat(wanted as usize)).guess())
        };
        self.or_cause(error)
    }

    /// A misplaced key shows only at the next key, and moving that would take it out of its mapping.
    fn misplaced_key_above(&self) -> Option<CodeLine<'_>> {
        let (text, line_start) = (self.cursor.text, self.cursor.line_start);
        let mut below = code_lines(text, line_start);
        let own = below.next().filter(CodeLine::is_bare_key)?;
        let mut above: Vec<_> = code_lines(&text[..line_start], 0).collect();
        let inner = above.split_off(above.iter().rposition(|line| line.indent < own.indent)? + 1);
        let (outer, first) = (above.pop()?, inner.first()?);
        if first.content.starts_with('-') {
            // The key of this list has slipped out to the margin.
            let sibling = above
                .iter()
                .rfind(|line| line.indent <= own.indent && !line.content.starts_with('-'))?;
            return (outer.indent == 0 && sibling.is_bare_key()).then_some(outer);
        }
        let is_only_key = (inner[1..].iter())
            .all(|line| line.indent > first.indent || line.content.starts_with('-'));
        let has_ally = below
            .find(|line| line.indent <= own.indent)
            .is_some_and(|next| next.indent == own.indent);
        let is_usual_indent = own.indent == outer.indent + 2;
        (first.is_bare_key() && is_only_key && (has_ally || is_usual_indent)).then_some(*first)
    }

    /// The indent of the line that holds the previous token, and whether it is a list item.
    fn line_above(&self) -> (isize, bool) {
        let before = &self.cursor.text[..self.cursor.last_end];
        let line = before.rsplit(['\n', '\r']).next().unwrap_or(before);
        let content = line.trim_start_matches(' ');
        (
            (line.len() - content.len()) as isize,
            content.starts_with("- "),
        )
    }

    fn item_without_dash(&self, start: usize) -> Diagnostic {
        let line = self.line_from(start).trim_end();
        let fix = match line.as_bytes() {
            // Before a bare word, the dash may be part of the value, as in `-DNDEBUG`.
            [b'-', ..] => Fix::replace(
                "Add a space after the dash",
                self.span(start..start + 1),
                "- ",
            )
            .safe_if(
                line[1..].starts_with(['{', '[', '\'', '"'])
                    || line.contains(": ") && leading_key(&line[1..]).is_some(),
            ),
            [b'{', ..] => Fix::replace("Add the dash", self.span(start..start), "- "),
            _ => Fix::replace(
                "Indent it under the item above",
                self.span(start..start),
                "  ",
            )
            .guess(),
        };
        self.syntax_error(
            start..start + line.len(),
            "this line is in a list, and does not start with `- `",
            "Start each item with a dash and a space. Indent a line that belongs to the item above.",
        )
        .with_fix(fix)
    }

    pub(super) fn item_among_keys(&self) -> Box<Diagnostic> {
        self.unexpected(
            "a list item stands among the keys of a mapping",
            "Indent it like the other items of its list, under a key that has no other value.",
        )
    }

    /// Whether another line of the mapping that has a key at `start` begins with `key`.
    fn has_sibling(&self, start: usize, key: &str) -> bool {
        let (before, after) = self.cursor.text.split_at(start);
        let column = before.rsplit('\n').next().map_or(0, str::len);
        let is_inside = |line: &&str| {
            let content = line.trim_start();
            content.is_empty() || content.starts_with('#') || line.len() - content.len() >= column
        };
        let above = || before.rsplit('\n').skip(1);
        // The first key may share its line with a dash.
        let first = above().find(|line| !is_inside(line));
        let below = after.split('\n').skip(1).take_while(is_inside);
        (above().take_while(is_inside).chain(first).chain(below))
            .any(|line| line.get(column..).and_then(leading_key) == Some(key))
    }

    pub(super) fn key_without_colon(&self, start: usize) -> Box<Diagnostic> {
        let line = self.line_from(start).trim_end();
        let range = start..start + line.len();
        let error = if ["<<<<<<<", "=======", ">>>>>>>"]
            .iter()
            .any(|mark| line.starts_with(mark))
        {
            self.syntax_error(
                range,
                "this is the marker of a merge conflict",
                "Resolve the conflict, and remove its markers.",
            )
        } else if line.starts_with(['{', '-']) {
            self.item_without_dash(start)
        } else if let Some(colon) = line
            .find(':')
            .filter(|&at| at + 1 < line.len() && !line[at + 1..].starts_with([' ', '\t']))
        {
            let starts_value = |c: char| c.is_alphanumeric() || "'\"[{-".contains(c);
            let is_certain = line[colon + 1..].starts_with(starts_value)
                && leading_key(line).is_some_and(|key| !self.has_sibling(start, key));
            let colon = self.span(start + colon..start + colon + 1);
            self.syntax_error(
                range,
                "this key has no space after its `:`",
                "Add the space.",
            )
            .with_fix(Fix::replace("Add a space", colon, ": ").safe_if(is_certain))
        } else {
            self.syntax_error(
                range,
                "this line is among keys, and is not `key: value`",
                "Put `:` and a space after the key. Indent a line that continues the value above, and start a comment with `#`.",
            )
        };
        self.or_cause(error)
    }
}

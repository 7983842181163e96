//! Errors that can arise anywhere. A tab or a stray quote is often the true cause of another.

use std::ops::Range;

use super::Reader;
use super::cursor::Cursor;
use crate::diagnostic::{Code, Diagnostic, Edit, Fix};

impl<'a> Reader<'a> {
    pub(super) fn syntax_error(
        &self,
        range: Range<usize>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(Code::YamlSyntax, self.span(range), message, help)
    }

    /// An error at the cursor.
    pub(super) fn unexpected(
        &self,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Box<Diagnostic> {
        self.or_cause(self.syntax_error(self.token(), message, help))
    }

    /// The error, unless something near the cursor explains it better.
    pub(super) fn or_cause(&self, error: Diagnostic) -> Box<Diagnostic> {
        let cause = self
            .tab()
            .or_else(|| self.curly_quotes())
            .or_else(|| self.runaway_quote());
        Box::new(cause.or_else(|| self.odd_space()).unwrap_or(error))
    }

    /// The word or sign at the cursor. At the end of the text, the place after the last token.
    pub(super) fn token(&self) -> Range<usize> {
        let Cursor { at, last_end, .. } = self.cursor;
        let rest = self.cursor.rest();
        let Some(first) = rest.chars().next() else {
            return last_end..last_end;
        };
        let word = rest.find(|next: char| !(next.is_alphanumeric() || "_-.".contains(next)));
        at..at + word.unwrap_or(rest.len()).max(first.len_utf8())
    }

    /// The scalar that is the previous token.
    pub(super) fn scalar_before(&self) -> Option<&'a str> {
        let range = self.last_scalar.clone();
        (range.end == self.cursor.last_end && !range.is_empty()).then(|| &self.cursor.text[range])
    }

    /// From `start` to the end of its line.
    pub(super) fn line_from(&self, start: usize) -> &'a str {
        let mut cursor = Cursor {
            at: start,
            ..self.cursor
        };
        cursor.skip_to_line_end();
        cursor.since(start)
    }

    pub(super) fn no_value_starts_here(&self) -> Box<Diagnostic> {
        let (found, at) = (char::from(self.cursor.peek()), self.cursor.at);
        let (message, help) = match found {
            ',' => (
                "a comma stands where a value should be".into(),
                "Remove the comma, or put a value before it.",
            ),
            ']' | '}' => (
                format!("this `{found}` closes nothing"),
                "Remove it, or add the bracket that opens it.",
            ),
            ':' => (
                "this `:` has no key before it".into(),
                "Put a key before it on the same line, or remove it.",
            ),
            '-' if self.cursor.blank_ahead(1) => (
                "a list item cannot start here".into(),
                "Start each `- ` item on a line of its own, or write the list as `[a, b]`.",
            ),
            _ => (
                format!("a value cannot start with `{found}`"),
                "If this is text, put it in quotes.",
            ),
        };
        let fix = (found == ',')
            .then(|| Fix::replace("Remove the comma", self.span(at..at + 1), "").guess());
        self.or_cause(self.syntax_error(self.token(), message, help).with_fix(fix))
    }

    fn tab(&self) -> Option<Diagnostic> {
        let mut cursor = self.cursor;
        (cursor.peek() == b'\t').then_some(())?;
        let blanks = cursor.take_while(|byte| matches!(byte, b' ' | b'\t'));
        let span = self.span(self.cursor.at..cursor.at);
        let fix = if cursor.at_line_end() {
            Fix::replace("Remove the tab", span, "")
        } else if !cursor.starts_line() || cursor.peek() == b'#' {
            Fix::replace("Replace the tab with a space", span, " ")
        } else {
            self.indent_fix(blanks, self.line_from(cursor.at))
        };
        let help = "Use spaces: YAML allows a tab only in quotes, block text and comments.";
        Some(
            Diagnostic::new(
                Code::YamlTab,
                span,
                "a tab stands where YAML needs spaces",
                help,
            )
            .with_fix(fix),
        )
    }

    /// A tab has no fixed width, so the lines around it say what was meant.
    fn indent_fix(&self, blanks: &str, line: &str) -> Fix {
        let Cursor {
            text,
            at,
            line_start,
            last_end,
            ..
        } = self.cursor;
        let above = text[..last_end]
            .rsplit(['\n', '\r'])
            .next()
            .unwrap_or_default();
        let content = above.trim_start_matches(' ');
        let indent = above.len() - content.len();
        let is_item = line.starts_with("- ");
        // A key may belong under the line above or beside it, and an item to an outer list.
        let shape = |item: &str| (item.starts_with("- {"), item.contains(':'));
        let (width, is_certain) = match (content.ends_with(':'), content.starts_with("- ")) {
            (true, true) => (indent + 4, is_item && !line.contains(':')),
            (true, false) => (indent + 2, is_item),
            (false, true) if is_item => (indent, shape(content) == shape(line)),
            (false, true) => (indent + 2, false),
            (false, false) => (indent, false),
        };
        let indentation = self.span(line_start..at + blanks.len());
        Fix::replace("Indent with spaces", indentation, " ".repeat(width)).safe_if(is_certain)
    }

    /// Web pages indent with no-break spaces, which YAML takes for text.
    fn odd_space(&self) -> Option<Diagnostic> {
        let from = if self.scalar_before().is_some() {
            self.last_scalar.start
        } else {
            self.cursor.at
        };
        let from = from.min(self.cursor.line_start);
        let end = self.cursor.at + self.line_from(self.cursor.at).len();
        let edits: Vec<_> = self.cursor.text[from..end]
            .match_indices('\u{a0}')
            .map(|(at, space)| Edit {
                span: self.span(from + at..from + at + space.len()),
                text: " ".into(),
            })
            .collect();
        let message = "a no-break space (U+00A0) is text to YAML, not a space";
        let error = Diagnostic::new(
            Code::YamlSyntax,
            edits.first()?.span,
            message,
            "Replace it with an ordinary space.",
        );
        Some(error.with_fix(Fix {
            title: "Use ordinary spaces".into(),
            edits,
            safe: false,
        }))
    }
}

/// The word before the `:` that the text starts with, if it looks like a key. It may be in quotes.
pub(super) fn leading_key(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(['\'', '"']);
    let length = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?;
    let is_key = length > 0
        && text[length..]
            .trim_start_matches(['\'', '"'])
            .starts_with(':');
    is_key.then(|| &text[..length])
}

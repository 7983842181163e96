//! Errors that can arise anywhere. A tab or a stray quote is often the true cause of another.

use std::ops::Range;

use super::Reader;
use super::cursor::{Cursor, END};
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

    pub(super) fn unclosed_quote(&self, opener: usize) -> Box<Diagnostic> {
        Box::new(self.quote_error(opener, "this quote is never closed"))
    }

    fn quote_error(&self, opener: usize, message: &str) -> Diagnostic {
        let quote = &self.cursor.text[opener..=opener];
        let help = format!("Add the closing {quote} at the end of the value.");
        let line = self.line_from(opener);
        let value = line
            .split([',', ']', '}'])
            .next()
            .unwrap_or(line)
            .trim_end();
        let fix = match value
            .strip_suffix(['‘', '’', '“', '”', '\'', '"'])
            .filter(|rest| !rest.is_empty())
        {
            Some(rest) => opener + rest.len()..opener + value.len(),
            None => opener + value.len()..opener + value.len(),
        };
        self.syntax_error(opener..opener + 1, message, help)
            .with_fix(Fix::replace("Close the quote", self.span(fix), quote).guess())
    }

    /// A quote left open runs on to the next one, and the error shows only after that.
    fn runaway_quote(&self) -> Option<Diagnostic> {
        let scalar = self
            .scalar_before()
            .filter(|scalar| scalar.starts_with(['\'', '"']))?;
        let Range { start, end } = self.last_scalar;
        let next = self.cursor.peek();
        let touches = self.cursor.at == end && !b",:]}".contains(&next) && next != END;
        let opened_next = scalar[..scalar.len() - 1].ends_with([' ', '[', '{']);
        if !touches || (!opened_next && next == b'[') {
            return None;
        }
        if !opened_next && !scalar.contains(['\n', '\r']) {
            let error = self.syntax_error(
                end - 1..end,
                "this quote ends the text, and more follows it",
                "Inside single quotes, write a quote as ''; inside double quotes, as \\\". Between two values, put a comma.",
            );
            return Some(error.with_related(self.span(start..start + 1), "the text starts here"));
        }
        let error = self.quote_error(start, "this quote is not closed where its value ends");
        Some(error.with_related(self.span(end - 1..end), "so the text runs on to this quote"))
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
            self.indent_fix(blanks, cursor.peek() == b'-')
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
    fn indent_fix(&self, blanks: &str, is_item: bool) -> Fix {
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
        let (width, certain) = match () {
            () if content.ends_with(':') => {
                (indent + if content.starts_with("- ") { 4 } else { 2 }, true)
            }
            () if content.starts_with("- ") && !is_item => (indent + 2, false),
            () => (indent, is_item && content.starts_with("- ")),
        };
        let fix = Fix::replace(
            "Indent with spaces",
            self.span(line_start..at + blanks.len()),
            " ".repeat(width),
        );
        if certain { fix } else { fix.guess() }
    }

    /// Curly quotes do not quote, so the signs between them act as YAML.
    fn curly_quotes(&self) -> Option<Diagnostic> {
        let start = self.cursor.line_start;
        let line = self.line_from(start);
        let opener = line
            .find(['‘', '“'])
            .filter(|at| start + at <= self.cursor.at)?;
        let starts_value = line[..opener]
            .trim_end()
            .ends_with([':', '[', '{', ',', '-']);
        (starts_value && line[self.cursor.at - start..].contains(['’', '”'])).then_some(())?;
        let straighten = |(at, curly): (usize, &str)| Edit {
            span: self.span(start + at..start + at + curly.len()),
            text: if matches!(curly, "‘" | "’") {
                "'"
            } else {
                "\""
            }
            .into(),
        };
        let edits: Vec<_> = line
            .match_indices(['‘', '’', '“', '”'])
            .map(straighten)
            .collect();
        let error = self.syntax_error(
            start + opener..start + opener + '‘'.len_utf8(),
            "curly quotes are not quotes in YAML",
            "Use straight quotes, ' or \".",
        );
        Some(error.with_fix(Fix {
            title: "Use straight quotes".into(),
            safe: edits.len() == 2,
            edits,
        }))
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

//! Errors of brackets and commas.

use super::Reader;
use super::flow::Bracket;
use super::mistakes::leading_key;
use crate::diagnostic::{Diagnostic, Fix};

impl Reader<'_> {
    /// An error if what is at the cursor shows that the bracket should have been closed.
    pub(super) fn unclosed_bracket(&self, bracket: Bracket) -> Option<Box<Diagnostic>> {
        let cursor = &self.cursor;
        let wrong_closer = matches!(cursor.peek(), b']' | b'}');
        let next_item = cursor.starts_line() && cursor.at_indicator(b'-');
        (wrong_closer || next_item || cursor.at_document_edge())
            .then(|| self.or_cause(self.bracket_error(bracket, cursor.last_end)))
    }

    /// The closer belongs at `end`.
    fn bracket_error(&self, bracket: Bracket, end: usize) -> Diagnostic {
        let opener = bracket.opener..bracket.opener + 1;
        let (open, close) = (
            &self.cursor.text[opener.clone()],
            char::from(bracket.closer),
        );
        let place = if self.cursor.at == end {
            self.token()
        } else {
            end..end
        };
        self.syntax_error(
            place,
            format!("a `{open}` is still open here"),
            format!("Close it with `{close}` after its last value."),
        )
        .with_related(self.span(opener), format!("this `{open}` is never closed"))
        .with_fix(Fix::replace(format!("Add `{close}`"), self.span(end..end), close).guess())
    }

    pub(super) fn no_comma(&self, bracket: Bracket) -> Box<Diagnostic> {
        if let Some(error) = self.unclosed_bracket(bracket) {
            return error;
        }
        let end = self.cursor.last_end;
        let plain = self
            .scalar_before()
            .filter(|scalar| !scalar.starts_with(['\'', '"']));
        let error = match (self.cursor.peek(), plain) {
            _ if self.has_left(bracket) => {
                // A plain scalar takes in the next line's dash or key.
                let start = self.last_scalar.start;
                let own_end = plain.map(|_| start + self.line_from(start).trim_end().len());
                self.bracket_error(bracket, own_end.map_or(end, |own_end| own_end.min(end)))
            }
            (b':', Some(plain)) if plain.contains([' ', '\n']) => {
                let before = plain.trim_end_matches(|last: char| !last.is_whitespace()).trim_end();
                let at = self.last_scalar.start + before.len();
                self.missing_comma(at, !before.contains(' ') && self.is_new_key(bracket, at))
            }
            (sign @ (b':' | b'?' | b'[' | b'{'), Some(_)) if sign == b':' || self.cursor.at == end => self.syntax_error(
                self.token(),
                format!("inside brackets, `{}` ends a value that has no quotes", char::from(sign)),
                "If it is part of the value, put the value in quotes. After a key, put `:` and a space.",
            ),
            (b':', _) => self.syntax_error(
                self.token(),
                "this `:` follows a value, not a key",
                "Put a comma before each key, and keep a key on one line with its `:`.",
            ),
            _ if bracket.closer == b'}' && self.follows_key() => self
                .syntax_error(end..end, "this key has no `:`", "Put `:` and a space between a key and its value.")
                .with_fix(Fix::replace("Add the colon", self.span(end..end), ":").guess()),
            _ if bracket.closer == b'}' => self.missing_comma(end, self.is_new_key(bracket, self.cursor.at)),
            (next, _) => {
                let starts_item = next.is_ascii_alphanumeric() || b"'\"[{".contains(&next);
                self.missing_comma(end, starts_item && plain.is_none())
            }
        };
        self.or_cause(error)
    }

    /// Whether the cursor's line is a later one that is indented no more than the bracket's own.
    fn has_left(&self, bracket: Bracket) -> bool {
        let text = self.cursor.text;
        let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
        let opening_line = text[..bracket.opener]
            .rsplit(['\n', '\r'])
            .next()
            .unwrap_or_default();
        bracket.opener < self.cursor.line_start
            && indent(&text[self.cursor.line_start..]) <= indent(opening_line)
    }

    /// Whether the previous token is a scalar with nothing but `{` or a comma before it.
    fn follows_key(&self) -> bool {
        let before = self.cursor.text[..self.last_scalar.start].trim_end();
        self.scalar_before().is_some() && before.ends_with(['{', ','])
    }

    /// Whether a key starts after the blanks at `at`, and the braces have it nowhere else.
    fn is_new_key(&self, bracket: Bracket, at: usize) -> bool {
        let text = self.cursor.text;
        let end = text[at..]
            .find('}')
            .map_or(text.len(), |length| at + length);
        let words = text[bracket.opener..end].split([' ', ',', '{', '\n']);
        leading_key(text[at..].trim_start())
            .is_some_and(|key| words.filter(|word| leading_key(word) == Some(key)).count() <= 1)
    }

    fn missing_comma(&self, at: usize, is_certain: bool) -> Diagnostic {
        let fix = Fix::replace("Add the comma", self.span(at..at), ",");
        self.syntax_error(
            at..at,
            "a comma is missing",
            "Put a comma between the items inside brackets.",
        )
        .with_fix(fix.safe_if(is_certain))
    }
}

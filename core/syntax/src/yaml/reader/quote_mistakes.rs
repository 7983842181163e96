//! Errors of quotes: left open, closed too early, or curly.

use std::ops::Range;

use super::Reader;
use super::cursor::END;
use crate::diagnostic::{Diagnostic, Fix};
use crate::text::{CURLY_QUOTES, curly_quoted};
use crate::yaml::yaml_quote;

impl Reader<'_> {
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
        let closers = if quote == "'" {
            ['‘', '’']
        } else {
            ['“', '”']
        };
        let only_curled = value.ends_with(closers) && value.matches(CURLY_QUOTES).count() == 1;
        self.syntax_error(opener..opener + 1, message, help)
            .with_fix(Fix::replace("Close the quote", self.span(fix), quote).safe_if(only_curled))
    }

    /// A quote left open runs on to the next one, and the error shows only after that.
    pub(super) fn runaway_quote(&self) -> Option<Diagnostic> {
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

    /// Curly quotes do not quote, so the signs between them act as YAML.
    pub(super) fn curly_quotes(&self) -> Option<Diagnostic> {
        let (text, start, at) = (self.cursor.text, self.cursor.line_start, self.cursor.at);
        let starts_value = |opener: &usize| {
            let before = text[start..*opener].trim_end();
            before.is_empty() || before.ends_with([':', '[', '{', ',', '-'])
        };
        let openers = text[start..at].rmatch_indices(['‘', '“']);
        let opener = openers
            .map(|(offset, _)| start + offset)
            .find(starts_value)?;
        let (length, value) =
            curly_quoted(&text[opener..]).filter(|(length, _)| at < opener + length)?;
        let error = self.syntax_error(
            opener..opener + '‘'.len_utf8(),
            "curly quotes are not quotes in YAML",
            "Use straight quotes, ' or \".",
        );
        let quoted = self.span(opener..opener + length);
        Some(error.with_fix(Fix::replace(
            "Use straight quotes",
            quoted,
            yaml_quote(&value),
        )))
    }
}

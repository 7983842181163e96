//! Scalars in single or double quotes.

use std::borrow::Cow;

use super::Reader;
use super::build::BareValue;
use super::cursor::{END, fold};
use crate::diagnostic::Checked;
use crate::yaml::Style;

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

impl<'a> Reader<'a> {
    pub(super) fn quoted(&mut self) -> Checked<BareValue<'a>> {
        let (opener, quote) = (self.cursor.at, self.cursor.peek());
        let (style, escape) = match quote {
            b'"' => (Style::DoubleQuoted, b'\\'),
            _ => (Style::SingleQuoted, quote),
        };
        self.cursor.at += 1;
        // Text is copied only once an escape or a line break makes it differ from the source.
        let mut copied = String::new();
        let mut run_start = self.cursor.at;
        loop {
            self.cursor.skip_ordinary([quote, escape]);
            let byte = self.cursor.peek();
            if byte == END {
                return Err(self.unclosed_quote(opener));
            }
            if byte != quote && byte != escape && !self.cursor.at_line_end() {
                self.cursor.at += 1;
                continue;
            }
            let run = self.cursor.since(run_start);
            if byte == b'\'' && self.cursor.ahead(1) == b'\'' {
                copied.extend([run, "'"]);
                self.cursor.at += 2;
            } else if byte == quote {
                self.cursor.at += 1;
                let text = if copied.is_empty() {
                    Cow::Borrowed(run)
                } else {
                    Cow::Owned(copied + run)
                };
                return Ok(self.end_scalar(opener, text, style));
            } else if let Some(first) = self.cursor.take_break() {
                copied.push_str(run.trim_end_matches([' ', '\t']));
                fold(&mut copied, first, &self.blank_lines(opener)?);
            } else {
                copied.push_str(run);
                self.escape(opener, &mut copied)?;
            }
            run_start = self.cursor.at;
        }
    }

    /// Passes from the start of a line to the next text, and gives the breaks on the way.
    fn blank_lines(&mut self, opener: usize) -> Checked<String> {
        let mut breaks = String::new();
        loop {
            if self.cursor.at_marker() {
                return Err(self.unclosed_quote(opener));
            }
            self.cursor.skip_while(is_blank);
            match self.cursor.take_break() {
                Some(next) => breaks.push(next),
                None => return Ok(breaks),
            }
        }
    }

    fn escape(&mut self, opener: usize, text: &mut String) -> Checked<()> {
        let backslash = self.cursor.at;
        self.cursor.at += 1;
        if self.cursor.take_break().is_some() {
            text.push_str(&self.blank_lines(opener)?);
            return Ok(());
        }
        let Some((meaning, length)) = unescape(self.cursor.rest()) else {
            let error = self.syntax_error(
                backslash..backslash + 1,
                "this backslash starts no escape that YAML knows",
                "Between double quotes, write a backslash twice. Or use single quotes, which have no escapes.",
            );
            return Err(Box::new(error.with_related(
                self.span(opener..opener + 1),
                "the quote opens here",
            )));
        };
        text.push(meaning);
        self.cursor.at += length;
        Ok(())
    }
}

/// The character that the text after a backslash stands for, and the bytes that spell it.
fn unescape(text: &str) -> Option<(char, usize)> {
    let meaning = match text.bytes().next()? {
        b'x' => return code_point(text, 2),
        b'u' => return code_point(text, 4),
        b'U' => return code_point(text, 8),
        b'0' => '\0',
        b'a' => '\x07',
        b'b' => '\x08',
        b't' => '\t',
        b'n' => '\n',
        b'v' => '\x0b',
        b'f' => '\x0c',
        b'r' => '\r',
        b'e' => '\x1b',
        b'N' => '\u{85}',
        b'_' => '\u{a0}',
        b'L' => '\u{2028}',
        b'P' => '\u{2029}',
        same @ (b' ' | b'\t' | b'"' | b'/' | b'\\') => char::from(same),
        _ => return None,
    };
    Some((meaning, 1))
}

fn code_point(text: &str, digits: usize) -> Option<(char, usize)> {
    let hex = |digits: &str| {
        digits
            .chars()
            .try_fold(0, |sum: u32, digit| Some(sum << 4 | digit.to_digit(16)?))
    };
    let (code, length) = (hex(text.get(1..=digits)?)?, digits + 1);
    if !(0xd800..0xe000).contains(&code) {
        return Some((char::from_u32(code)?, length));
    }
    // JSON spells an emoji as two surrogates. Rust's text cannot hold one alone.
    let pair = text[length..].strip_prefix("\\u").and_then(|rest| {
        let low = hex(rest.get(..4)?)?;
        char::decode_utf16([code as u16, low as u16]).next()?.ok()
    });
    Some(pair.map_or((char::REPLACEMENT_CHARACTER, length), |both| {
        (both, length + 6)
    }))
}

//! Scalars without quotes.

use std::borrow::Cow;

use super::Reader;
use super::build::BareValue;
use super::cursor::{Cursor, END, fold, may_break};
use crate::yaml::Style;

/// Where a scalar stands, which decides what ends it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    /// Under a list or mapping at this column; -1 at the top.
    Block(isize),
    Flow,
}

impl Cursor<'_> {
    pub(super) fn at_plain(&self, context: Context) -> bool {
        match self.peek() {
            b'-' => !self.blank_ahead(1) && !self.at_marker(),
            b'.' => !self.at_marker(),
            b'?' | b':' => context != Context::Flow && !self.blank_ahead(1),
            b',' | b'[' | b']' | b'{' | b'}' | b'#' | b'&' | b'*' | b'!' | b'|' | b'>' | b'\''
            | b'"' | b'%' | b'@' | b'`' | b'\t' | END => false,
            _ => true,
        }
    }

    /// Passes one word, and tells whether there was any.
    fn skip_word(&mut self, context: Context) -> bool {
        let start = self.at;
        let in_flow = context == Context::Flow;
        let is_bracket = |byte| matches!(byte, b',' | b'[' | b']' | b'{' | b'}');
        loop {
            self.skip_while(|byte| {
                byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.' | b'/')
            });
            let ends = match self.peek() {
                b' ' | b'\t' | END => true,
                b':' => self.blank_ahead(1) || (in_flow && is_bracket(self.ahead(1))),
                b'?' => in_flow && !self.is_core(),
                byte if is_bracket(byte) => in_flow,
                byte => may_break(byte) && self.at_line_end(),
            };
            if ends {
                return self.at > start;
            }
            self.at += 1;
        }
    }

    /// Passes the scalar's words on this line, up to the end of the last.
    fn skip_words(&mut self, context: Context) {
        let mut end = self.at;
        while self.peek() != b'#' && self.skip_word(context) {
            end = self.at;
            self.skip_spaces();
        }
        self.at = end;
    }

    /// The place where the scalar goes on, with the first and the further breaks before it.
    fn continuation(mut self, context: Context) -> Option<(Self, char, String)> {
        self.skip_spaces();
        let first = self.take_break()?;
        let mut further = String::new();
        self.skip_spaces();
        while let Some(next) = self.take_break() {
            further.push(next);
            self.skip_spaces();
        }
        let outdented = matches!(context, Context::Block(parent) if self.column() <= parent);
        let goes_on =
            !outdented && !self.at_marker() && self.peek() != b'#' && { self }.skip_word(context);
        goes_on.then_some((self, first, further))
    }
}

impl<'a> Reader<'a> {
    pub(super) fn plain(&mut self, context: Context) -> BareValue<'a> {
        let cursor = &mut self.cursor;
        let start = cursor.at;
        cursor.skip_words(context);
        let mut text = Cow::Borrowed(cursor.since(start));
        while let Some((next, first, further)) = cursor.continuation(context) {
            *cursor = next;
            cursor.skip_words(context);
            fold(text.to_mut(), first, &further);
            text.to_mut().push_str(cursor.since(next.at));
        }
        self.end_scalar(start, text, Style::Plain)
    }

    pub(super) fn end_scalar(
        &mut self,
        start: usize,
        text: Cow<'a, str>,
        style: Style,
    ) -> BareValue<'a> {
        self.last_scalar = start..self.cursor.at;
        let span = self.span(start..self.cursor.at);
        self.cursor.end_token(0);
        BareValue::Scalar { text, span, style }
    }
}

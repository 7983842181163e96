//! Scalars that start with `|` or `>`.

use super::Reader;
use super::build::BareValue;
use super::cursor::{Cursor, END, fold};
use crate::diagnostic::Checked;
use crate::yaml::Style;

#[derive(Default)]
struct Header {
    /// `-` drops every final break and `+` keeps them all; otherwise one stays.
    chomping: Option<u8>,
    indent: Option<isize>,
}

impl Cursor<'_> {
    /// Passes empty lines and up to `indent` spaces of the next. Gives the breaks and the widest indent.
    fn empty_lines(&mut self, indent: isize) -> (String, isize) {
        let (mut breaks, mut widest) = (String::new(), 0);
        loop {
            while self.peek() == b' ' && self.column() < indent {
                self.at += 1;
            }
            widest = widest.max(self.column());
            match self.take_break() {
                Some(next) => breaks.push(next),
                None => return (breaks, widest),
            }
        }
    }
}

impl<'a> Reader<'a> {
    pub(super) fn block_scalar(&mut self, parent: isize) -> Checked<BareValue<'a>> {
        let (start, folded) = (self.cursor.at, self.cursor.peek() == b'>');
        let header = self.block_header()?;
        let cursor = &mut self.cursor;
        let given = header.indent.map(|more| parent.max(0) + more);
        let (mut breaks, widest) = cursor.empty_lines(given.unwrap_or(isize::MAX));
        let indent = given.unwrap_or(widest.max(parent.max(0) + 1));

        let (mut text, mut last_break, mut last_folds) = (String::new(), None, false);
        while cursor.column() == indent && cursor.peek() != END {
            let folds = folded && !matches!(cursor.peek(), b' ' | b'\t');
            match last_break {
                Some(first) if folds && last_folds => fold(&mut text, first, &breaks),
                _ => text.extend(last_break.into_iter().chain(breaks.chars())),
            }
            let line_start = cursor.at;
            cursor.skip_to_line_end();
            text.push_str(cursor.since(line_start));
            cursor.last_end = cursor.at;
            (last_break, last_folds) = (cursor.take_break(), folds);
            breaks = match last_break {
                Some(_) => cursor.empty_lines(indent).0,
                None => String::new(),
            };
        }
        if header.chomping != Some(b'-') {
            text.extend(last_break);
        }
        if header.chomping == Some(b'+') {
            text.push_str(&breaks);
        }
        cursor.skip_to_token();
        Ok(BareValue::Scalar {
            text: text.into(),
            span: self.span(start..self.cursor.last_end),
            style: Style::Block,
        })
    }

    fn block_header(&mut self) -> Checked<Header> {
        let (start, mut header) = (self.cursor.at, Header::default());
        loop {
            self.cursor.at += 1;
            match self.cursor.peek() {
                sign @ (b'+' | b'-') if header.chomping.is_none() => header.chomping = Some(sign),
                digit @ b'1'..=b'9' if header.indent.is_none() => {
                    header.indent = Some(isize::from(digit - b'0'))
                }
                _ => break,
            }
        }
        self.cursor.last_end = self.cursor.at;
        if !(self.cursor.at_separator() && self.cursor.finish_line()) {
            return Err(self.unexpected(
                format!(
                    "text follows `{}` on the same line",
                    &self.cursor.text[start..=start]
                ),
                "Start the text on the next line, or put the whole value in quotes.",
            ));
        }
        self.cursor.take_break();
        Ok(header)
    }
}

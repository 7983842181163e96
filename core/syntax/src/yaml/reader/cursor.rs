//! A position in the text, and the blanks, breaks and comments between tokens.

use crate::yaml::YamlVersion;
use crate::yaml::scan::ordinary_run;

/// PyYAML looks no further than this many characters for the `:` of a key.
const LONGEST_KEY: usize = 1024;

/// What `peek` gives past the end. A text that holds it is refused before it is read.
pub(super) const END: u8 = 0;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
    pub line_start: usize,
    /// Where the previous token ended.
    pub last_end: usize,
    pub version: YamlVersion,
}

/// Whether a byte can start a line break: LF, CR, U+0085, U+2028 or U+2029.
pub(super) const fn may_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r' | 0xc2 | 0xe2)
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str, version: YamlVersion) -> Self {
        let at = if text.starts_with('\u{feff}') { 3 } else { 0 };
        Self {
            text,
            at,
            line_start: at,
            last_end: at,
            version,
        }
    }

    pub(super) fn peek(&self) -> u8 {
        self.ahead(0)
    }

    pub(super) fn ahead(&self, count: usize) -> u8 {
        *self.text.as_bytes().get(self.at + count).unwrap_or(&END)
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.at]
    }

    /// In bytes: only ASCII can precede a token whose column matters.
    pub(super) fn column(&self) -> isize {
        (self.at - self.line_start) as isize
    }

    pub(super) fn starts_line(&self) -> bool {
        self.last_end <= self.line_start
    }

    /// The length of the line break `count` bytes ahead, or 0.
    pub(super) fn break_ahead(&self, count: usize) -> usize {
        match self.ahead(count) {
            b'\n' => 1,
            b'\r' => 1 + usize::from(self.ahead(count + 1) == b'\n'),
            0xc2 if self.ahead(count + 1) == 0x85 => 2,
            0xe2 if self.ahead(count + 1) == 0x80 && self.ahead(count + 2) & !1 == 0xa8 => 3,
            _ => 0,
        }
    }

    pub(super) fn at_line_end(&self) -> bool {
        self.peek() == END || self.break_ahead(0) > 0
    }

    pub(super) fn is_core(&self) -> bool {
        self.version == YamlVersion::Core
    }

    /// At a space or the end of a line. PyYAML does not let a tab separate tokens.
    pub(super) fn at_separator(&self) -> bool {
        self.peek() == b' ' || self.at_line_end() || (self.peek() == b'\t' && self.is_core())
    }

    pub(super) fn blank_ahead(&self, count: usize) -> bool {
        matches!(self.ahead(count), b' ' | b'\t' | END) || self.break_ahead(count) > 0
    }

    /// At a `-`, `?` or `:` that stands alone.
    pub(super) fn at_indicator(&self, indicator: u8) -> bool {
        self.peek() == indicator && self.blank_ahead(1)
    }

    /// At `---` or `...`.
    pub(super) fn at_marker(&self) -> bool {
        self.at == self.line_start
            && matches!(
                self.text.as_bytes()[self.at..],
                [b'-', b'-', b'-', ..] | [b'.', b'.', b'.', ..]
            )
            && self.blank_ahead(3)
    }

    pub(super) fn at_directive(&self) -> bool {
        self.at == self.line_start && self.peek() == b'%'
    }

    pub(super) fn at_document_edge(&self) -> bool {
        self.peek() == END || self.at_marker() || self.at_directive()
    }

    /// Whether what began at `start` is short enough, and on this line, to be a key without `?`.
    pub(super) fn can_end_key(&self, start: usize) -> bool {
        self.line_start <= start
            && (self.at - start <= LONGEST_KEY
                || self.since(start).chars().nth(LONGEST_KEY).is_none())
    }

    pub(super) fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest
            .iter()
            .position(|&byte| !wanted(byte))
            .unwrap_or(rest.len());
    }

    /// `wanted` must take all the bytes of a character or none.
    pub(super) fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        self.skip_while(wanted);
        self.since(start)
    }

    /// Stops at any of `stops`, and at any byte but printable ASCII.
    pub(super) fn skip_ordinary<const N: usize>(&mut self, stops: [u8; N]) {
        self.at += ordinary_run(&self.text.as_bytes()[self.at..], stops);
    }

    pub(super) fn skip_spaces(&mut self) {
        self.skip_while(|byte| byte == b' ');
        if self.peek() == b'\t' && self.is_core() {
            self.skip_tabs();
        }
    }

    /// In version 1.2 a tab is a blank, wherever it does not indent a token.
    #[cold]
    fn skip_tabs(&mut self) {
        let mut past = *self;
        past.skip_while(|byte| matches!(byte, b' ' | b'\t'));
        let indents = self
            .since(self.line_start)
            .bytes()
            .rev()
            .all(|byte| byte == b' ');
        if !indents || past.at_line_end() || past.peek() == b'#' {
            *self = past;
        }
    }

    pub(super) fn skip_to_line_end(&mut self) {
        loop {
            self.skip_ordinary([]);
            if self.at_line_end() {
                return;
            }
            self.at += 1;
        }
    }

    /// Passes a line break, and gives the character that it stands for in a scalar.
    pub(super) fn take_break(&mut self) -> Option<char> {
        let length = self.break_ahead(0);
        let meaning = match length {
            0 => return None,
            3 => self.rest().chars().next()?,
            _ => '\n',
        };
        self.at += length;
        self.line_start = self.at;
        Some(meaning)
    }

    /// Passes blanks and a comment, and tells whether the line ends there.
    pub(super) fn finish_line(&mut self) -> bool {
        self.skip_spaces();
        if self.peek() == b'#' {
            self.skip_to_line_end();
        }
        self.at_line_end()
    }

    pub(super) fn skip_to_token(&mut self) {
        while self.finish_line() && self.take_break().is_some() {}
    }

    /// Ends a token `length` bytes ahead, and moves to the next.
    pub(super) fn end_token(&mut self, length: usize) {
        self.at += length;
        self.last_end = self.at;
        self.at += usize::from(self.peek() == b' ');
        // Most tokens follow at once, or after one space.
        if !matches!(self.peek(), b'$'..=b'~') {
            self.skip_to_token();
        }
    }
}

/// Joins two lines of a scalar: one line feed becomes a space, and each further break stays.
pub(super) fn fold(text: &mut String, first: char, further: &str) {
    if first != '\n' {
        text.push(first);
    } else if further.is_empty() {
        text.push(' ');
    }
    text.push_str(further);
}

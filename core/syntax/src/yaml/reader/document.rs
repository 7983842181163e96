//! What surrounds the root: the allowed characters, directives, `---` and `...`.

use super::Reader;
use super::block::After;
use super::cursor::END;
use super::properties::is_name_byte;
use crate::diagnostic::{Checked, Code, Diagnostic, Fix};
use crate::yaml::Node;
use crate::yaml::scan::ordinary_run;

pub(crate) fn is_printable(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='~' | '\u{85}' | '\u{a0}'..='\u{fffd}' | '\u{10000}'..)
}

fn first_unprintable(text: &str) -> Option<(usize, char)> {
    // Most texts are all ASCII, which whole blocks can be tested for at once.
    let is_usual = |byte: &u8| matches!(byte, b' '..=b'~' | b'\n');
    let mut at = 0;
    loop {
        let blocks = text.as_bytes()[at..].chunks_exact(32);
        at += 32
            * (blocks
                .take_while(|block| block.iter().fold(true, |all, byte| all & is_usual(byte))))
            .count();
        at += ordinary_run(&text.as_bytes()[at..], []);
        let found = text[at..].chars().next()?;
        if !is_printable(found) {
            return Some((at, found));
        }
        at += found.len_utf8();
    }
}

impl Reader<'_> {
    pub(super) fn check_printable(&self) -> Checked<()> {
        let Some((at, found)) = first_unprintable(self.cursor.text) else {
            return Ok(());
        };
        let span = self.span(at..at + found.len_utf8());
        let help = match found {
            '\x1b' => "Remove it, with the rest of the terminal's colour code.",
            '\0' => "Remove it. If there are many, save the file as UTF-8.",
            _ => "Remove it.",
        };
        let message = format!(
            "YAML does not allow the control character U+{:04X}",
            found as u32
        );
        let fix = Fix::replace("Remove the character", span, "").guess();
        Err(Box::new(
            Diagnostic::new(Code::YamlSyntax, span, message, help).with_fix(fix),
        ))
    }

    pub(super) fn document(&mut self) -> Checked<Node> {
        self.cursor.skip_to_token();
        let has_directives = self.directives()?;
        if self.at_marker(b'-') {
            self.cursor.end_token(3);
        } else if has_directives || self.at_marker(b'.') {
            return Err(self.unexpected(
                "the document has not started",
                "Put a line with `---` before this one.",
            ));
        }
        let (start, column) = (self.cursor.at, self.cursor.column());
        let root = self.block_value(-1, After::DocumentStart)?;
        let ended = self.at_marker(b'.');
        while self.at_marker(b'.') {
            self.cursor.end_token(3);
        }
        match self.cursor.peek() {
            END => root.into_value(),
            byte if byte != b'\t' && (ended || self.at_marker(b'-')) => {
                Err(Box::new(Diagnostic::new(
                    Code::YamlSecondDocument,
                    self.span(self.token()),
                    "a second document starts here, and CI reads only files with one",
                    "Remove the `---` or `...` line, or all that follows it.",
                )))
            }
            _ if self.cursor.at_directive() => Err(self.no_value_starts_here()),
            _ if self.cursor.starts_line() => Err(self.misaligned(start, column)),
            _ => Err(self.text_after_value()),
        }
    }

    fn at_marker(&self, mark: u8) -> bool {
        self.cursor.peek() == mark && self.cursor.at_marker()
    }

    /// Tells whether there were any.
    fn directives(&mut self) -> Checked<bool> {
        let (any, mut versions) = (self.cursor.at_directive(), 0);
        while self.cursor.at_directive() {
            let start = self.cursor.at;
            self.cursor.at += 1;
            let name = self.cursor.take_while(is_name_byte);
            versions += usize::from(name == "YAML");
            if versions > 1 || self.directive(name).is_none() || !self.cursor.finish_line() {
                return Err(Box::new(self.syntax_error(
                    start..start + 1 + name.len(),
                    "`%` starts a YAML directive, and this one is malformed or repeated",
                    "Remove the line: a matrix needs no directive.",
                )));
            }
            self.cursor.end_token(0);
        }
        Ok(any)
    }

    fn directive(&mut self, name: &str) -> Option<()> {
        (!name.is_empty() && self.cursor.at_separator()).then_some(())?;
        self.cursor.skip_spaces();
        match name {
            "YAML" => {
                let version = self
                    .cursor
                    .take_while(|byte| byte.is_ascii_digit() || byte == b'.');
                let minor = version.trim_start_matches('0').strip_prefix("1.")?;
                (!minor.is_empty() && !minor.contains('.')).then_some(())?;
            }
            "TAG" => {
                let handle = (self.cursor.peek() == b'!').then(|| self.tag_handle())?;
                (self.cursor.peek() == b' ').then(|| self.cursor.skip_spaces())?;
                let prefix = self.uri()?;
                self.tag_handles
                    .insert(handle, prefix)
                    .is_none()
                    .then_some(())?;
            }
            _ => self.cursor.skip_to_line_end(),
        }
        self.cursor.at_separator().then_some(())
    }
}

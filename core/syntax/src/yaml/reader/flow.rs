//! Lists in `[...]` and mappings in `{...}`. Indentation means nothing inside them.

use super::Reader;
use super::build::{BareValue, BuiltNode};
use super::plain::Context;
use crate::diagnostic::Checked;
use crate::yaml::Style;

#[derive(Clone, Copy)]
pub(super) struct Bracket {
    pub opener: usize,
    pub closer: u8,
}

impl<'a> Reader<'a> {
    pub(super) fn flow_list(&mut self) -> Checked<BareValue<'a>> {
        let mut list = self.open_list()?;
        let bracket = self.open_bracket(b']');
        while self.cursor.peek() != b']' {
            let start = self.cursor.at;
            let (mut item, is_key) = self.flow_key(bracket)?;
            if is_key {
                let mut mapping = self.open_mapping()?;
                let value = self.value_of_key(bracket)?;
                self.push_pair(&mut mapping, item, value)?;
                let pair = self.close_mapping(mapping, start, Style::Flow)?;
                item = self.build(Default::default(), pair)?;
            }
            self.push_item(&mut list, item)?;
            self.comma(bracket)?;
        }
        self.cursor.end_token(1);
        self.close_list(list, bracket.opener, Style::Flow)
    }

    pub(super) fn flow_mapping(&mut self) -> Checked<BareValue<'a>> {
        let mut mapping = self.open_mapping()?;
        let bracket = self.open_bracket(b'}');
        while self.cursor.peek() != b'}' {
            let (key, has_value) = self.flow_key(bracket)?;
            let value = if has_value {
                self.value_of_key(bracket)?
            } else {
                self.blank_item()?
            };
            self.comma(bracket)?;
            self.push_pair(&mut mapping, key, value)?;
        }
        self.cursor.end_token(1);
        self.close_mapping(mapping, bracket.opener, Style::Flow)
    }

    fn open_bracket(&mut self, closer: u8) -> Bracket {
        let opener = self.cursor.at;
        self.cursor.end_token(1);
        Bracket { opener, closer }
    }

    /// The first value after a bracket or comma, and whether `?` or `:` makes it a key.
    fn flow_key(&mut self, bracket: Bracket) -> Checked<(BuiltNode, bool)> {
        if self.cursor.peek() == b'?' {
            self.cursor.end_token(1);
            let key = match self.cursor.peek() {
                b':' => self.blank_item()?,
                _ => self.optional_flow_value(bracket)?,
            };
            return Ok((key, true));
        }
        let start = self.cursor.at;
        let item = self.flow_value(bracket)?;
        Ok((
            item,
            self.cursor.peek() == b':' && self.cursor.can_end_key(start),
        ))
    }

    fn value_of_key(&mut self, bracket: Bracket) -> Checked<BuiltNode> {
        if self.cursor.peek() != b':' {
            return self.blank_item();
        }
        self.cursor.end_token(1);
        self.optional_flow_value(bracket)
    }

    fn optional_flow_value(&mut self, bracket: Bracket) -> Checked<BuiltNode> {
        if [b',', bracket.closer].contains(&self.cursor.peek()) {
            self.blank_item()
        } else {
            self.flow_value(bracket)
        }
    }

    fn flow_value(&mut self, bracket: Bracket) -> Checked<BuiltNode> {
        let properties = match self.cursor.peek() {
            b'&' | b'!' => self.properties(Context::Flow)?,
            _ => Default::default(),
        };
        let start = self.cursor.at;
        match self.content(Context::Flow, &properties) {
            Ok(content) => self.build(properties, content),
            Err(error) if self.cursor.at == start => {
                Err(self.unclosed_bracket(bracket).unwrap_or(error))
            }
            Err(error) => Err(error),
        }
    }

    fn comma(&mut self, bracket: Bracket) -> Checked<()> {
        match self.cursor.peek() {
            b',' => self.cursor.end_token(1),
            byte if byte == bracket.closer => {}
            _ => return Err(self.no_comma(bracket)),
        }
        Ok(())
    }
}

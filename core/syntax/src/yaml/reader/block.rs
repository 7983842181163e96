//! Lists and mappings that are laid out by indentation.

use super::Reader;
use super::build::{BareValue, BuiltNode};
use super::mapping::MappingBuilder;
use super::plain::Context;
use super::properties::Properties;
use crate::diagnostic::Checked;
use crate::yaml::Style;

/// What a value follows, which decides where a list or mapping may start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum After {
    DocumentStart,
    Dash,
    /// `key:`
    Key,
    /// The `?` or `:` of a pair in the long form.
    Indicator,
}

impl<'a> Reader<'a> {
    /// The value under a list or mapping at column `parent`.
    pub(super) fn block_value(&mut self, parent: isize, after: After) -> Checked<BuiltNode> {
        // Properties on lines of their own. Those before a key on its line belong to the key.
        let mut outer = Properties::default();
        loop {
            if self.value_is_absent(parent, after) {
                return self.build(outer, self.blank());
            }
            let (start, column) = (self.cursor.at, self.cursor.column());
            let may_open =
                self.cursor.starts_line() || matches!(after, After::Dash | After::Indicator);
            if may_open && self.cursor.at_indicator(b'-') {
                let list = self.block_list(column)?;
                return self.build(outer, list);
            }
            if may_open && self.cursor.at_indicator(b'?') {
                let mapping = self.block_mapping(start, column, None)?;
                return self.build(outer, mapping);
            }
            let own = self.properties(Context::Block(parent))?;
            if !own.is_empty() && self.cursor.starts_line() {
                outer = self.join(outer, own)?;
                continue;
            }
            let content = self.content(Context::Block(parent), &own)?;
            if may_open && self.at_colon_of(start) {
                let key = self.build(own, content)?;
                let mapping = self.block_mapping(start, column, Some(key))?;
                return self.build(outer, mapping);
            }
            return self.build(self.join(outer, own)?, content);
        }
    }

    fn value_is_absent(&self, parent: isize, after: After) -> bool {
        let cursor = &self.cursor;
        if cursor.at_document_edge() {
            return true;
        }
        if !cursor.starts_line() || cursor.column() > parent {
            return false;
        }
        // A mapping's list needs no indent, and PyYAML asks none of a `|` or `>`.
        let needs_no_indent = matches!(cursor.peek(), b'|' | b'>')
            || (after != After::Dash && cursor.at_indicator(b'-'));
        cursor.column() < parent || !needs_no_indent
    }

    fn at_colon_of(&self, key_start: usize) -> bool {
        self.cursor.at_indicator(b':') && self.cursor.can_end_key(key_start)
    }

    /// Whether the collection that began at `start` has another line at its column.
    fn block_continues(&self, start: usize, column: isize) -> Checked<bool> {
        if self.cursor.at_document_edge() {
            Ok(false)
        } else if !self.cursor.starts_line() {
            Err(self.text_after_value())
        } else if self.cursor.column() > column {
            Err(self.misaligned(start, column))
        } else {
            Ok(self.cursor.column() == column)
        }
    }

    fn block_list(&mut self, column: isize) -> Checked<BareValue<'a>> {
        let start = self.cursor.at;
        let mut list = self.open_list()?;
        loop {
            self.cursor.end_token(1);
            let item = self.block_value(column, After::Dash)?;
            self.push_item(&mut list, item)?;
            if !(self.block_continues(start, column)? && self.cursor.at_indicator(b'-')) {
                return self.close_list(list, start, Style::Block);
            }
        }
    }

    fn block_mapping(
        &mut self,
        start: usize,
        column: isize,
        mut first_key: Option<BuiltNode>,
    ) -> Checked<BareValue<'a>> {
        let mut mapping = self.open_mapping()?;
        loop {
            if first_key.is_none() && self.cursor.at_indicator(b'?') {
                self.long_pair(&mut mapping, column)?;
            } else {
                let key = match first_key.take() {
                    Some(key) => key,
                    None => self.block_key(column)?,
                };
                self.cursor.end_token(1);
                let value = self.block_value(column, After::Key)?;
                self.push_pair(&mut mapping, key, value)?;
            }
            if !self.block_continues(start, column)? {
                return self.close_mapping(mapping, start, Style::Block);
            }
        }
    }

    /// A key after a mapping's first, up to its colon.
    fn block_key(&mut self, column: isize) -> Checked<BuiltNode> {
        let start = self.cursor.at;
        if self.cursor.at_indicator(b'-') {
            return Err(self.item_among_keys());
        }
        let properties = self.properties(Context::Block(column))?;
        let content = self.content(Context::Block(column), &properties)?;
        if !self.at_colon_of(start) {
            return Err(self.key_without_colon(start));
        }
        self.build(properties, content)
    }

    /// `? key`, and perhaps `: value` below it.
    fn long_pair(&mut self, mapping: &mut MappingBuilder, column: isize) -> Checked<()> {
        self.cursor.end_token(1);
        let key = self.block_value(column, After::Indicator)?;
        let aligned = self.cursor.starts_line() && self.cursor.column() == column;
        let value = if aligned && self.cursor.at_indicator(b':') {
            self.cursor.end_token(1);
            self.block_value(column, After::Indicator)?
        } else {
            self.blank_item()?
        };
        self.push_pair(mapping, key, value)
    }

    /// Any value but an indented list or mapping.
    pub(super) fn content(
        &mut self,
        context: Context,
        properties: &Properties,
    ) -> Checked<BareValue<'a>> {
        match (self.cursor.peek(), context) {
            (b'\'' | b'"', _) => self.quoted(),
            (b'[', _) => self.flow_list(),
            (b'{', _) => self.flow_mapping(),
            (b'*', _) => self.alias(),
            (b'|' | b'>', Context::Block(parent)) => self.block_scalar(parent),
            _ if self.cursor.at_plain(context) => Ok(self.plain(context)),
            _ if !properties.is_empty() => Ok(self.blank()),
            _ => Err(self.no_value_starts_here()),
        }
    }
}

//! Anchors and tags before a value, and the aliases that use anchors.

use super::Reader;
use super::build::{BareValue, BuiltNode, NodeUse, Size};
use super::plain::Context;
use super::tags::YamlTag;
use crate::diagnostic::{Checked, Code, Diagnostic};
use crate::text::Span;
use crate::yaml::{Node, Style, Value};

pub(super) const RECURSIVE: &str = "a recursive alias";

#[derive(Default)]
pub(super) struct Properties<'a> {
    pub anchor: Option<(&'a str, Span)>,
    pub tag: Option<(YamlTag, Span)>,
}

impl Properties<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.anchor.is_none() && self.tag.is_none()
    }
}

pub(super) struct Anchor {
    span: Span,
    target: AnchorState,
}

enum AnchorState {
    /// Still being read, since the document had this size and depth.
    Open(Size, usize),
    Complete(BuiltNode, Size),
}

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')
}

impl<'a> Reader<'a> {
    /// Outside brackets, only those on the cursor's line.
    pub(super) fn properties(&mut self, context: Context) -> Checked<Properties<'a>> {
        let mut all = Properties::default();
        loop {
            let mut one = Properties::default();
            match self.cursor.peek() {
                b'&' => one.anchor = Some(self.anchor()?),
                b'!' => one.tag = Some(self.tag()?),
                _ => return Ok(all),
            }
            all = self.join(all, one)?;
            if context != Context::Flow && self.cursor.starts_line() {
                return Ok(all);
            }
        }
    }

    pub(super) fn join(
        &self,
        first: Properties<'a>,
        second: Properties<'a>,
    ) -> Checked<Properties<'a>> {
        let (span, what) = match (first.anchor.and(second.anchor), first.tag.and(second.tag)) {
            (Some((_, span)), _) => (span, "anchors"),
            (_, Some((_, span))) => (span, "tags"),
            _ => {
                return Ok(Properties {
                    anchor: first.anchor.or(second.anchor),
                    tag: first.tag.or(second.tag),
                });
            }
        };
        let message = format!("one value has two {what}");
        Err(Box::new(Diagnostic::new(
            Code::YamlSyntax,
            span,
            message,
            "Remove one of them.",
        )))
    }

    fn anchor(&mut self) -> Checked<(&'a str, Span)> {
        let (name, span) = self.name("an anchor")?;
        let target = AnchorState::Open(self.size, self.depth);
        match self.anchors.insert(name, Anchor { span, target }) {
            None => Ok((name, span)),
            Some(_) if self.cursor.is_core() => Ok((name, span)),
            Some(earlier) => Err(Box::new(
                Diagnostic::new(
                    Code::YamlAlias,
                    span,
                    format!("the anchor `&{name}` is defined twice"),
                    format!("Rename one of them, or write `*{name}` to reuse the first value."),
                )
                .with_related(earlier.span, "first defined here"),
            )),
        }
    }

    pub(super) fn complete_anchor(&mut self, name: &str, item: &BuiltNode) {
        if let Some(anchor) = self.anchors.get_mut(name)
            && let AnchorState::Open(before, _) = anchor.target
        {
            anchor.target = AnchorState::Complete(item.clone(), self.size.since(before));
        }
    }

    pub(super) fn alias(&mut self) -> Checked<BareValue<'a>> {
        let (name, span) = self.name("an alias")?;
        let style = Style::Alias;
        let (mut item, size) = match self.anchors.get(name).map(|anchor| &anchor.target) {
            Some(AnchorState::Complete(item, size)) => (item.clone(), *size),
            Some(&AnchorState::Open(_, depth)) => {
                let node = Node {
                    value: Value::Opaque(RECURSIVE),
                    span,
                    style,
                };
                let role = if depth + 1 == self.depth {
                    NodeUse::Parent
                } else {
                    NodeUse::Value
                };
                (
                    BuiltNode {
                        node,
                        role,
                        height: 0,
                    },
                    Size::of_text(""),
                )
            }
            None => {
                return Err(Box::new(Diagnostic::new(
                    Code::YamlAlias,
                    span,
                    format!("the alias `*{name}` has no anchor above it"),
                    format!(
                        "Put `&{name}` before an earlier value, or write the value out. If this is text, put it in quotes."
                    ),
                )));
            }
        };
        (item.node.span, item.node.style) = (span, style);
        self.grow(size, span)?;
        Ok(BareValue::Built(item))
    }

    /// The name after `&` or `*`.
    fn name(&mut self, what: &str) -> Checked<(&'a str, Span)> {
        let start = self.cursor.at;
        self.cursor.at += 1;
        let name = self.cursor.take_while(is_name_byte);
        let ends_well = self.cursor.blank_ahead(0) || b"?:,]}%@`".contains(&self.cursor.peek());
        if name.is_empty() || !ends_well {
            return Err(Box::new(self.syntax_error(
                start..self.cursor.at,
                format!(
                    "`{}` starts {what}, whose name can hold only letters, digits, `-` and `_`",
                    &self.cursor.text[start..=start]
                ),
                "If this is text, put it in quotes.",
            )));
        }
        let span = self.span(start..self.cursor.at);
        self.cursor.end_token(0);
        Ok((name, span))
    }
}

//! Makes nodes of what was read, and keeps the tree within the limits.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::Reader;
use super::properties::Properties;
use super::tags::YamlTag;
use crate::diagnostic::{Checked, Code, Diagnostic, Fix};
use crate::limits::{EXPANDED_BYTES, EXPANDED_VALUES, NESTING};
use crate::text::Span;
use crate::yaml::typing::{Type, core_value};
use crate::yaml::{Node, Style, Value, yaml_quote};

/// A value before its anchor and tag apply.
pub(super) enum BareValue<'a> {
    Scalar {
        text: Cow<'a, str>,
        span: Span,
        style: Style,
    },
    Built(BuiltNode),
}

#[derive(Clone)]
pub(super) struct BuiltNode {
    pub node: Node,
    pub role: NodeUse,
    /// Collections inside one another, from this one down.
    pub height: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeUse {
    Value,
    /// `<<`, which can only be a key.
    Merge,
    /// `=`, which can only be a key.
    Equals,
    /// An alias of the collection that holds it.
    Parent,
    /// A collection with a tag that does not fit. `<<` ignores tags, so only it can take this.
    Misfit(YamlTag, Span),
}

impl BuiltNode {
    pub(super) fn into_value(self) -> Checked<Node> {
        match self.role {
            NodeUse::Value | NodeUse::Parent => return Ok(self.node),
            NodeUse::Misfit(tag, span) => return Err(tag.misfit(span)),
            NodeUse::Merge | NodeUse::Equals => {}
        }
        let text = self.node.value.to_text();
        let message = format!("`{text}` is reserved in YAML, and cannot be a value");
        Err(needs_quotes(
            &text,
            self.node.span,
            self.node.style,
            message,
        ))
    }
}

fn needs_quotes(text: &str, span: Span, style: Style, message: String) -> Box<Diagnostic> {
    let fix =
        (style == Style::Plain).then(|| Fix::replace("Put it in quotes", span, yaml_quote(text)));
    Box::new(
        Diagnostic::new(
            Code::YamlSyntax,
            span,
            message,
            "If this is text, put it in quotes.",
        )
        .with_fix(fix),
    )
}

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    values: usize,
    bytes: usize,
}

impl Size {
    pub(super) fn of_text(text: &str) -> Self {
        Self {
            values: 1,
            bytes: text.len(),
        }
    }

    pub(super) fn since(self, before: Self) -> Self {
        Self {
            values: self.values - before.values,
            bytes: self.bytes - before.bytes,
        }
    }
}

/// Recent texts. A matrix repeats a few hundred words, and sharing one is cheaper than a copy.
pub(super) struct TextCache(Vec<Option<Rc<str>>>);

impl TextCache {
    /// `bytes` is the length of the whole text.
    pub(super) fn new(bytes: usize) -> Self {
        Self(vec![None; (bytes / 32).next_power_of_two().clamp(16, 1024)])
    }

    fn share(&mut self, text: &str) -> Rc<str> {
        let place = FxBuildHasher.hash_one(text) as usize & (self.0.len() - 1);
        match &mut self.0[place] {
            Some(known) if **known == *text => known.clone(),
            slot => slot.insert(text.into()).clone(),
        }
    }
}

pub(super) struct ListBuilder {
    first: usize,
    role: NodeUse,
    height: u32,
}

impl<'a> Reader<'a> {
    pub(super) fn blank(&self) -> BareValue<'a> {
        let end = self.cursor.last_end;
        BareValue::Scalar {
            text: Cow::Borrowed(""),
            span: self.span(end..end),
            style: Style::Plain,
        }
    }

    pub(super) fn blank_item(&mut self) -> Checked<BuiltNode> {
        self.build(Properties::default(), self.blank())
    }

    pub(super) fn build(
        &mut self,
        properties: Properties,
        content: BareValue,
    ) -> Checked<BuiltNode> {
        let item = match content {
            BareValue::Scalar { text, span, style } => {
                self.scalar(&text, span, style, properties.tag)?
            }
            BareValue::Built(item) if properties.is_empty() => item,
            BareValue::Built(item) if item.node.style == Style::Alias => {
                let message = "an alias cannot have an anchor or a tag";
                let help = "Remove what stands before the `*`.";
                return Err(Box::new(Diagnostic::new(
                    Code::YamlAlias,
                    item.node.span,
                    message,
                    help,
                )));
            }
            BareValue::Built(mut item) => {
                if let Some((tag, span)) = properties.tag {
                    self.has_tagged_collection = true;
                    match tag.apply(&item.node.value) {
                        Some(value) => item.node.value = value,
                        None => item.role = NodeUse::Misfit(tag, span),
                    }
                }
                item
            }
        };
        if let Some((name, _)) = properties.anchor {
            self.complete_anchor(name, &item);
        }
        Ok(item)
    }

    fn scalar(
        &mut self,
        text: &str,
        span: Span,
        style: Style,
        tag: Option<(YamlTag, Span)>,
    ) -> Checked<BuiltNode> {
        self.grow(Size::of_text(text), span)?;
        let is_untyped = style == Style::Plain && tag.is_none();
        let core = (is_untyped && self.cursor.is_core()).then(|| core_value(text));
        let kind = match tag {
            _ if self.cursor.is_core() && matches!(tag, None | Some((YamlTag::Bare, _))) => {
                Type::Text
            }
            None if style != Style::Plain => Type::Text,
            None | Some((YamlTag::Bare, _)) => Type::of(text),
            Some((YamlTag::Scalar(kind), _)) => kind,
            Some((tag, tag_span)) => return Err(tag.misfit(tag_span)),
        };
        let value = match kind {
            Type::Text => core
                .flatten()
                .unwrap_or_else(|| Value::Text(self.texts.share(text))),
            _ => kind.parse(text).ok_or_else(|| match tag {
                Some((tag, tag_span)) => tag.misfit(tag_span),
                None => {
                    let looks = if kind == Type::Date {
                        "a date"
                    } else {
                        "a number"
                    };
                    needs_quotes(
                        text,
                        span,
                        style,
                        format!("this looks like {looks}, but is not one that CI can read"),
                    )
                }
            })?,
        };
        let role = match kind {
            Type::Merge => NodeUse::Merge,
            Type::Equals => NodeUse::Equals,
            _ => NodeUse::Value,
        };
        Ok(BuiltNode {
            node: Node { value, span, style },
            role,
            height: 0,
        })
    }

    pub(super) fn open_list(&mut self) -> Checked<ListBuilder> {
        self.descend()?;
        Ok(ListBuilder {
            first: self.items.len(),
            role: NodeUse::Value,
            height: 0,
        })
    }

    pub(super) fn push_item(&mut self, list: &mut ListBuilder, item: BuiltNode) -> Checked<()> {
        list.height = list.height.max(item.height);
        if let NodeUse::Misfit(..) = item.role {
            list.role = item.role;
            self.items.push(item.node);
        } else {
            self.items.push(item.into_value()?);
        }
        Ok(())
    }

    pub(super) fn close_list(
        &mut self,
        list: ListBuilder,
        start: usize,
        style: Style,
    ) -> Checked<BareValue<'a>> {
        let value = Value::List(self.items.drain(list.first..).collect());
        let item = self.ascend(value, list.height, start, style)?;
        Ok(BareValue::Built(BuiltNode {
            role: list.role,
            ..item
        }))
    }

    pub(super) fn descend(&mut self) -> Checked<()> {
        self.depth += 1;
        if self.depth > NESTING {
            return Err(too_deep(self.span(self.token())));
        }
        Ok(())
    }

    /// Ends the collection that began at `start`, whose tallest member has the height `inner`.
    pub(super) fn ascend(
        &mut self,
        value: Value,
        inner: u32,
        start: usize,
        style: Style,
    ) -> Checked<BuiltNode> {
        self.depth -= 1;
        let span = self.span(start..self.cursor.last_end);
        if inner as usize >= NESTING {
            return Err(too_deep(span.at_start()));
        }
        self.grow(Size::of_text(""), span.at_start())?;
        Ok(BuiltNode {
            node: Node { value, span, style },
            role: NodeUse::Value,
            height: inner + 1,
        })
    }

    pub(super) fn grow(&mut self, more: Size, span: Span) -> Checked<()> {
        self.size.values += more.values;
        self.size.bytes += more.bytes;
        if self.size.values > EXPANDED_VALUES || self.size.bytes > EXPANDED_BYTES {
            return Err(too_large(self.size, span));
        }
        Ok(())
    }
}

#[cold]
fn too_large(size: Size, span: Span) -> Box<Diagnostic> {
    let limit = if size.values > EXPANDED_VALUES {
        format!("{} million values", EXPANDED_VALUES / 1_000_000)
    } else {
        format!("{} MB of text", EXPANDED_BYTES >> 20)
    };
    Box::new(Diagnostic::new(
        Code::LimitExceeded,
        span,
        format!("with every alias written out, the file is over the limit of {limit}"),
        "Use fewer values, or fewer aliases of values that hold aliases.",
    ))
}

#[cold]
fn too_deep(span: Span) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(
        Code::LimitExceeded,
        span,
        format!("lists and mappings are nested past the limit of {NESTING} levels"),
        "Close the brackets that are still open, or flatten the value.",
    ))
}

//! The tree that the reader builds. Cloning a node copies a pointer, and an alias shares its target.

use std::borrow::Cow;
use std::rc::Rc;

use crate::text::Span;

#[derive(Clone, Debug)]
pub struct Document {
    /// Null for an empty text.
    pub root: Node,
    pub repeated_keys: Vec<RepeatedKey>,
    /// No part of it depends on another: it has no anchor, `%TAG`, tagged collection or repeated key.
    pub is_literal: bool,
}

/// A key written twice in one mapping. Keys that `<<` brings in do not count.
#[derive(Clone, Debug)]
pub struct RepeatedKey {
    pub earlier: Pair,
    pub later: Pair,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    /// With quotes and brackets, without anchor, tag or trailing comment. A value left blank has an
    /// empty span just after its `:` or `-`.
    pub span: Span,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    SingleQuoted,
    DoubleQuoted,
    /// An indented list or mapping, or a `|` or `>` scalar.
    Block,
    /// `[...]` or `{...}`.
    Flow,
    /// `*name`: the span is the alias's own, while items keep theirs at the anchor.
    Alias,
}

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i64),
    /// An integer past 64 bits, in decimal.
    BigInt(Rc<str>),
    Float(f64),
    Text(Rc<str>),
    List(Rc<[Node]>),
    Map(Rc<Mapping>),
    /// An unquoted `2026-08-22`, which CI can print but not write as JSON.
    Date(Rc<str>),
    /// What else CI can read but not write as JSON, by its kind: "a set", "a recursive alias".
    Opaque(&'static str),
}

#[derive(Clone, Debug)]
pub struct Pair {
    pub key: Node,
    pub value: Node,
}

/// Distinct keys in CI's order, with `<<` merged. A repeated key keeps its first place and holds
/// its last pair.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    pub pairs: Vec<Pair>,
}

impl Mapping {
    pub fn pair(&self, key: &str) -> Option<&Pair> {
        self.pairs
            .iter()
            .find(|pair| pair.key.as_text() == Some(key))
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.pair(key).map(|pair| &pair.value)
    }
}

impl Node {
    pub fn as_text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_int(&self) -> Option<i64> {
        match self.value {
            Value::Int(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&[Node]> {
        match &self.value {
            Value::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_map(&self) -> Option<&Mapping> {
        match &self.value {
            Value::Map(mapping) => Some(mapping),
            _ => None,
        }
    }

    /// The value under `key`, if this is a mapping that has it.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.as_map()?.get(key)
    }

    /// The pairs of a mapping; none for anything else.
    pub fn pairs(&self) -> &[Pair] {
        self.as_map().map_or(&[], |mapping| &mapping.pairs)
    }

    /// The items of a list, or this one value.
    pub fn items(&self) -> &[Node] {
        self.as_list().unwrap_or(std::slice::from_ref(self))
    }

    /// What Python finds by looping over it: items, keys, or the characters of a short text.
    pub fn members(&self) -> Option<Cow<'_, [Node]>> {
        const SHORT: usize = 64;
        let character = |character: char| Node {
            value: Value::Text(character.to_string().into()),
            ..self.clone()
        };
        Some(match &self.value {
            Value::List(items) => Cow::Borrowed(items),
            Value::Map(mapping) => mapping.pairs.iter().map(|pair| pair.key.clone()).collect(),
            Value::Text(text) if text.len() <= SHORT => text.chars().map(character).collect(),
            _ => return None,
        })
    }

    /// Visits each value under this one, through lists at any depth.
    pub fn for_each_leaf(&self, visit: &mut dyn FnMut(&Node)) {
        match self.as_list() {
            Some(items) => items.iter().for_each(|item| item.for_each_leaf(visit)),
            None => visit(self),
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }
}

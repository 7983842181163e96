//! Mappings as Python's dictionaries hold them: `<<` merged, and one pair for each key.

use rustc_hash::FxHashMap;

use super::Reader;
use super::build::{BareValue, BuiltNode, NodeUse};
use super::properties::RECURSIVE;
use super::tags::SET;
use crate::diagnostic::{Checked, Code, Diagnostic};
use crate::limits::ERRORS;
use crate::yaml::python::Key;
use crate::yaml::{Mapping, Node, Pair, RepeatedKey, Style, Value};

/// Up to this many keys, comparing each is quicker than hashing.
const FEW_KEYS: usize = 16;

#[derive(Default)]
pub(super) struct MappingBuilder {
    own: Pairs,
    merged: Pairs,
    /// It merges a mapping that it is inside, and so holds itself.
    recursive: bool,
    height: u32,
}

#[derive(Default)]
struct Pairs {
    pairs: Vec<Pair>,
    /// Filled once there are more than a few.
    index: FxHashMap<Key, usize>,
}

impl Pairs {
    /// Gives the pair that this one replaces, and its place.
    fn insert(&mut self, mut pair: Pair) -> Option<(Pair, usize)> {
        let Some(place) = self.find(&pair.key) else {
            self.pairs.push(pair);
            return None;
        };
        // Of equal keys such as `1` and `true`, a dictionary keeps the first.
        pair.key.value = self.pairs[place].key.value.clone();
        Some((std::mem::replace(&mut self.pairs[place], pair), place))
    }

    fn find(&mut self, key: &Node) -> Option<usize> {
        if self.pairs.len() <= FEW_KEYS {
            return self
                .pairs
                .iter()
                .position(|pair| pair.key.value.is_same_key(&key.value));
        }
        for place in self.index.len()..self.pairs.len() {
            self.index
                .insert(Key::of(&self.pairs[place].key.value, place), place);
        }
        self.index
            .get(&Key::of(&key.value, self.pairs.len()))
            .copied()
    }
}

impl MappingBuilder {
    fn merge(&mut self, sources: &Node) -> Checked<()> {
        // Of the mappings in a list, the first wins.
        for source in sources.items().iter().rev() {
            match &source.value {
                Value::Map(mapping) => {
                    for pair in &mapping.pairs {
                        self.merged.insert(pair.clone());
                    }
                }
                Value::Opaque(RECURSIVE) => self.recursive = true,
                other => {
                    return Err(Box::new(Diagnostic::new(
                        Code::YamlAlias,
                        if sources.style == Style::Alias {
                            sources.span
                        } else {
                            source.span
                        },
                        format!("`<<` merges mappings, and this is {}", other.kind()),
                        "Give it the alias of a mapping, as in `<<: *defaults`, or a list of them.",
                    )));
                }
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Value {
        if self.recursive {
            return Value::Opaque(RECURSIVE);
        }
        let mut pairs = self.own.pairs;
        if !self.merged.pairs.is_empty() {
            for pair in pairs {
                self.merged.insert(pair);
            }
            pairs = self.merged.pairs;
        }
        // A vector starts with room for four, which a file of tiny mappings cannot afford.
        if pairs.len() < 2 {
            pairs.shrink_to_fit();
        }
        Value::Map(Mapping { pairs }.into())
    }
}

impl<'a> Reader<'a> {
    pub(super) fn open_mapping(&mut self) -> Checked<MappingBuilder> {
        self.descend()?;
        Ok(MappingBuilder::default())
    }

    pub(super) fn push_pair(
        &mut self,
        mapping: &mut MappingBuilder,
        key: BuiltNode,
        value: BuiltNode,
    ) -> Checked<()> {
        mapping.height = mapping.height.max(value.height);
        match (key.role, value.role) {
            (NodeUse::Merge, NodeUse::Parent) => return Ok(()),
            (NodeUse::Merge, _) => return mapping.merge(&value.node),
            _ => {}
        }
        let key = key.node;
        if matches!(
            key.value,
            Value::List(_) | Value::Map(_) | Value::Opaque(SET | RECURSIVE)
        ) {
            return Err(Box::new(Diagnostic::new(
                Code::YamlSyntax,
                key.span,
                format!("{} cannot be a key", key.value.kind()),
                "Look for doubled braces, a missing key before it, or a stray `:` after it. If this is text, put it in quotes.",
            )));
        }
        let value = value.into_value()?;
        if let Some((earlier, place)) = mapping.own.insert(Pair { key, value })
            && self.repeated_keys.len() < ERRORS
        {
            let later = mapping.own.pairs[place].clone();
            self.repeated_keys.push(RepeatedKey { earlier, later });
        }
        Ok(())
    }

    pub(super) fn close_mapping(
        &mut self,
        mapping: MappingBuilder,
        start: usize,
        style: Style,
    ) -> Checked<BareValue<'a>> {
        let height = mapping.height;
        self.ascend(mapping.finish(), height, start, style)
            .map(BareValue::Built)
    }
}

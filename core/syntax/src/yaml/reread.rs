//! Reads a text again after an edit inside one `{...}` or `[...]`, keeping the rest of the tree.
//!
//! Brackets read the same wherever they stand, so the result is that of a whole reading. Wherever
//! that is in doubt, there is no result, and the caller reads the whole text.

use std::ops::Range;
use std::rc::Rc;

use super::{Mapping, Node, Pair, Style, Value, read_yaml_mapped};
use crate::limits::{EXPANDED_VALUES, NESTING};
use crate::text::{Span, shared_ends};

/// A text this short cannot pass the limit on values without aliases.
const MOST_BYTES: usize = EXPANDED_VALUES / 2;
/// The brackets and what they hold may each be this deep, and stay within the limit on nesting.
const MOST_LEVELS: usize = NESTING / 4;

/// The new root, and the brackets that were read. `root` is of `before`, which `is_literal`.
pub fn reread_yaml(root: &Node, before: &str, after: &str) -> Option<(Node, Span)> {
    if after.len() > MOST_BYTES {
        return None;
    }
    let (head, tail) = shared_ends(before, after);
    let tail = tail.min(before.len().min(after.len()) - head);
    let replaced = brackets_around(root, before, head..before.len() - tail)?;
    let old = replaced.span;
    let (start, end) = (
        old.range().start,
        old.range().end + after.len() - before.len(),
    );
    let place = |range: Range<usize>| Span::new(old.source, start + range.start..start + range.end);
    let read = read_yaml_mapped(after.get(start..end)?, &place).ok()?;
    let (new, span) = (&read.root, Span::new(old.source, start..end));
    let is_whole = new.span == span && new.style == Style::Flow;
    (is_whole && read.is_literal && height(new) <= MOST_LEVELS)
        .then(|| (Splice { replaced, old, new }.apply(root), span))
}

/// The outermost `{...}` below the root that has all of `changed` between its braces, or else the
/// outermost such `[...]`. Braces come first, since an entry alone can be expanded alone.
fn brackets_around<'a>(root: &'a Node, text: &str, changed: Range<usize>) -> Option<&'a Node> {
    let holds_change = |child: &&Node| {
        let range = child.span.range();
        range.start < changed.start && changed.end < range.end
    };
    let around = std::iter::successors(Some(root), |node| children(node).find(holds_change));
    let flow = (around.skip(1).take(MOST_LEVELS)).filter(|node| node.style == Style::Flow);
    let opens_with = |node: &Node, bracket| text[node.span.range()].starts_with(bracket);
    let braces = (flow.clone()).find(|node| node.as_map().is_some() && opens_with(node, '{'));
    braces.or_else(|| (flow.clone()).find(|node| node.as_list().is_some() && opens_with(node, '[')))
}

fn children(node: &Node) -> impl Iterator<Item = &Node> {
    let values = node.pairs().iter().map(|pair| &pair.value);
    node.as_list().unwrap_or_default().iter().chain(values)
}

fn height(node: &Node) -> usize {
    children(node)
        .map(|child| 1 + height(child))
        .max()
        .unwrap_or(0)
}

struct Splice<'a> {
    replaced: &'a Node,
    old: Span,
    new: &'a Node,
}

impl Splice<'_> {
    fn apply(&self, node: &Node) -> Node {
        if node.span.end <= self.old.start {
            return node.clone();
        }
        if std::ptr::eq(node, self.replaced) {
            return self.new.clone();
        }
        let value = match &node.value {
            Value::List(items) => Value::List(items.iter().map(|item| self.apply(item)).collect()),
            Value::Map(mapping) => {
                let pairs = mapping.pairs.iter().map(|pair| Pair {
                    key: self.apply(&pair.key),
                    value: self.apply(&pair.value),
                });
                Value::Map(Rc::new(Mapping {
                    pairs: pairs.collect(),
                }))
            }
            scalar => scalar.clone(),
        };
        let span = Span {
            start: self.moved(node.span.start),
            end: self.moved(node.span.end),
            ..node.span
        };
        Node {
            value,
            span,
            style: node.style,
        }
    }

    fn moved(&self, offset: u32) -> u32 {
        offset
            .checked_sub(self.old.end)
            .map_or(offset, |past| self.new.span.end + past)
    }
}

//! C++ standards: `all_stds`, and sets drawn from it.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::Printed;
use super::fields::{Fields, invalid};
use crate::diagnostic::Checked;
use crate::order;
use crate::text::Span;
use crate::yaml::Node;

/// Standards by their place in [`AllStds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StdSet {
    pub bits: u64,
    pub span: Span,
}

impl StdSet {
    pub fn has(self, place: usize) -> bool {
        self.bits >> place & 1 == 1
    }
}

pub struct AllStds {
    /// Distinct, lowest first.
    pub values: Vec<Printed>,
    pub set: Checked<StdSet>,
}

impl AllStds {
    pub(super) fn read(node: Checked<&Node>) -> Self {
        match node.and_then(|node| Ok((sorted_values(node)?, node.span))) {
            Ok((values, span)) => {
                let bits = (0..values.len()).fold(0, |bits, place| bits | 1 << place);
                Self {
                    values,
                    set: Ok(StdSet { bits, span }),
                }
            }
            Err(fault) => Self {
                values: Vec::new(),
                set: Err(fault),
            },
        }
    }

    pub fn place_of(&self, std: &Node) -> Option<usize> {
        self.values
            .iter()
            .position(|known| known.node.value.equals(&std.value))
    }

    /// The standards whose bits are set, lowest first.
    pub fn select(&self, bits: u64) -> impl Iterator<Item = &Printed> {
        self.values
            .iter()
            .enumerate()
            .filter(move |(place, _)| bits >> place & 1 == 1)
            .map(|(_, std)| std)
    }

    pub(super) fn read_set(&self, fields: &Fields) -> Checked<StdSet> {
        let node = fields.checked("stds")?;
        let items = members(node).ok_or_else(|| {
            fields.wrong_type("stds", node, "a list of numbers", "Write it as `[17, 20]`.")
        })?;
        let bits = items
            .iter()
            .filter_map(|std| self.place_of(std))
            .fold(0, |bits, place| bits | 1 << place);
        Ok(StdSet {
            bits,
            span: node.span,
        })
    }
}

/// CI makes a set of them, which holds no list or mapping.
fn members(node: &Node) -> Option<Cow<'_, [Node]>> {
    let is_scalar = |member: &Node| member.as_list().is_none() && member.as_map().is_none();
    node.members()
        .filter(|members| node.as_text().is_none() && members.iter().all(is_scalar))
}

fn sorted_values(node: &Node) -> Checked<Vec<Printed>> {
    let items = members(node).filter(|items| items.len() <= u64::BITS as usize);
    let items = items.ok_or_else(|| {
        invalid(
            node.span,
            "`all_stds` must be a list of at most 64 standards",
            "Write it as `[17, 20]`.",
        )
    })?;
    let mut values: Vec<_> = items.iter().map(Printed::new).collect();
    order::sort_by(&mut values, compare);
    values.dedup_by(|a, b| a.node.value.equals(&b.node.value));
    Ok(values)
}

fn compare(a: &Printed, b: &Printed) -> Ordering {
    (a.node.as_int(), &a.text).cmp(&(b.node.as_int(), &b.text))
}

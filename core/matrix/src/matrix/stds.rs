//! C++ standards: `all_stds`, and sets drawn from it.

use std::borrow::Cow;
use std::cmp::Ordering;

use fanout_syntax::{Checked, Node, Order, Span, Value};

use super::Printed;
use super::definition_reader::{DefinitionReader, invalid};

/// Standards by their place in [`AllStds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StdSet {
    pub bits: u64,
    /// Those that it spells the other way: `20.0` for `20`, or the reverse.
    pub respelt: u64,
    /// Its distinct members, with those that `all_stds` lacks.
    pub size: usize,
    pub span: Span,
}

impl StdSet {
    pub fn has(self, place: usize) -> bool {
        self.bits >> place & 1 == 1
    }
}

pub struct AllStds {
    /// The distinct standards, lowest first.
    pub values: Vec<Printed>,
    /// The same standards in their other spelling: `20.0` for `20`, or the reverse.
    pub respelt: Vec<Printed>,
    pub set: Checked<StdSet>,
}

impl AllStds {
    pub(super) fn read(node: Checked<&Node>) -> Self {
        match node.and_then(|node| Ok((sorted_values(node)?, node.span))) {
            Ok((values, span)) => {
                let bits = (0..values.len()).fold(0, |bits, place| bits | 1 << place);
                Self {
                    set: Ok(StdSet {
                        bits,
                        respelt: 0,
                        size: values.len(),
                        span,
                    }),
                    respelt: values.iter().map(respell).collect(),
                    values,
                }
            }
            Err(fault) => Self {
                values: Vec::new(),
                respelt: Vec::new(),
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

    pub(super) fn read_set(&self, fields: &DefinitionReader) -> Checked<StdSet> {
        let node = fields.checked("stds")?;
        let items = members(node).ok_or_else(|| {
            fields.wrong_type("stds", node, "a list of numbers", "Write it as `[17, 20]`.")
        })?;
        let mut set = StdSet {
            bits: 0,
            respelt: 0,
            size: 0,
            span: node.span,
        };
        for std in items.iter() {
            match self.place_of(std) {
                Some(place) if set.has(place) => continue,
                Some(place) => {
                    let is_float = |node: &Node| matches!(node.value, Value::Float(_));
                    set.bits |= 1 << place;
                    set.respelt |=
                        u64::from(is_float(std) != is_float(&self.values[place].node)) << place;
                }
                None => {}
            }
            set.size += 1;
        }
        Ok(set)
    }
}

fn respell(std: &Printed) -> Printed {
    let value = match std.node.value {
        Value::Int(number) => Value::Float(number as f64),
        Value::Float(number) => Value::Int(number as i64),
        _ => return std.clone(),
    };
    Printed::new(&Node {
        value,
        ..std.node.clone()
    })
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
    // Of `20` and `20.0`, Python's set keeps the one that comes first.
    let mut values: Vec<Printed> = Vec::new();
    for std in items.iter() {
        if !values.iter().any(|kept| kept.node.value.equals(&std.value)) {
            values.push(Printed::new(std));
        }
    }
    values.order_by(compare);
    Ok(values)
}

fn compare(a: &Printed, b: &Printed) -> Ordering {
    let number = |std: &Printed| match std.node.value {
        Value::Float(number) => Some(number as i64),
        _ => std.node.as_int(),
    };
    (number(a), &a.text).cmp(&(number(b), &b.text))
}

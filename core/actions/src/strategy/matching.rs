//! Whether an `include` or `exclude` item fits a combination.

use super::shape::Axis;
use crate::datum::{Datum, Record, Truth, all, same_text};

pub(super) fn is_axis(axes: &[Axis], key: &str) -> bool {
    axes.iter().any(|axis| same_text(&axis.0, key))
}

/// Steps, at worst, of matching an item against one combination.
pub(super) fn cost(item: &Record, axes: &[Axis]) -> usize {
    item.entries
        .iter()
        .map(|entry| axes.len() + entry.1.weight() / 8)
        .sum()
}

/// Whether every leaf of the item equals the combination's at the same place.
pub(super) fn fits(item: &Record, values: &Record) -> Truth {
    let actual = |key: &str| values.get(key).unwrap_or(&Datum::Null);
    all(item
        .entries
        .iter()
        .map(|(key, wanted)| leaves_match(wanted, actual(key))))
}

fn leaves_match(wanted: &Datum, actual: &Datum) -> Truth {
    let within =
        |key: Datum, wanted| leaves_match(wanted, &actual.member(&key).unwrap_or_default());
    match wanted {
        Datum::Record(record) => all(record
            .entries
            .iter()
            .map(|(key, wanted)| within(Datum::Text(key.clone()), wanted))),
        Datum::List(items) => all(items
            .iter()
            .enumerate()
            .map(|(at, wanted)| within(Datum::Number(at as f64), wanted))),
        _ => wanted.equals(actual),
    }
}

//! GitHub's comparisons: text without regard to letter case, and unequal types as numbers.

use std::cmp::Ordering;
use std::rc::Rc;

use super::{Datum, Pending, Truth};

/// GitHub raises one character at a time, and leaves the dotless `ı` alone.
fn raise(character: char) -> char {
    let mut raised = character.to_uppercase();
    match raised.next() {
        Some(one) if raised.len() == 0 && character != 'ı' => one,
        _ => character,
    }
}

pub(crate) fn fold_case(text: &str) -> String {
    text.chars().map(raise).collect()
}

pub(crate) fn same_text(left: &str, right: &str) -> bool {
    left.eq_ignore_ascii_case(right)
        || (!left.is_ascii() && left.chars().map(raise).eq(right.chars().map(raise)))
}

impl Datum {
    pub(crate) fn equals(&self, other: &Self) -> Truth {
        match (self, other) {
            (Self::Unknown(left), Self::Unknown(right))
                if left.name.is_some() && left.name == right.name =>
            {
                Ok(true)
            }
            (Self::Unknown(pending), value) | (value, Self::Unknown(pending))
                if pending.rules_out(value) =>
            {
                Ok(false)
            }
            (Self::Unknown(_), _) | (_, Self::Unknown(_)) => Err(self.waits_with(other)),
            (Self::Text(left), Self::Text(right)) => Ok(same_text(left, right)),
            (Self::List(left), Self::List(right)) => Ok(Rc::ptr_eq(left, right)),
            (Self::Record(left), Self::Record(right)) => Ok(Rc::ptr_eq(left, right)),
            _ => Ok(self.number() == other.number()),
        }
    }

    /// Whether both are written alike, which is stricter than GitHub's `==`.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Record(left), Self::Record(right)) => {
                let mut pairs = left.entries.iter().zip(&right.entries);
                left.entries.len() == right.entries.len()
                    && pairs.all(|(left, right)| left.0 == right.0 && left.1.is_same(&right.1))
            }
            (Self::Text(left), Self::Text(right)) => left == right,
            _ => self.to_json() == other.to_json(),
        }
    }

    pub(crate) fn is_less(&self, other: &Self) -> Truth {
        match (self, other) {
            (Self::Unknown(_), _) | (_, Self::Unknown(_)) => Err(self.waits_with(other)),
            (Self::Text(left), Self::Text(right)) => {
                let (left, right) = (fold_case(left), fold_case(right));
                Ok(left.encode_utf16().cmp(right.encode_utf16()) == Ordering::Less)
            }
            _ => Ok(self.number() < other.number()),
        }
    }

    pub(crate) fn waits_with(&self, other: &Self) -> super::Waits {
        let mut waits = self.waits();
        waits.add(&other.waits());
        waits
    }
}

impl Pending {
    fn rules_out(&self, value: &Datum) -> bool {
        let lacks_prefix = |text: &str| !fold_case(text).starts_with(&fold_case(self.prefix));
        let is_excluded = |unlike: &Datum| match (unlike, value) {
            // Text that is not empty may still be `0`, which equals null and false.
            (Datum::Text(_), Datum::Null | Datum::Bool(_) | Datum::Number(_)) => false,
            _ => unlike.equals(value) == Ok(true),
        };
        let is_impossible = |text: &str| lacks_prefix(text) || self.lacks_part(text);
        value.as_text().is_some_and(is_impossible) || self.unlike.iter().any(is_excluded)
    }

    /// Whether the text names a bot, while this is a person's login.
    pub(crate) fn lacks_part(&self, text: &str) -> bool {
        const BOTS: [&str; 5] = ["BOT", "[BOT]", "RENOVATE", "GITHUB-ACTIONS", "COPILOT"];
        self.is_person && BOTS.iter().any(|bot| fold_case(text).ends_with(bot))
    }
}

//! Unknown values, and logic with three outcomes.

use std::borrow::Cow;
use std::rc::Rc;

use super::Datum;
use crate::limits::AWAITED;

/// The names of the values that would settle a question, such as `vars.DEPLOY`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Waits(Vec<Rc<str>>);

impl Waits {
    pub(crate) fn on(name: &str) -> Self {
        Self(vec![name.into()])
    }

    pub(crate) fn add(&mut self, other: &Self) {
        for name in &other.0 {
            if self.0.len() < AWAITED && !self.0.contains(name) {
                self.0.push(name.clone());
            }
        }
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.iter().any(|own| **own == *name)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.0.iter().map(|name| name.to_string()).collect()
    }
}

/// True, false, or what the answer waits for.
pub(crate) type Truth = Result<bool, Waits>;

pub(crate) fn not(truth: Truth) -> Truth {
    truth.map(|value| !value)
}

/// True if one is true, whatever the unknown ones are.
pub(crate) fn any(truths: impl IntoIterator<Item = Truth>) -> Truth {
    let mut doubt: Option<Waits> = None;
    for truth in truths {
        match truth {
            Ok(true) => return Ok(true),
            Ok(false) => {}
            Err(waits) => doubt.get_or_insert_default().add(&waits),
        }
    }
    doubt.map_or(Ok(false), Err)
}

pub(crate) fn all(truths: impl IntoIterator<Item = Truth>) -> Truth {
    not(any(truths.into_iter().map(not)))
}

/// A value that was not given, with the little that is known of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pending {
    pub(crate) waits: Waits,
    /// Set if it is one awaited value itself. Two unknowns with one name are equal.
    pub(crate) name: Option<Rc<str>>,
    pub(crate) truth: Option<bool>,
    /// Text that it begins with, as a tag's ref begins with `refs/tags/`.
    pub(crate) prefix: &'static str,
    /// Values that it cannot equal.
    pub(crate) unlike: Vec<Datum>,
    /// It is the login of a person, so it is no bot's.
    pub(crate) is_person: bool,
    /// How to write it in a job's name.
    pub(crate) shown: Option<Rc<str>>,
}

impl Pending {
    pub(crate) fn named(name: &str) -> Self {
        Self {
            waits: Waits::on(name),
            name: Some(name.into()),
            ..Self::default()
        }
    }

    /// A value that is certainly there, and not empty.
    pub(crate) fn present(name: &str) -> Self {
        Self {
            truth: Some(true),
            unlike: vec!["".into()],
            ..Self::named(name)
        }
    }

    pub(crate) fn other_than(mut self, value: Datum) -> Self {
        self.unlike.push(value);
        self
    }

    pub(super) fn member(&self, key: &Datum) -> Datum {
        match (&self.name, key) {
            // An output or a variable is text, so it is given whole.
            (Some(name), Datum::Text(key)) if name.starts_with("github") => {
                Self::named(&format!("{name}.{key}")).into()
            }
            _ => {
                let mut waits = self.waits.clone();
                waits.add(&key.waits());
                waits.into()
            }
        }
    }

    pub(super) fn text(&self) -> Cow<'_, str> {
        match &self.shown {
            Some(shown) => Cow::Borrowed(shown),
            None => format!("${{{{ {} }}}}", self.waits.0.join(", ")).into(),
        }
    }
}

impl From<Pending> for Datum {
    fn from(pending: Pending) -> Self {
        Self::Unknown(Rc::new(pending))
    }
}

impl From<Waits> for Datum {
    fn from(waits: Waits) -> Self {
        Self::from(Pending {
            waits,
            ..Pending::default()
        })
    }
}

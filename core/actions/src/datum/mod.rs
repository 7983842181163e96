//! The values of GitHub's expressions, of which any part may be unknown.

mod compare;
mod json;
mod number;
mod pending;

use std::borrow::Cow;
use std::rc::Rc;

pub(crate) use compare::{fold_case, same_text};
pub(crate) use number::number_text;
pub(crate) use pending::{Pending, Truth, Waits, all, any, not};

#[derive(Clone, Debug, Default)]
pub(crate) enum Datum {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(Rc<str>),
    List(Rc<[Datum]>),
    Record(Rc<Record>),
    Unknown(Rc<Pending>),
}

/// Keys keep their order, and are found without regard to letter case.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    pub(crate) entries: Vec<(Rc<str>, Datum)>,
    /// The record's own name, if a key that it lacks is unknown and not null.
    pub(crate) open: Option<Rc<str>>,
}

impl Record {
    pub(crate) fn get(&self, key: &str) -> Option<&Datum> {
        let entry = self.entries.iter().find(|entry| same_text(&entry.0, key));
        entry.map(|entry| &entry.1)
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Datum> {
        let entry = self.entries.iter_mut().find(|old| same_text(&old.0, key));
        entry.map(|entry| &mut entry.1)
    }

    pub(crate) fn set(&mut self, key: &str, value: Datum) {
        match self.get_mut(key) {
            Some(old) => *old = value,
            None => self.entries.push((key.into(), value)),
        }
    }
}

impl Datum {
    pub(crate) fn record<'a>(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let entries = entries.into_iter().map(|(key, value)| (key.into(), value));
        Self::from(Record {
            entries: entries.collect(),
            open: None,
        })
    }

    pub(crate) fn as_record(&self) -> Option<&Record> {
        match self {
            Self::Record(record) => Some(record),
            _ => None,
        }
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn is_collection(&self) -> bool {
        matches!(self, Self::List(_) | Self::Record(_))
    }

    pub(crate) fn truth(&self) -> Truth {
        Ok(match self {
            Self::Null => false,
            Self::Bool(value) => *value,
            Self::Number(number) => *number != 0.0 && !number.is_nan(),
            Self::Text(text) => !text.is_empty(),
            Self::List(_) | Self::Record(_) => true,
            Self::Unknown(pending) => return pending.truth.ok_or_else(|| pending.waits.clone()),
        })
    }

    /// As GitHub writes it into text. An unknown is written as the expression that it stands for.
    pub(crate) fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Null => "".into(),
            Self::Bool(value) => value.to_string().into(),
            Self::Number(number) => number_text(*number).into(),
            Self::Text(text) => Cow::Borrowed(text),
            Self::List(_) => "Array".into(),
            Self::Record(_) => "Object".into(),
            Self::Unknown(pending) => pending.text(),
        }
    }

    pub(crate) fn number(&self) -> f64 {
        match self {
            Self::Null => 0.0,
            Self::Bool(value) => f64::from(u8::from(*value)),
            Self::Number(number) => *number,
            Self::Text(text) => number::read(text),
            _ => f64::NAN,
        }
    }

    /// `self[key]`, or nothing if there is certainly no such member.
    pub(crate) fn member(&self, key: &Self) -> Option<Self> {
        match (self, key) {
            (Self::Unknown(pending), _) => Some(pending.member(key)),
            (Self::List(_) | Self::Record(_), Self::Unknown(key)) => Some(key.waits.clone().into()),
            (Self::List(items), _) => {
                let index = key.number();
                (index >= 0.0).then(|| items.get(index as usize).cloned())?
            }
            (Self::Record(record), _) if !key.is_collection() => {
                let key = key.text();
                let absent = || Some(Pending::named(&format!("{}.{key}", record.open.as_ref()?)));
                let found = record.get(&key).cloned();
                found.or_else(|| absent().map(Self::from))
            }
            _ => None,
        }
    }

    /// The value at a dotted path.
    pub(crate) fn at(&self, path: &str) -> Self {
        path.split('.').fold(self.clone(), |value, key| {
            value.member(&key.into()).unwrap_or_default()
        })
    }

    /// The items of a list, or the values of a record.
    pub(crate) fn children(&self) -> impl Iterator<Item = &Self> {
        let items = match self {
            Self::List(items) => &items[..],
            _ => &[],
        };
        let entries = self.as_record().map_or(&[][..], |record| &record.entries);
        items.iter().chain(entries.iter().map(|entry| &entry.1))
    }

    /// Visits each value that is no list or record, at any depth.
    pub(crate) fn for_each_leaf(&self, visit: &mut dyn FnMut(&Self)) {
        if self.is_collection() {
            self.children().for_each(|child| child.for_each_leaf(visit));
        } else {
            visit(self);
        }
    }

    /// What must be given before all of it is known.
    pub(crate) fn waits(&self) -> Waits {
        let mut waits = match self {
            Self::Unknown(pending) => return pending.waits.clone(),
            Self::Record(record) => record.open.as_deref().map(Waits::on).unwrap_or_default(),
            _ => Waits::default(),
        };
        self.children().for_each(|child| waits.add(&child.waits()));
        waits
    }

    /// Roughly the bytes that it takes when written out.
    pub(crate) fn weight(&self) -> usize {
        let own = match self {
            Self::Text(text) => text.len(),
            Self::Record(record) => record.entries.iter().map(|entry| entry.0.len()).sum(),
            Self::Unknown(pending) => pending.shown.as_ref().map_or(0, |text| text.len()),
            _ => 0,
        };
        8 + own + self.children().map(Self::weight).sum::<usize>()
    }
}

impl From<&str> for Datum {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Record> for Datum {
    fn from(record: Record) -> Self {
        Self::Record(Rc::new(record))
    }
}

impl From<Truth> for Datum {
    fn from(truth: Truth) -> Self {
        truth.map_or_else(Self::from, Self::Bool)
    }
}

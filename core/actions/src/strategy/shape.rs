//! The parts of an evaluated matrix, each checked for its shape.

use std::rc::Rc;

use fanout_syntax::{Code, Diagnostic, Span, excerpt};

use crate::datum::{Datum, Record, Waits};
use crate::expression::{Form, Template};

/// A key of the matrix, with its list.
pub(super) type Axis = (Rc<str>, Rc<[Datum]>);

/// Why an expansion ended early.
pub(super) enum Stop {
    Unknown(Waits),
    Invalid(Box<Diagnostic>),
}

impl From<Box<Diagnostic>> for Stop {
    fn from(error: Box<Diagnostic>) -> Self {
        Self::Invalid(error)
    }
}

pub(super) fn invalid(span: Span, message: impl Into<String>, help: &str) -> Stop {
    Stop::Invalid(Diagnostic::new(Code::InvalidStrategy, span, message, help).into())
}

pub(super) fn record<'a>(value: &'a Datum, span: Span, what: &str) -> Result<&'a Record, Stop> {
    match value {
        Datum::Record(record) if record.open.is_none() => Ok(record),
        Datum::Record(_) | Datum::Unknown(_) => Err(Stop::Unknown(value.waits())),
        _ => {
            let help = "Write `key: value` pairs, or an expression that gives an object.";
            Err(invalid(span, format!("{what} must be a mapping"), help))
        }
    }
}

fn list<'a>(value: &'a Datum, span: Span, key: &str) -> Result<&'a Rc<[Datum]>, Stop> {
    match value {
        Datum::List(items) => Ok(items),
        Datum::Unknown(_) => Err(Stop::Unknown(value.waits())),
        _ => {
            let help = "Put the values in brackets, or pass JSON text through `fromJSON`.";
            Err(invalid(
                span,
                format!("{} must be a list", excerpt(key)),
                help,
            ))
        }
    }
}

pub(super) fn axes(matrix: &Record, written: &Template) -> Result<Vec<Axis>, Stop> {
    let (mut axes, mut doubt) = (Vec::new(), None::<Waits>);
    for (key, value) in &matrix.entries {
        if ["include", "exclude"].contains(&&**key) {
            continue;
        }
        let span = written.under(key).span;
        match list(value, span, key) {
            Ok(values) if values.is_empty() => {
                let help = "Give it a value, or skip the job with an `if` when it has none.";
                return Err(invalid(
                    span,
                    format!("{} has no values", excerpt(key)),
                    help,
                ));
            }
            Ok(values) => axes.push((key.clone(), values.clone())),
            Err(Stop::Unknown(waits)) => doubt.get_or_insert_default().add(&waits),
            Err(invalid) => return Err(invalid),
        }
    }
    doubt.map_or(Ok(axes), |waits| Err(Stop::Unknown(waits)))
}

/// The items of `include` or `exclude`.
pub(super) fn items<'a>(
    matrix: &'a Record,
    key: &str,
    written: &Template,
) -> Result<Vec<(&'a Record, Span)>, Stop> {
    let written = written.under(key);
    let values = match matrix.get(key) {
        None => return Ok(Vec::new()),
        Some(Datum::Null) if !matches!(written.form, Form::Constant(_)) => return Ok(Vec::new()),
        Some(values) => list(values, written.span, key)?,
    };
    let item = |(place, value)| {
        let span = written.item(place, values.len()).span;
        match record(value, span, &format!("an item of `{key}`"))? {
            item if item.entries.is_empty() => Err(invalid(
                span,
                format!("an item of `{key}` is empty"),
                "Remove it.",
            )),
            item => Ok((item, span)),
        }
    };
    values.iter().enumerate().map(item).collect()
}

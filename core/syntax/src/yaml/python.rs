//! Values as CI's Python sees them: truth, equality and `str()`.

use std::fmt::{self, Display, Formatter, Write};
use std::rc::Rc;

use super::Value;

impl Value {
    pub fn truthy(&self) -> bool {
        match self {
            Self::Null => false,
            Self::Bool(truth) => *truth,
            Self::Int(number) => *number != 0,
            Self::Float(number) => *number != 0.0,
            Self::Text(text) => !text.is_empty(),
            Self::List(items) => !items.is_empty(),
            Self::Map(mapping) => !mapping.pairs.is_empty(),
            Self::BigInt(_) | Self::Date(_) | Self::Opaque(_) => true,
        }
    }

    /// Python's `==`: `1`, `1.0` and `true` are equal, and `'1'` is none of them.
    pub fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(left), Self::Text(right)) => Rc::ptr_eq(left, right) || left == right,
            (Self::Int(left), Self::Int(right)) => left == right,
            (Self::Float(left), Self::Float(right)) => left == right,
            (Self::List(left), Self::List(right)) => {
                left.len() == right.len()
                    && left
                        .iter()
                        .zip(right.iter())
                        .all(|(a, b)| a.value.equals(&b.value))
            }
            (Self::Map(left), Self::Map(right)) => {
                let keyed = right.pairs.iter().enumerate();
                let right: rustc_hash::FxHashMap<_, _> = keyed
                    .map(|(place, pair)| (Key::of(&pair.key.value, place), &pair.value.value))
                    .collect();
                left.pairs.len() == right.len()
                    && left.pairs.iter().all(|pair| {
                        let found = right.get(&Key::of(&pair.key.value, usize::MAX));
                        found.is_some_and(|value| value.equals(&pair.value.value))
                    })
            }
            (Self::Text(_), _) | (_, Self::Text(_)) => false,
            _ => Key::of(self, 0) == Key::of(other, 1),
        }
    }

    /// Whether a dictionary takes them for one key. Unlike `equals`, it does so for two `.nan`.
    pub(super) fn is_same_key(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(left), Self::Text(right)) => left == right,
            _ => Key::of(self, 0) == Key::of(other, 1),
        }
    }

    /// Python's `str()`.
    pub fn to_text(&self) -> Rc<str> {
        match self {
            Self::Text(text) | Self::BigInt(text) => text.clone(),
            _ => self.to_string().into(),
        }
    }

    /// For a message, as in "this is a list".
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Null => "nothing",
            Self::Bool(_) => "a boolean",
            Self::Int(_) | Self::BigInt(_) | Self::Float(_) => "a number",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Map(_) => "a mapping",
            Self::Date(_) => "a date",
            Self::Opaque(kind) => kind,
        }
    }
}

/// A scalar in a form that hashes, and is equal where Python's keys are.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Key {
    Null,
    Int(i64),
    BigInt(Rc<str>),
    Fraction(u64),
    Date(Rc<str>),
    Text(Rc<str>),
    /// Equal to no key in another place.
    Unique(usize),
}

impl Key {
    pub(super) fn of(value: &Value, place: usize) -> Self {
        const PAST_I64: f64 = -(i64::MIN as f64);
        match *value {
            Value::Null => Self::Null,
            Value::Bool(truth) => Self::Int(truth.into()),
            Value::Int(number) => Self::Int(number),
            Value::BigInt(ref digits) => Self::BigInt(digits.clone()),
            Value::Float(number) if number.is_nan() => Self::Fraction(f64::NAN.to_bits()),
            Value::Float(number) if number.fract() != 0.0 => Self::Fraction(number.to_bits()),
            Value::Float(number) if (-PAST_I64..PAST_I64).contains(&number) => {
                Self::Int(number as i64)
            }
            Value::Float(number) => Self::BigInt(format!("{number:.0}").into()),
            Value::Date(ref text) => Self::Date(text.clone()),
            Value::Text(ref text) => Self::Text(text.clone()),
            Value::List(_) | Value::Map(_) | Value::Opaque(_) => Self::Unique(place),
        }
    }
}

/// Python's `str()`.
impl Display for Value {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Null => out.write_str("None"),
            Self::Bool(truth) => out.write_str(if *truth { "True" } else { "False" }),
            Self::Int(number) => write!(out, "{number}"),
            Self::Float(number) => out.write_str(&float_text(*number)),
            Self::Text(text) | Self::BigInt(text) | Self::Date(text) => out.write_str(text),
            Self::List(items) => {
                out.write_char('[')?;
                for (place, item) in items.iter().enumerate() {
                    write!(out, "{}{}", separator(place), Repr(&item.value))?;
                }
                out.write_char(']')
            }
            Self::Map(mapping) => {
                out.write_char('{')?;
                for (place, pair) in mapping.pairs.iter().enumerate() {
                    write!(
                        out,
                        "{}{}: {}",
                        separator(place),
                        Repr(&pair.key.value),
                        Repr(&pair.value.value)
                    )?;
                }
                out.write_char('}')
            }
            Self::Opaque(kind) => write!(out, "<{kind}>"),
        }
    }
}

pub(super) fn separator(place: usize) -> &'static str {
    if place == 0 { "" } else { ", " }
}

/// The shortest digits that read back, with an exponent below 0.0001 and from 1e+16.
pub(super) fn float_text(number: f64) -> String {
    let text = format!("{number:?}");
    match text.split_once('e') {
        Some((digits, exponent)) => format!("{digits}e{:+03}", exponent.parse().unwrap_or(0)),
        None => text.to_ascii_lowercase(),
    }
}

/// Python's `repr()`.
struct Repr<'a>(&'a Value);

impl Display for Repr<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if let Value::Date(date) = self.0 {
            let parts: Vec<_> = date
                .split('-')
                .map(|part| part.trim_start_matches('0'))
                .collect();
            return write!(out, "datetime.date({})", parts.join(", "));
        }
        let Value::Text(text) = self.0 else {
            return self.0.fmt(out);
        };
        let quote = if text.contains('\'') && !text.contains('"') {
            '"'
        } else {
            '\''
        };
        out.write_char(quote)?;
        for character in text.chars() {
            match (character, character as u32) {
                ('\t' | '\n' | '\r' | '\\', _) => write!(out, "{}", character.escape_default()),
                _ if character == quote => write!(out, "\\{quote}"),
                _ if is_visible(character) => out.write_char(character),
                (_, code @ ..=0xff) => write!(out, "\\x{code:02x}"),
                (_, code @ ..=0xffff) => write!(out, "\\u{code:04x}"),
                (_, code) => write!(out, "\\U{code:08x}"),
            }?;
        }
        out.write_char(quote)
    }
}

/// Python's `isprintable()`. Rust's debug escapes follow the same rule, after a text's first character.
fn is_visible(character: char) -> bool {
    matches!(character, ' '..='~')
        || String::from_iter([' ', character]).escape_debug().count() == 2 && !character.is_ascii()
}

//! YAML 1.1's types: which one an unquoted scalar has, and its value.

mod core_schema;
mod date;
mod number;

pub(super) use core_schema::core_value;

use super::Value;

/// Whose reading of YAML applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum YamlVersion {
    /// Version 1.1, as PyYAML reads it.
    PyYaml,
    /// Version 1.2 with its core types, as GitHub reads a workflow.
    Core,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Null,
    Bool,
    Int,
    Float,
    Text,
    Date,
    Binary,
    /// `<<`
    Merge,
    /// `=`
    Equals,
}

impl Type {
    pub(super) fn of(plain: &str) -> Self {
        if let Some(b'0'..=b'9' | b'+' | b'-' | b'.') = plain.bytes().next() {
            let other = || {
                if date::looks_like(plain) {
                    Self::Date
                } else {
                    Self::Text
                }
            };
            return number::type_of(plain).unwrap_or_else(other);
        }
        match plain {
            "" | "~" | "null" | "Null" | "NULL" => Self::Null,
            "yes" | "Yes" | "YES" | "no" | "No" | "NO" | "on" | "On" | "ON" | "off" | "Off"
            | "OFF" | "true" | "True" | "TRUE" | "false" | "False" | "FALSE" => Self::Bool,
            "<<" => Self::Merge,
            "=" => Self::Equals,
            _ => Self::Text,
        }
    }

    /// A tag can put any text here, so more is accepted than `of` gives this type.
    pub(super) fn parse(self, text: &str) -> Option<Value> {
        match self {
            Self::Null => Some(Value::Null),
            Self::Bool => match text.to_ascii_lowercase().as_str() {
                "yes" | "true" | "on" => Some(Value::Bool(true)),
                "no" | "false" | "off" => Some(Value::Bool(false)),
                _ => None,
            },
            Self::Int => number::int(text),
            Self::Float => number::float(text).map(Value::Float),
            Self::Date => date::value(text),
            Self::Binary => is_base64(text).then_some(Value::Opaque("binary data")),
            Self::Text | Self::Merge | Self::Equals => Some(Value::Text(text.into())),
        }
    }
}

/// As lenient as Python: other ASCII is skipped, and only the padding must be right.
fn is_base64(text: &str) -> bool {
    let (mut in_group, mut padding) = (0, 0);
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/') {
            (in_group, padding) = ((in_group + 1) % 4, 0);
        } else if byte == b'=' && in_group >= 2 {
            padding += 1;
            if in_group + padding == 4 {
                return text.is_ascii();
            }
        }
    }
    in_group == 0 && text.is_ascii()
}

/// Splits off the digits that a text starts with.
fn leading_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

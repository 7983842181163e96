//! Values as one line of YAML that reads back the same.

use std::fmt::Write;

use super::Value;
use super::python::{float_text, separator};
use super::reader::is_printable;
use super::typing::Type;

/// In single quotes, unless a character needs an escape.
pub fn yaml_quote(text: &str) -> String {
    let is_literal = |character: char| {
        is_printable(character)
            && !character.is_control()
            && !matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}')
    };
    if text.chars().all(is_literal) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    let mut out = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => out.extend(character.escape_default()),
            _ if is_literal(character) => out.push(character),
            _ => {
                let _ = write!(out, "\\u{:04x}", character as u32);
            }
        }
    }
    out + "\""
}

impl Value {
    /// An opaque value has no text left to write, and becomes `null`.
    pub fn flow(&self) -> String {
        let mut out = String::new();
        self.write_flow(&mut out);
        out
    }

    fn write_flow(&self, out: &mut String) {
        match self {
            Self::Null | Self::Opaque(_) => out.push_str("null"),
            Self::Bool(truth) => out.push_str(if *truth { "true" } else { "false" }),
            Self::Int(_) | Self::BigInt(_) | Self::Date(_) => out.push_str(&self.to_text()),
            Self::Float(number) => out.push_str(&yaml_float(*number)),
            Self::Text(text) => out.push_str(&yaml_quote(text)),
            Self::List(items) => {
                out.push('[');
                for (place, item) in items.iter().enumerate() {
                    out.push_str(separator(place));
                    item.value.write_flow(out);
                }
                out.push(']');
            }
            Self::Map(mapping) => {
                out.push('{');
                for (place, pair) in mapping.pairs.iter().enumerate() {
                    out.extend([separator(place), &key_text(&pair.key.value), ": "]);
                    pair.value.value.write_flow(out);
                }
                out.push('}');
            }
        }
    }
}

fn key_text(key: &Value) -> String {
    let is_word = |text: &str| {
        !text.starts_with(['-', '.'])
            && text
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
    };
    let text = match key {
        Value::Text(text) if is_word(text) && Type::of(text) == Type::Text => text.to_string(),
        _ => key.flow(),
    };
    // A long key is not taken for one without its `?`.
    if text.len() > 1000 {
        format!("? {text}")
    } else {
        text
    }
}

fn yaml_float(number: f64) -> String {
    let text = float_text(number);
    if !number.is_finite() {
        text.replace("inf", ".inf").replace("nan", ".nan")
    } else if text.contains('.') {
        text
    } else {
        text.replace('e', ".0e")
    }
}

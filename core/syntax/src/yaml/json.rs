//! JSON as Python's `json.dumps` writes it: ASCII only.

use std::fmt::Write;

use super::Value;
use super::scan::ordinary_run;

/// Appends `text` as a JSON string.
pub fn json_string(out: &mut String, text: &str) {
    out.push('"');
    let mut rest = text;
    loop {
        let (literal, after) = rest.split_at(ordinary_run(rest.as_bytes(), *b"\"\\"));
        out.push_str(literal);
        let mut characters = after.chars();
        let Some(special) = characters.next() else {
            return out.push('"');
        };
        escape(out, special);
        rest = characters.as_str();
    }
}

fn escape(out: &mut String, character: char) {
    match character {
        '"' => out.push_str("\\\""),
        '\\' => out.push_str("\\\\"),
        '\n' => out.push_str("\\n"),
        '\r' => out.push_str("\\r"),
        '\t' => out.push_str("\\t"),
        '\x08' => out.push_str("\\b"),
        '\x0c' => out.push_str("\\f"),
        _ => {
            for unit in character.encode_utf16(&mut [0; 2]) {
                let _ = write!(out, "\\u{unit:04x}");
            }
        }
    }
}

impl Value {
    /// `json.dumps(value)`, or the kind of value that JSON cannot hold.
    pub fn json(&self) -> Result<String, &'static str> {
        let mut out = String::new();
        self.write_json(&mut out, None).map(|()| out)
    }

    /// Appends `json.dumps(value, indent=2)`, as it looks inside `depth` other collections.
    pub fn json_indented(&self, out: &mut String, depth: usize) -> Result<(), &'static str> {
        self.write_json(out, Some(depth))
    }

    fn write_json(&self, out: &mut String, depth: Option<usize>) -> Result<(), &'static str> {
        let inner = depth.map(|depth| depth + 1);
        match self {
            Self::Text(text) => json_string(out, text),
            Self::List(items) => members(out, ['[', ']'], depth, items, |out, item| {
                item.value.write_json(out, inner)
            })?,
            Self::Map(mapping) => members(out, ['{', '}'], depth, &mapping.pairs, |out, pair| {
                match &pair.key.value {
                    Self::Text(key) => json_string(out, key),
                    other => json_string(out, &other.json()?),
                }
                out.push_str(": ");
                pair.value.value.write_json(out, inner)
            })?,
            Self::Date(_) | Self::Opaque(_) => return Err(self.kind()),
            Self::Null => out.push_str("null"),
            Self::Bool(truth) => out.push_str(if *truth { "true" } else { "false" }),
            Self::Float(number) if number.is_nan() => out.push_str("NaN"),
            Self::Float(f64::INFINITY) => out.push_str("Infinity"),
            Self::Float(f64::NEG_INFINITY) => out.push_str("-Infinity"),
            Self::Int(_) | Self::BigInt(_) | Self::Float(_) => {
                let _ = write!(out, "{self}");
            }
        }
        Ok(())
    }
}

fn members<T>(
    out: &mut String,
    [open, close]: [char; 2],
    depth: Option<usize>,
    members: &[T],
    write: impl Fn(&mut String, &T) -> Result<(), &'static str>,
) -> Result<(), &'static str> {
    let new_line = |out: &mut String, depth| {
        out.push('\n');
        (0..depth).for_each(|_| out.push_str("  "));
    };
    out.push(open);
    for (place, member) in members.iter().enumerate() {
        if place > 0 {
            out.push_str(if depth.is_some() { "," } else { ", " });
        }
        if let Some(depth) = depth {
            new_line(out, depth + 1);
        }
        write(out, member)?;
    }
    if let Some(depth) = depth.filter(|_| !members.is_empty()) {
        new_line(out, depth);
    }
    out.push(close);
    Ok(())
}

//! JSON as Python's `json.dumps` writes it: ASCII only, with a space after each separator.

use std::io::{self, Write};

use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::ser::{Formatter, PrettyFormatter};

use super::{Node, Value};

/// Writes `json.dumps(value, indent=2)`.
pub fn write_python_json(out: impl Write, value: &impl Serialize) -> serde_json::Result<()> {
    let formatter = Python(PrettyFormatter::new());
    value.serialize(&mut serde_json::Serializer::with_formatter(out, formatter))
}

/// The text of `json.dumps(value, indent=2)`, or none if JSON cannot hold the value.
pub fn python_json(value: &impl Serialize) -> Option<String> {
    let mut bytes = Vec::new();
    write_python_json(&mut bytes, value).ok()?;
    String::from_utf8(bytes).ok()
}

impl Value {
    /// The text of `json.dumps(value)`, or none if JSON cannot hold the value.
    pub fn json(&self) -> Option<String> {
        let mut serializer = serde_json::Serializer::with_formatter(Vec::new(), Python(OneLine));
        self.serialize(&mut serializer).ok()?;
        String::from_utf8(serializer.into_inner()).ok()
    }
}

/// This is meant for the writers above. JSON has no bytes, so bytes stand for a number in Python's
/// own spelling, such as `1e+16` or `NaN`, which those writers copy.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(truth) => serializer.serialize_bool(*truth),
            Self::Int(number) => serializer.serialize_i64(*number),
            Self::Float(number) if number.is_nan() => serializer.serialize_bytes(b"NaN"),
            Self::Float(f64::INFINITY) => serializer.serialize_bytes(b"Infinity"),
            Self::Float(f64::NEG_INFINITY) => serializer.serialize_bytes(b"-Infinity"),
            Self::Float(_) | Self::BigInt(_) => {
                serializer.serialize_bytes(self.to_text().as_bytes())
            }
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items.iter()),
            Self::Map(mapping) => serializer.collect_map(
                mapping
                    .pairs
                    .iter()
                    .map(|pair| (JsonKey(&pair.key.value), &pair.value)),
            ),
            Self::Date(_) | Self::Opaque(_) => Err(S::Error::custom(format!(
                "JSON cannot hold {}",
                self.kind()
            ))),
        }
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

/// Python writes a key that is not text as the text of its JSON.
struct JsonKey<'a>(&'a Value);

impl Serialize for JsonKey<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Text(text) => serializer.serialize_str(text),
            other => match other.json() {
                Some(text) => serializer.serialize_str(&text),
                None => other.serialize(serializer),
            },
        }
    }
}

/// Python's layout when it is given no indent.
struct OneLine;

impl Formatter for OneLine {
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

/// Python's strings and numbers, in the layout of another formatter.
struct Python<F>(F);

macro_rules! left_to_the_layout {
    ($($method:ident($($first:ident)?)),*) => {
        $(fn $method<W: ?Sized + Write>(&mut self, out: &mut W $(, $first: bool)?) -> io::Result<()> {
            self.0.$method(out $(, $first)?)
        })*
    };
}

impl<F: Formatter> Formatter for Python<F> {
    left_to_the_layout!(
        begin_array(),
        end_array(),
        begin_array_value(first),
        end_array_value()
    );
    left_to_the_layout!(begin_object(), end_object(), begin_object_key(first));
    left_to_the_layout!(begin_object_value(), end_object_value());

    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        // With no early exit, the compiler checks many bytes at a time.
        if text.bytes().fold(0, u8::max) <= b'~' {
            return out.write_all(text.as_bytes());
        }
        text.encode_utf16()
            .try_for_each(|unit| match u8::try_from(unit) {
                Ok(byte @ ..=b'~') => out.write_all(&[byte]),
                _ => write!(out, "\\u{unit:04x}"),
            })
    }

    fn write_byte_array<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        number: &[u8],
    ) -> io::Result<()> {
        out.write_all(number)
    }
}

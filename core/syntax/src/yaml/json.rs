//! JSON as Python's `json.dumps` writes it: ASCII only, with a space after each separator.

use std::io::{self, BufWriter, Write};

use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use super::json_format::{AsciiOnly, Indented, OneLine};
use super::{Node, Value};

const BUFFER_BYTES: usize = 64 << 10;

/// Writes `json.dumps(value, indent=2)`, in large pieces.
pub fn write_python_json(out: impl Write, value: &impl Serialize) -> io::Result<()> {
    let buffered = BufWriter::with_capacity(BUFFER_BYTES, AsciiOnly(out));
    let mut serializer = serde_json::Serializer::with_formatter(buffered, Indented::default());
    value.serialize(&mut serializer)?;
    serializer.into_inner().flush()
}

/// The text of `json.dumps(value, indent=2)`, or none if JSON cannot hold the value.
pub fn python_json(value: &impl Serialize) -> Option<String> {
    to_text(value, Indented::default())
}

impl Value {
    /// The text of `json.dumps(value)`, or none if JSON cannot hold the value.
    pub fn json(&self) -> Option<String> {
        to_text(self, OneLine)
    }
}

fn to_text(value: &impl Serialize, layout: impl Formatter) -> Option<String> {
    let mut serializer = serde_json::Serializer::with_formatter(Vec::with_capacity(128), layout);
    value.serialize(&mut serializer).ok()?;
    let mut ascii = AsciiOnly(Vec::new());
    ascii.write_all(&serializer.into_inner()).ok()?;
    String::from_utf8(ascii.0).ok()
}

/// A text that is quoted and escaped once, for the writers above to copy many times.
pub struct JsonString(Vec<u8>);

impl JsonString {
    pub fn new(text: &str) -> Self {
        Self(serde_json::to_vec(text).unwrap_or_default())
    }
}

impl Serialize for JsonString {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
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

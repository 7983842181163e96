//! Values to JSON and back. The order of keys is kept, since it orders a matrix.

use std::fmt;

use fanout_syntax::{Node, SourceId, Style, Value, YamlVersion, read_yaml_as};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

use super::{Datum, Record};
use crate::limits::KEYS;

impl Datum {
    /// GitHub's `fromJSON` also takes single quotes, bare keys and a last comma, as YAML does.
    pub(crate) fn from_loose_json(text: &str) -> Result<Self, serde_json::Error> {
        serde_json::from_str(text).or_else(|error| {
            let document = read_yaml_as(text, SourceId::default(), YamlVersion::Core).ok();
            let root = document.map(|document| document.root);
            let root = root.filter(|root| !root.is_null());
            root.as_ref().and_then(Self::from_flow).ok_or(error)
        })
    }

    fn from_flow(node: &Node) -> Option<Self> {
        match (&node.value, node.style) {
            (_, Style::Block | Style::Alias) | (Value::Text(_), Style::Plain) => None,
            (Value::List(items), _) => {
                let items: Option<_> = items.iter().map(Self::from_flow).collect();
                items.map(Self::List)
            }
            (Value::Map(mapping), _) if mapping.pairs.len() <= KEYS => {
                let mut record = Record::default();
                for pair in &mapping.pairs {
                    record.set(pair.key.as_text()?, Self::from_flow(&pair.value)?);
                }
                Some(record.into())
            }
            _ => Self::from_scalar(node),
        }
    }

    pub(crate) fn from_scalar(node: &Node) -> Option<Self> {
        Some(match &node.value {
            Value::Null => Self::Null,
            Value::Bool(value) => Self::Bool(*value),
            Value::Int(number) => Self::Number(*number as f64),
            Value::Float(number) => Self::Number(*number),
            Value::Text(text) => Self::Text(text.clone()),
            _ => return None,
        })
    }

    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

impl Serialize for Datum {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => out.serialize_unit(),
            Self::Bool(value) => out.serialize_bool(*value),
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                out.serialize_i64(*number as i64)
            }
            Self::Number(number) => out.serialize_f64(*number),
            Self::Text(_) | Self::Unknown(_) => out.serialize_str(&self.text()),
            Self::List(items) => out.collect_seq(items.iter()),
            Self::Record(record) => {
                out.collect_map(record.entries.iter().map(|(key, value)| (&**key, value)))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Datum {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(DatumVisitor)
    }
}

struct DatumVisitor;

impl<'de> Visitor<'de> for DatumVisitor {
    type Value = Datum;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Datum, E> {
        Ok(Datum::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Datum, E> {
        Ok(Datum::Bool(value))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Datum, E> {
        Ok(Datum::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Datum, E> {
        Ok(Datum::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Datum, E> {
        Ok(Datum::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Datum, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<Datum, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = input.next_element()? {
            items.push(item);
        }
        Ok(Datum::List(items.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<Datum, A::Error> {
        let mut record = Record::default();
        while let Some((key, value)) = input.next_entry::<String, _>()? {
            record.set(&key, value);
            if record.entries.len() > KEYS {
                let problem = format!("an object passes Fanout's limit of {KEYS} keys");
                return Err(A::Error::custom(problem));
            }
        }
        Ok(record.into())
    }
}

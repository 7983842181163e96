//! A JSON value together with its key, so that an error can name both.

use std::cell::RefCell;

use fanout_syntax::{Checked, Diagnostic, Span, limits};
use rustc_hash::FxHashSet;

use super::places::Places;
use super::value::JsonValue;
use crate::input::GateInput;
use crate::words::quoted;

/// The values that a reader has asked for by key. The others are unknown to it.
pub(super) type AskedValues = RefCell<FxHashSet<*const JsonValue>>;

/// A place in a JSON value, which may be empty. Null counts as missing.
pub(crate) struct JsonField<'a> {
    input: GateInput<'a>,
    asked: &'a AskedValues,
    places: &'a Places,
    key: String,
    /// For a missing value, that of the object which lacks it.
    pub span: Span,
    pub value: Option<&'a JsonValue>,
}

impl<'a> JsonField<'a> {
    pub(super) fn root(
        input: GateInput<'a>,
        value: &'a JsonValue,
        asked: &'a AskedValues,
        places: &'a Places,
    ) -> Self {
        Self {
            places,
            span: Span::new(input.source, places[&std::ptr::from_ref(value)].clone()),
            asked,
            input,
            key: String::new(),
            value: Some(value),
        }
    }

    fn child(&self, key: String, value: Option<&'a JsonValue>) -> Self {
        let place = value.and_then(|value| self.places.get(&std::ptr::from_ref(value)));
        Self {
            places: self.places,
            span: place.map_or(self.span, |range| {
                Span::new(self.span.source, range.clone())
            }),
            input: self.input,
            asked: self.asked,
            key,
            value: value.filter(|value| !matches!(value, JsonValue::Null)),
        }
    }

    /// The last value under a key, as in Python.
    pub(crate) fn get(&self, key: &str) -> Self {
        let pairs = match self.value {
            Some(JsonValue::Object(pairs)) => &pairs[..],
            _ => &[],
        };
        let values = pairs
            .iter()
            .filter(|pair| pair.0 == key)
            .map(|pair| &pair.1);
        let mut last = None;
        for value in values {
            self.asked.borrow_mut().insert(value);
            last = Some(value);
        }
        let dot = if self.key.is_empty() { "" } else { "." };
        self.child(format!("{}{dot}{key}", self.key), last)
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        matches!(self.value, Some(JsonValue::Object(pairs)) if pairs.iter().any(|pair| pair.0 == key))
    }

    /// An error that names the key and the value: "`a.b` is 3, but {problem}".
    pub(crate) fn refuse(&self, problem: &str, help: &str) -> Box<Diagnostic> {
        let value = match self.value {
            None | Some(JsonValue::Null) => "missing".to_owned(),
            Some(JsonValue::Bool(flag)) => flag.to_string(),
            Some(JsonValue::Whole(number)) => number.to_string(),
            Some(JsonValue::OtherNumber(number)) => number.clone(),
            Some(JsonValue::Text(text))
                if text.parse::<i64>().is_ok() || text == "true" || text == "false" =>
            {
                format!("the text {}", quoted(text))
            }
            Some(JsonValue::Text(text)) => quoted(text),
            Some(JsonValue::List(items)) if items.is_empty() => "an empty list".to_owned(),
            Some(JsonValue::List(_)) => "a list".to_owned(),
            Some(JsonValue::Object(_)) => "an object".to_owned(),
        };
        let message = match self.key.as_str() {
            "" => format!("the value is {value}, but {problem}"),
            key => format!("`{key}` is {value}, but {problem}"),
        };
        self.input.fault(self.span.range(), message, help)
    }

    pub(crate) fn must_be(&self, kind: &str) -> Box<Diagnostic> {
        let verb = if self.value.is_some() {
            "Change it to"
        } else {
            "Add it as"
        };
        self.refuse(&format!("must be {kind}"), &format!("{verb} {kind}."))
    }

    pub(crate) fn optional<T>(&self, read: impl FnOnce(&Self) -> Checked<T>) -> Checked<Option<T>> {
        self.value.map(|_| read(self)).transpose()
    }

    pub(crate) fn or_default<T: Default>(
        &self,
        read: impl FnOnce(&Self) -> Checked<T>,
    ) -> Checked<T> {
        Ok(self.optional(read)?.unwrap_or_default())
    }

    pub(crate) fn text(&self) -> Checked<String> {
        match self.value {
            Some(JsonValue::Text(text)) => Ok(text.clone()),
            _ => Err(self.must_be("text in double quotes")),
        }
    }

    /// Text that is neither blank nor padded.
    pub(crate) fn name(&self) -> Checked<String> {
        let text = self.text()?;
        match text.trim() {
            "" => Err(self.refuse("must not be blank", "Fill it in, or remove it.")),
            trimmed if trimmed != text => {
                Err(self.refuse("must not be padded", "Remove the spaces around it."))
            }
            _ => Ok(text),
        }
    }

    pub(crate) fn flag(&self) -> Checked<bool> {
        match self.value {
            Some(JsonValue::Bool(flag)) => Ok(*flag),
            _ => Err(self.must_be("true or false")),
        }
    }

    pub(crate) fn object(&self) -> Checked<&Self> {
        match self.value {
            Some(JsonValue::Object(_)) => Ok(self),
            _ => Err(self.must_be("an object in { }")),
        }
    }

    pub(crate) fn items(&self) -> Checked<impl ExactSizeIterator<Item = Self>> {
        let Some(JsonValue::List(items)) = self.value else {
            return Err(self.must_be("a list in [ ]"));
        };
        let item = |(at, item)| self.child(format!("{}[{at}]", self.key), Some(item));
        Ok(items.iter().enumerate().map(item))
    }

    pub(crate) fn list<T>(&self, read: impl Fn(&Self) -> Checked<T>) -> Checked<Vec<T>> {
        self.items()?.map(|item| read(&item)).collect()
    }

    pub(crate) fn names(&self) -> Checked<Vec<String>> {
        self.list(Self::name)
    }

    /// The span of each item, if this is a list.
    pub(crate) fn item_spans(&self) -> Vec<Span> {
        let items = self.items().into_iter().flatten();
        items.map(|item| item.span).collect()
    }

    pub(crate) fn non_empty(&self) -> Checked<&Self> {
        match self.items()?.len() {
            0 => Err(self.refuse("must not be empty", "List at least one item.")),
            _ => Ok(self),
        }
    }

    /// The distinct keys of an object in their order, with their values.
    pub(crate) fn entries(&self) -> Checked<Vec<(&'a str, Self)>> {
        let Some(JsonValue::Object(pairs)) = self.value else {
            return Err(self.must_be("an object in { }"));
        };
        self.at_most(pairs.len(), "keys")?;
        let mut entries: Vec<(&str, Self)> = Vec::new();
        for (key, _) in pairs {
            if entries.iter().all(|entry| entry.0 != key) {
                entries.push((key, self.get(key)));
            }
        }
        Ok(entries)
    }

    pub(crate) fn at_most(&self, count: usize, what: &str) -> Checked<()> {
        let limit = limits::GATE_ITEMS;
        if count <= limit {
            return Ok(());
        }
        let problem = format!("its {count} {what} pass the limit of {limit}");
        Err(self.refuse(&problem, "Check that it is the right file."))
    }
}

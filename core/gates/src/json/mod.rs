//! JSON with the key of every value at hand, so that an error can name both.

mod value;

pub(crate) use self::value::Json;

use fanout_syntax::limits;

use crate::input::{GateInput, GateResult};
use crate::report::GateError;
use crate::words::quoted;

/// The values of a text that holds any number of them, back to back.
pub(crate) fn parse_all(input: GateInput, help: &str) -> GateResult<Vec<Json>> {
    let marks = input.text.bytes().filter(|byte| b",[{".contains(byte));
    let too_many = || {
        let message = format!("it is over the limit of {} values", limits::JSON_VALUES);
        input.error(message, "Check that it is the right file.")
    };
    if marks.count() > limits::JSON_VALUES {
        return Err(too_many());
    }
    let stream = serde_json::Deserializer::from_str(input.text).into_iter();
    let values: Result<Vec<Json>, _> = stream.take(limits::JSON_VALUES).collect();
    match values.map_err(|error| syntax_error(input, &error, help))? {
        values if values.is_empty() => Err(input.error("it is empty", help)),
        values if values.len() == limits::JSON_VALUES => Err(too_many()),
        values => Ok(values),
    }
}

/// Reads a file that is one object.
pub(crate) fn read<T>(
    input: GateInput,
    walk: impl FnOnce(&Field) -> GateResult<T>,
) -> GateResult<T> {
    walk(&Field::root(input, &parse_object(input)?))
}

fn parse_object(input: GateInput) -> GateResult<Json> {
    let help =
        "Write one JSON object, with double quotes, no comments and no comma after a last item.";
    let mut values = parse_all(input.within_size_limit()?, help)?;
    match (values.pop(), values.is_empty()) {
        (Some(object @ Json::Object(_)), true) => Ok(object),
        _ => Err(input.error("it is not one JSON object", help)),
    }
}

fn syntax_error(input: GateInput, error: &serde_json::Error, help: &str) -> GateError {
    let lines = input.text.split_inclusive('\n');
    let line_start: usize = lines
        .take(error.line().saturating_sub(1))
        .map(str::len)
        .sum();
    let offset = line_start + error.column().saturating_sub(1);
    let rest = input.text.get(offset..).unwrap_or_default();
    let text = error.to_string();
    let problem = match text.split(" at line ").next().unwrap_or_default() {
        _ if error.is_eof() => "the text ends too soon",
        _ if rest.starts_with("```") => "a Markdown fence is not part of it",
        _ if rest.starts_with(['/', '#']) => "it cannot have comments",
        "recursion limit exceeded" => "the nesting is over the limit of 127 levels",
        problem => problem,
    };

    input.error_at(offset, format!("invalid JSON: {problem}"), help)
}

/// A place in a JSON value, which may be empty. Null counts as missing.
pub(crate) struct Field<'a> {
    input: GateInput<'a>,
    key: String,
    pub value: Option<&'a Json>,
}

impl<'a> Field<'a> {
    pub(crate) fn root(input: GateInput<'a>, value: &'a Json) -> Self {
        Self {
            input,
            key: String::new(),
            value: Some(value),
        }
    }

    fn child(&self, key: String, value: Option<&'a Json>) -> Self {
        Self {
            input: self.input,
            key,
            value: value.filter(|value| !matches!(value, Json::Null)),
        }
    }

    /// The last value under a key, as in Python.
    pub(crate) fn get(&self, key: &str) -> Self {
        let pair = match self.value {
            Some(Json::Object(pairs)) => pairs.iter().rfind(|(name, _)| name == key),
            _ => None,
        };
        let dot = if self.key.is_empty() { "" } else { "." };
        self.child(format!("{}{dot}{key}", self.key), pair.map(|pair| &pair.1))
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        matches!(self.value, Some(Json::Object(pairs)) if pairs.iter().any(|pair| pair.0 == key))
    }

    /// An error that names the key and the value: "`a.b` is 3, but {problem}".
    pub(crate) fn refuse(&self, problem: &str, help: &str) -> GateError {
        let value = match self.value {
            None | Some(Json::Null) => "missing".to_owned(),
            Some(Json::Bool(flag)) => flag.to_string(),
            Some(Json::Whole(number)) => number.to_string(),

            Some(Json::OtherNumber(number)) => number.clone(),
            Some(Json::Text(text))
                if text.parse::<i64>().is_ok() || text == "true" || text == "false" =>
            {
                format!("the text {}", quoted(text))
            }
            Some(Json::Text(text)) => quoted(text),
            Some(Json::List(items)) if items.is_empty() => "an empty list".to_owned(),
            Some(Json::List(_)) => "a list".to_owned(),
            Some(Json::Object(_)) => "an object".to_owned(),
        };
        let message = match self.key.as_str() {
            "" => format!("the value is {value}, but {problem}"),
            key => format!("`{key}` is {value}, but {problem}"),
        };
        self.input.error(message, help)
    }

    pub(crate) fn must_be(&self, kind: &str) -> GateError {
        let verb = if self.value.is_some() {
            "Change it to"
        } else {
            "Add it as"
        };
        self.refuse(&format!("must be {kind}"), &format!("{verb} {kind}."))
    }

    pub(crate) fn optional<T>(
        &self,
        read: impl FnOnce(&Self) -> GateResult<T>,
    ) -> GateResult<Option<T>> {
        self.value.map(|_| read(self)).transpose()
    }

    pub(crate) fn or_default<T: Default>(
        &self,
        read: impl FnOnce(&Self) -> GateResult<T>,
    ) -> GateResult<T> {
        Ok(self.optional(read)?.unwrap_or_default())
    }

    pub(crate) fn text(&self) -> GateResult<String> {
        match self.value {
            Some(Json::Text(text)) => Ok(text.clone()),
            _ => Err(self.must_be("text in double quotes")),
        }
    }

    /// Text that is neither blank nor padded.
    pub(crate) fn name(&self) -> GateResult<String> {
        let text = self.text()?;
        match text.trim() {
            "" => Err(self.refuse("must not be blank", "Fill it in, or remove it.")),
            trimmed if trimmed != text => {
                Err(self.refuse("must not be padded", "Remove the spaces around it."))
            }
            _ => Ok(text),
        }
    }

    pub(crate) fn flag(&self) -> GateResult<bool> {
        match self.value {
            Some(Json::Bool(flag)) => Ok(*flag),
            _ => Err(self.must_be("true or false")),
        }
    }

    pub(crate) fn whole(&self) -> GateResult<u64> {
        match self.value {
            Some(Json::Whole(number)) => Ok(*number),
            _ => Err(self.must_be("a whole number")),
        }
    }

    pub(crate) fn object(&self) -> GateResult<&Self> {
        match self.value {
            Some(Json::Object(_)) => Ok(self),
            _ => Err(self.must_be("an object in { }")),
        }
    }

    pub(crate) fn items(&self) -> GateResult<impl ExactSizeIterator<Item = Self>> {
        let Some(Json::List(items)) = self.value else {
            return Err(self.must_be("a list in [ ]"));
        };
        let item = |(at, item)| self.child(format!("{}[{at}]", self.key), Some(item));
        Ok(items.iter().enumerate().map(item))
    }

    pub(crate) fn list<T>(&self, read: impl Fn(&Self) -> GateResult<T>) -> GateResult<Vec<T>> {
        self.items()?.map(|item| read(&item)).collect()
    }

    pub(crate) fn names(&self) -> GateResult<Vec<String>> {
        self.list(Self::name)
    }

    pub(crate) fn non_empty(&self) -> GateResult<&Self> {
        match self.items()?.len() {
            0 => Err(self.refuse("must not be empty", "List at least one item.")),
            _ => Ok(self),
        }
    }

    /// The distinct keys of an object in their order, with their values.
    pub(crate) fn entries(&self) -> GateResult<Vec<(&'a str, Self)>> {
        let Some(Json::Object(pairs)) = self.value else {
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

    pub(crate) fn at_most(&self, count: usize, what: &str) -> GateResult<()> {
        let limit = limits::GATE_ITEMS;
        if count <= limit {
            return Ok(());
        }
        let problem = format!("its {count} {what} pass the limit of {limit}");
        Err(self.refuse(&problem, "Check that it is the right file."))
    }
}

//! Reads the JSON files of the gates.

mod field;
mod places;
mod value;

pub(crate) use self::field::JsonField;
pub(crate) use self::value::JsonValue;

use fanout_syntax::{Checked, Diagnostic, limits, listed};

use self::field::AskedValues;
use crate::input::GateInput;
use crate::words::quoted;

const SYNTAX: &str =
    "Write one JSON object, with double quotes, no comments and no comma after a last item.";

/// Keys that hold text for people, which no rule reads.
const PROSE_KEYS: [&str; 8] = [
    "description",
    "comment",
    "note",
    "notes",
    "reason",
    "title",
    "tiers",
    "$schema",
];

/// Reads a file that is one object. The note names the keys that `walk` never asked for.
pub(crate) fn read<T>(
    input: GateInput,
    walk: impl FnOnce(&JsonField) -> Checked<T>,
) -> Checked<(T, Option<String>)> {
    let (root, asked) = (parse_object(input)?, AskedValues::default());
    let places = places::places(&root, input.text);
    let read = walk(&JsonField::root(input, &root, &asked, &places))?;
    let mut unknown = Vec::new();
    unknown_keys(&root, "", &asked, &mut unknown);
    let note = (!unknown.is_empty()).then(|| {
        let keys = listed(unknown.iter().map(|key| quoted(key)), "or");
        format!(
            "Fanout does not know {keys} in {}, so the real answer may differ.",
            input.name
        )
    });
    Ok((read, note))
}

fn unknown_keys(value: &JsonValue, path: &str, asked: &AskedValues, found: &mut Vec<String>) {
    match value {
        JsonValue::List(items) => {
            for (at, item) in items.iter().enumerate() {
                unknown_keys(item, &format!("{path}[{at}]"), asked, found);
            }
        }
        JsonValue::Object(pairs) => {
            let dot = if path.is_empty() { "" } else { "." };
            for (key, value) in pairs {
                let path = format!("{path:.200}{dot}{key}");
                if asked.borrow().contains(&std::ptr::from_ref(value)) {
                    unknown_keys(value, &path, asked, found);
                } else if !PROSE_KEYS.contains(&key.trim_start_matches('_'))
                    && !matches!(&**key, "$comment" | "//")
                    && found.len() < limits::ERRORS
                {
                    found.push(path);
                }
            }
        }
        _ => {}
    }
}

fn parse_object(input: GateInput) -> Checked<JsonValue> {
    let text = input.within_size_limit()?.text;
    if text.trim().is_empty() {
        return Err(input.fault(0..0, "it is empty", SYNTAX));
    }
    if text.bytes().filter(|byte| b",[{".contains(byte)).count() > limits::JSON_VALUES {
        let message = format!("it is over the limit of {} values", limits::JSON_VALUES);
        return Err(input.fault(0..0, message, "Check that it is the right file."));
    }
    match serde_json::from_str(text).map_err(|error| json_error(input, &error, SYNTAX))? {
        object @ JsonValue::Object(_) => Ok(object),
        _ => Err(input.fault(0..0, "it is not one JSON object", SYNTAX)),
    }
}

pub(crate) fn json_error(
    input: GateInput,
    error: &serde_json::Error,
    help: &str,
) -> Box<Diagnostic> {
    let lines = input.text.split_inclusive('\n');
    let line_start: usize = lines
        .take(error.line().saturating_sub(1))
        .map(str::len)
        .sum();
    let offset = line_start + error.column().saturating_sub(1);
    let rest = input
        .text
        .get(offset..)
        .filter(|_| error.is_syntax())
        .unwrap_or_default();
    let text = error.to_string();
    let problem = match text.split(" at line ").next().unwrap_or_default() {
        _ if error.is_eof() => "the text ends too soon",
        _ if rest.starts_with("```") => "a Markdown fence is not part of it",
        _ if rest.starts_with(['/', '#']) => "it cannot have comments",
        "recursion limit exceeded" => "the nesting is over the limit of 127 levels",
        problem => problem,
    };

    let message = match error.is_data() {
        true => problem.replace("expected u64", "expected a whole number"),
        false => format!("invalid JSON: {problem}"),
    };
    let on_boundary = |at: &usize| input.text.is_char_boundary(*at);
    let start = (0..=offset).rev().find(on_boundary).unwrap_or_default();
    let width = input.text[start..].chars().next().map_or(0, char::len_utf8);
    input.fault(start..start + width, message, help)
}

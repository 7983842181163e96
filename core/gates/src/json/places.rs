//! Where each value of a JSON text is, which `serde_json` does not say.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::value::JsonValue;

/// What to underline for each value: its own text, or the key of a list or an object.
pub(super) type Places = FxHashMap<*const JsonValue, Range<usize>>;

/// `root` was parsed from `text`, so its keys and values come in the order of the tokens.
pub(super) fn places(root: &JsonValue, text: &str) -> Places {
    let mut places = Places::default();
    place(root, None, &mut tokens(text.as_bytes()), &mut places);
    places
}

fn place(
    value: &JsonValue,
    key: Option<Range<usize>>,
    tokens: &mut dyn Iterator<Item = Range<usize>>,
    places: &mut Places,
) {
    let own = tokens.next().unwrap_or_default();
    let is_nested = matches!(value, JsonValue::List(_) | JsonValue::Object(_));
    places.insert(value, key.filter(|_| is_nested).unwrap_or(own));
    match value {
        JsonValue::List(items) => (items.iter()).for_each(|item| place(item, None, tokens, places)),
        JsonValue::Object(pairs) => {
            (pairs.iter()).for_each(|(_, item)| place(item, tokens.next(), tokens, places))
        }
        _ => {}
    }
}

/// The strings, other scalars and opening brackets of valid JSON.
fn tokens(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let is_between = |byte: &u8| b" \t\r\n,:]}".contains(byte);
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(|byte| !is_between(byte))?;
        end = start + 1;
        match bytes[start] {
            b'[' | b'{' => {}
            b'"' => {
                while *bytes.get(end)? != b'"' {
                    end += 1 + usize::from(bytes[end] == b'\\');
                }
                end += 1;
            }
            _ => end += bytes[end..].iter().position(is_between)?,
        }
        Some(start..end)
    })
}

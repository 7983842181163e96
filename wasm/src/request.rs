//! Turns a JavaScript argument into one of core's requests, or says what is wrong with it.

use js_sys::{Array, ArrayBuffer, Object, Promise, TypeError};
use serde::de::DeserializeOwned;
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::strict::Strict;

/// Deeper than any request, and shallow enough to stop a cycle before it overflows the stack.
const MAX_DEPTH: usize = 8;

pub fn read<T: DeserializeOwned>(function: &str, argument: JsValue) -> Result<T, TypeError> {
    convert(argument).map_err(|problem| TypeError::new(&format!("{function}(): {problem}")))
}

fn convert<T: DeserializeOwned>(argument: JsValue) -> Result<T, String> {
    let argument = if argument.is_undefined() {
        Object::new().into()
    } else {
        argument
    };
    if !argument.is_object() || Array::is_array(&argument) {
        return Err("the argument must be an object of named options".into());
    }
    check_plain(&argument, "", 0)?;
    // By way of `Value`, because serde-wasm-bindgen never visits a struct's unknown keys.
    let value: Value =
        serde_wasm_bindgen::from_value(argument).map_err(|error| error.to_string())?;
    serde_path_to_error::deserialize(Strict(value)).map_err(|error| error.to_string())
}

fn check_plain(value: &JsValue, path: &str, depth: usize) -> Result<(), String> {
    if let Some(problem) = problem_with(value, depth) {
        let place = if path.is_empty() {
            "the argument"
        } else {
            path
        };
        return Err(format!("{place} {problem}"));
    }
    if !value.is_object() {
        return Ok(());
    }
    for pair in Object::entries(value.unchecked_ref()).iter() {
        let pair: Array = pair.unchecked_into();
        let key = pair.get(0).as_string().unwrap_or_default();
        let path = match (Array::is_array(value), path) {
            (true, _) => format!("{path}[{key}]"),
            (false, "") => key,
            (false, _) => format!("{path}.{key}"),
        };
        check_plain(&pair.get(1), &path, depth + 1)?;
    }
    Ok(())
}

fn problem_with(value: &JsValue, depth: usize) -> Option<&'static str> {
    if depth > MAX_DEPTH {
        Some("is nested too deeply, or contains itself")
    } else if ArrayBuffer::is_view(value) || value.is_instance_of::<ArrayBuffer>() {
        Some("is bytes; pass text, as from readFileSync(path, \"utf8\")")
    } else if value.is_instance_of::<Promise>() {
        Some("is a promise; await it first")
    } else if value.as_f64().is_some_and(|number| !number.is_finite()) {
        Some("is NaN or infinite")
    } else if value.is_function()
        || value.is_symbol()
        || value.is_object() && !is_array_or_record(value)
    {
        Some("must be a string, number, boolean, array or plain object")
    } else {
        None
    }
}

/// By the value's tag, not its class, so that objects from another frame or `vm` context pass.
fn is_array_or_record(value: &JsValue) -> bool {
    // Only an object's own fields are read, so one that inherits them all would pass for `{}`.
    let only_inherits = || {
        let prototype = Object::get_prototype_of(value);
        let is_derived = !prototype.is_null() && !Object::get_prototype_of(&prototype).is_null();
        is_derived && Object::keys(value.unchecked_ref::<Object>()).length() == 0
    };
    Array::is_array(value) || (tag_of(value) == "[object Object]" && !only_inherits())
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["Object", "prototype", "toString"], js_name = call)]
    fn tag_of(value: &JsValue) -> String;
}

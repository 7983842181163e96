mod arguments;
mod gates;
mod matrix;
mod review;
mod run;
mod workflows;

use js_sys::{Error, JSON};
use serde_json::Value;
use wasm_bindgen::prelude::*;

type Export = fn(JsValue) -> Result<JsValue, JsValue>;

fn to_js(value: &Value) -> JsValue {
    JSON::parse(&value.to_string()).unwrap()
}

/// Through `JSON.stringify`, which would lose anything that is not a plain object.
fn from_js(value: &JsValue) -> Value {
    serde_json::from_str(&String::from(JSON::stringify(value).unwrap())).unwrap()
}

fn call(function: Export, request: Value) -> Value {
    from_js(&function(to_js(&request)).unwrap())
}

fn thrown(function: Export, request: JsValue) -> Error {
    function(request).unwrap_err().dyn_into().unwrap()
}

/// One field of each object in a list.
fn pluck(list: &Value, field: &str) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[field].clone())
        .collect()
}

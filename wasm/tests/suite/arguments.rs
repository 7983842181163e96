use fanout_wasm::{cut, diff, expand};
use serde_json::json;
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{Export, call, from_js, thrown};

fn js(expression: &str) -> JsValue {
    js_sys::eval(&format!("({expression})")).unwrap()
}

fn assert_refused(function: Export, argument: &str, expected: &str) {
    let error = thrown(function, js(argument));
    let message = String::from(error.message());
    assert_eq!(error.name(), "TypeError", "{argument}");
    assert!(message.contains(expected), "{argument}: {message}");
}

#[wasm_bindgen_test]
fn a_wrong_argument_is_named() {
    for (argument, expected) in [
        (
            "'{jobs: [test]}'",
            "expand(): the argument must be an object",
        ),
        ("null", "the argument must be an object"),
        ("[]", "the argument must be an object"),
        (
            "{workflow: 'nightly'}",
            "unknown field `workflow`, expected one of `matrix`",
        ),
        ("{workflows: 'nightly'}", "workflows: invalid type: string"),
        (
            "{workflows: ['nightly', 7]}",
            "workflows[1]: invalid type: integer",
        ),
        ("{matrix: new Uint8Array(4)}", "matrix is bytes; pass text"),
        (
            "{matrix: Promise.resolve('')}",
            "matrix is a promise; await it first",
        ),
        (
            "{workflows: new Set(['nightly'])}",
            "workflows must be a string, number",
        ),
        (
            "{workflows: [() => 1]}",
            "workflows[0] must be a string, number",
        ),
        ("{matrix: NaN}", "matrix is NaN or infinite"),
        (
            "{workflows: [-Infinity]}",
            "workflows[0] is NaN or infinite",
        ),
        ("{matrix: []}", "matrix: invalid type: sequence"),
        ("{matrix: {}}", "matrix: invalid type: map"),
        (
            "new (class { get matrix() { return ''; } })()",
            "the argument must be a string, number",
        ),
        ("(loop => loop.entry = loop)({})", "contains itself"),
    ] {
        assert_refused(expand, argument, expected);
    }
}

#[wasm_bindgen_test]
fn nested_and_missing_options_are_named() {
    assert_refused(
        diff,
        "{old: {entri: ''}}",
        "diff(): old.entri: unknown field",
    );
    assert_refused(diff, "{old: []}", "diff(): old: invalid type: array");
    assert_refused(
        cut,
        "{legs: ['a', '{}'], sha: ''}",
        "cut(): legs: invalid type: array",
    );
    assert_refused(cut, "{legs: {text: '{}'}}", "cut(): missing field `sha`");
}

#[wasm_bindgen_test]
fn undefined_and_null_count_as_left_out() {
    let usual = call(expand, json!({}));
    assert_eq!(usual["workflows"], json!(["pull_request"]));
    for argument in [
        "undefined",
        "{matrix: undefined, workflows: null, allow_override: undefined}",
    ] {
        assert_eq!(from_js(&expand(js(argument)).unwrap()), usual);
    }
}

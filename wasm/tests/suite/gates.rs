use fanout_wasm::{changes, cut, route};
use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{call, from_js, thrown, to_js};

macro_rules! sample {
    ($name:literal) => {
        json!({"text": include_str!(concat!("../../../static/gates/", $name))})
    };
}

fn cut_request(evidence: Value) -> Value {
    json!({"legs": sample!("candidate-legs.json"), "sha": "c0de".repeat(10), "evidence": [evidence]})
}

#[wasm_bindgen_test]
fn changes_gives_the_full_and_lite_projects() {
    let report = call(
        changes,
        json!({"projects": sample!("projects.yaml"), "diff": {"text": "thrust/testing/sort.cu"}}),
    );
    assert_eq!(report["full_build"], json!(["thrust"]));
    assert_eq!(report["lite_build"], json!(["packaging"]));
}

#[wasm_bindgen_test]
fn route_gives_selectors_as_a_plain_object() {
    let request = json!({"tier": sample!("ci-tier.json"), "impact": sample!("ci-impact.json"), "event": {"name": "schedule"}});
    let report = call(route, request);
    let selectors = report["selectors"].as_object().unwrap();
    assert_eq!(report["tier"], "full");
    assert!(!selectors.is_empty() && selectors.values().all(|set| set == true));
}

#[wasm_bindgen_test]
fn cut_is_green_only_on_full_evidence() {
    assert_eq!(
        call(cut, cut_request(sample!("runs-allowed.json")))["green"],
        true
    );
    assert_eq!(
        call(cut, cut_request(sample!("runs-refused.json")))["green"],
        false
    );
}

#[wasm_bindgen_test]
fn unreadable_evidence_throws_with_its_place() {
    let error = thrown(
        cut,
        to_js(&cut_request(
            json!({"name": "runs.json", "text": "{\n\"jobs\": [,"}),
        )),
    );
    let cause = from_js(&error.cause());
    assert_eq!(error.name(), "GateError");
    assert!(error.message().starts_with("runs.json:2:", 0));
    assert_eq!(
        (&cause["file"], &cause["line"]),
        (&json!("runs.json"), &json!(2))
    );
}

use fanout_wasm::{expand, override_for, results, times};
use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{call, pluck, thrown, to_js};

const SAMPLE: &str = include_str!("../../../static/sample-matrix.yaml");

/// A matrix whose workflow `small` has two builds, and a run of it in which the second fails.
fn ran() -> (String, Value) {
    let small = "\n  small:\n    - {jobs: [build], project: cudax, std: [17, 20]}\n  nightly:\n";
    let matrix = SAMPLE.replacen("\n  nightly:\n", small, 1);
    let plan = call(expand, json!({"matrix": matrix, "workflows": ["small"]}));
    let jobs = [(0, "success"), (1, "failure")].map(|(at, conclusion)| {
        let [group, name] = ["group", "name"].map(|key| plan["jobs"][at][key].as_str().unwrap());
        json!({"run_id": 37_000_000_001_u64, "name": format!("{group} / {name}"), "conclusion": conclusion,
            "started_at": "2026-10-01T00:00:00Z", "completed_at": "2026-10-01T00:10:00Z"})
    });
    (matrix, json!([{"text": json!(jobs).to_string()}]))
}

#[wasm_bindgen_test]
fn results_lead_to_the_override_of_the_failures() {
    let (matrix, evidence) = ran();
    let report = call(
        results,
        json!({"plan": {"matrix": matrix}, "evidence": evidence}),
    );
    assert_eq!(pluck(&report["jobs"], "state"), json!(["green", "red"]));
    assert_eq!(
        (&report["green"], &report["seconds"]),
        (&json!(false), &json!(1200))
    );
    let again = call(
        override_for,
        json!({"files": {"ci/matrix.yaml": matrix}, "failed": evidence}),
    );
    assert_eq!(
        (&again["jobs"], &again["failures"]),
        (&json!(1), &report["failures"])
    );
}

#[wasm_bindgen_test]
fn times_keep_estimates_apart_and_never_use_the_sample() {
    let (matrix, evidence) = ran();
    let report = call(
        times,
        json!({"plan": {"matrix": matrix, "workflows": ["small"]}, "evidence": evidence}),
    );
    assert_eq!(pluck(&report["jobs"], "is_estimate"), json!([false, true]));
    assert_eq!(
        thrown(times, to_js(&json!({"evidence": evidence}))).name(),
        "GateError"
    );
}

use fanout_wasm::{actions, check, idle_paths, test};
use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{call, pluck, thrown, to_js};

const WORKFLOW: &str = "
on: push
jobs:
  test: {runs-on: linux, steps: [run: make], strategy: {matrix: {python: [3.10]}}}
  deploy: {runs-on: linux, steps: [run: make], needs: test, if: vars.DEPLOY == 'yes'}
";

fn request(event: &str, values: Value) -> Value {
    json!({"workflows": [{"name": "ci.yml", "text": WORKFLOW}], "event": event, "values": values})
}

#[wasm_bindgen_test]
fn actions_names_what_a_job_waits_for_and_takes_it() {
    let report = call(actions, request("push", json!({})));
    assert_eq!(report["starts"], json!({"ci.yml": true}));
    assert_eq!(report["jobs"][0]["matrix"], json!({"python": 3.1}));
    assert_eq!(pluck(&report["jobs"], "state"), json!(["runs", "unknown"]));
    assert_eq!(pluck(&report["awaited"], "name"), json!(["vars.DEPLOY"]));
    let report = call(actions, request("push", json!({"vars.DEPLOY": "yes"})));
    assert_eq!(pluck(&report["jobs"], "state"), json!(["runs", "runs"]));
}

#[wasm_bindgen_test]
fn an_unknown_event_throws() {
    assert_eq!(
        thrown(actions, to_js(&request("psuh", json!({})))).name(),
        "RequestError"
    );
}

#[wasm_bindgen_test]
fn check_recognises_a_workflow() {
    let report = call(check, json!({"matrix": WORKFLOW}));
    assert_eq!(
        pluck(&report["diagnostics"], "code"),
        json!(["number-changed"])
    );
    assert!(report["not_checked"].as_str().unwrap().contains("steps"));
}

#[wasm_bindgen_test]
fn a_repository_gets_its_rules_scenarios_and_idle_paths_judged() {
    let request = |scenarios: &str| {
        json!({
            "files": {
                ".github/workflows/ci.yml": "on: {pull_request: {paths: ['src/**']}}\njobs: {unit: {runs-on: x, steps: [run: make]}}",
                ".github/fanout.yml": format!("version: 1\nscenarios: [{scenarios}]"),
            },
            "repository": {
                "tracked_paths": ["docs/guide.md", "src/lib.c"],
                "rules": [r#"{"protection": {"required_status_checks": {"contexts": ["unit"]}}}"#],
            },
        })
    };
    let docs = request("{name: Docs, paths: [docs/guide.md], runs: ['id:unit']}");
    assert_eq!(
        pluck(&call(check, docs.clone())["diagnostics"], "code"),
        json!(["stuck-check"])
    );
    let report = call(test, docs.clone());
    assert_eq!(report["passed"], false);
    assert_eq!(
        report["scenarios"][0]["failures"][0]["jobs"][0]["state"],
        "skipped"
    );
    assert_eq!(
        pluck(&call(idle_paths, docs), "folder"),
        json!([".github/", "docs/"])
    );
    let message = String::from(thrown(test, to_js(&request("{nam: Docs}"))).message());
    assert!(message.contains("fanout.yml:2:14"), "{message}");
}

#[wasm_bindgen_test]
fn the_longest_chain_of_operators_fits_the_stack() {
    let text = format!(
        "on: push\njobs: {{a: {{runs-on: x, steps: [run: make], if: {}1}}}}",
        "1 && ".repeat(1_000)
    );
    let report = call(
        actions,
        json!({"workflows": [{"text": text}], "event": "push"}),
    );
    assert_eq!(pluck(&report["jobs"], "state"), json!(["runs"]));
}

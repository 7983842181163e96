use fanout_wasm::{check, diff, expand, explain, fix};
use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{call, pluck, thrown, to_js};

const ANNOTATED_EXAMPLE: &str = r#"
- {jobs: ['test'],
   project: 'thrust',
   std: 'max',
   cxx: ['gcc', 'clang'],  # one of each
   gpu: 'h100',
   sm: 'gpu',
   cmake_options: '-DCMAKE_CUDA_FLAGS="-lineinfo"'}
"#;

#[wasm_bindgen_test]
fn the_annotated_example_gives_six_jobs() {
    let plan = call(expand, json!({"entry": ANNOTATED_EXAMPLE}));
    let column = |field| pluck(&plan["jobs"], field);
    let (cpu, h100) = ("linux-amd64-cpu16", "linux-amd64-gpu-h100-latest-1");
    assert_eq!(plan["accepted"], true);
    assert_eq!(
        column("job"),
        json!([
            "build", "test_cpu", "test_gpu", "build", "test_cpu", "test_gpu"
        ])
    );
    assert_eq!(
        column("cxx"),
        json!(["clang22", "clang22", "clang22", "gcc16", "gcc16", "gcc16"])
    );
    assert_eq!(column("std"), json!(vec!["23"; 6]));
    assert_eq!(column("sm"), json!(vec!["90"; 6]));
    assert_eq!(column("runner"), json!([cpu, cpu, h100, cpu, cpu, h100]));
    assert_eq!(
        column("gpu"),
        json!([null, null, "h100", null, null, "h100"])
    );
}

#[wasm_bindgen_test]
fn a_bad_entry_is_a_diagnostic_beside_the_other_jobs() {
    let entry = "- {jobs: [build], project: cudax}\n- {args: '🚀', jobs: [build], project: thurst}";
    let plan = call(expand, json!({"entry": entry}));
    assert_eq!(plan["accepted"], false);
    assert_eq!(pluck(&plan["jobs"], "project"), json!(["cudax"]));
    assert_eq!(pluck(&plan["diagnostics"], "line"), json!([2]));
    assert_eq!(pluck(&plan["diagnostics"], "column"), json!([39]));
}

#[wasm_bindgen_test]
fn check_counts_each_workflow_of_the_sample() {
    let report = call(check, json!({}));
    let workflows = report["workflows"].as_array().unwrap();
    let jobs = |name: &str| {
        &workflows
            .iter()
            .find(|workflow| workflow["name"] == name)
            .unwrap()["jobs"]
    };
    assert_eq!(report["accepted"], true);
    assert_eq!(
        [
            jobs("pull_request"),
            jobs("pull_request_lite"),
            jobs("nightly")
        ],
        [114, 28, 365]
    );
}

#[wasm_bindgen_test]
fn fix_returns_the_mended_text() {
    let fixed = call(fix, json!({"entry": "{jobs: [build], ctk: 13.0}  # mine"}));
    assert_eq!(fixed["text"], "{jobs: [build], ctk: '13.0'}  # mine");
    assert_eq!(fixed["applied"], 1);
}

#[wasm_bindgen_test]
fn explain_names_what_an_exclusion_dropped() {
    let report = call(
        explain,
        json!({"plan": {"entry": "{jobs: [test], project: libcudacxx, cxx: msvc}"}}),
    );
    assert_eq!(pluck(&report["dropped"], "jobs"), json!([["test"]]));
}

#[wasm_bindgen_test]
fn explain_throws_for_a_job_that_is_not_there() {
    let error = thrown(explain, to_js(&json!({"job": "no-such-id"})));
    assert_eq!(error.name(), "RequestError");
    assert!(error.message().includes("no-such-id", 0));
}

#[wasm_bindgen_test]
fn diff_compares_by_identity() {
    let plan =
        |cxx| json!({"entry": format!("{{jobs: [build], project: thrust, cxx: [clang, {cxx}]}}")});
    let report = call(diff, json!({"old": plan("gcc14"), "new": plan("gcc15")}));
    assert_eq!(pluck(&report["removed"], "cxx"), json!(["gcc14"]));
    assert_eq!(pluck(&report["added"], "cxx"), json!(["gcc15"]));
}

#[wasm_bindgen_test]
fn deep_nesting_is_refused_within_the_wasm_stack() {
    let plan = call(expand, json!({"matrix": "[".repeat(10_000)}));
    assert_eq!(plan["accepted"], false);
}

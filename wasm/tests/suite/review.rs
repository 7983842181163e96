use fanout_wasm::{expand, override_for, review};
use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{call, pluck, thrown, to_js};

const BASE: &str = include_str!("../../../static/sample-matrix.yaml");
const ENTRY: &str = "{jobs: ['build'], project: 'cudax', args: '-v'}";

fn change() -> Value {
    let head = BASE.replacen(
        "\n  nightly:\n",
        &format!("\n  nightly:\n    - {ENTRY}\n"),
        1,
    );
    json!({"files": {"ci/matrix.yaml": head}, "base": {"ci/matrix.yaml": BASE}})
}

#[wasm_bindgen_test]
fn review_finds_the_untested_job_and_says_what_it_lacked() {
    let report = call(review, change());
    assert_eq!(report["verdict"], "accepted");
    assert_eq!(pluck(&report["untested"], "project"), json!(["cudax"]));
    assert_eq!(report["untested_override"]["entries"], json!([ENTRY]));
    assert_eq!(report["missing"].as_array().unwrap().len(), 3);
}

#[wasm_bindgen_test]
fn review_refuses_texts_with_nothing_to_judge() {
    for request in [
        json!({"files": {}}),
        json!({"files": {"./ci/matrix.yaml": BASE}, "base": {"./ci/matrix.yaml": BASE}}),
        json!({"files": {"matrix.yaml": BASE}}),
    ] {
        let error = thrown(review, to_js(&request));
        assert!(String::from(error.message()).contains("its path from the repository's root"));
    }
    let workflow = "on: push\njobs: {build: {runs-on: linux, steps: [run: make]}}\n";
    let request = json!({"files": {".github/workflows/ci.yml": workflow}, "base": {}});
    assert_eq!(call(review, request)["verdict"], "accepted");
}

#[wasm_bindgen_test]
fn a_path_that_is_not_from_the_root_is_refused_on_either_side() {
    for side in ["files", "base"] {
        for path in ["./ci/matrix.yaml", "/ci/matrix.yaml", "ci\\matrix.yaml"] {
            let mut request = change();
            request[side][path] = json!(BASE);
            let of_review = thrown(review, to_js(&request));
            request["changed"] = json!(true);
            for error in [of_review, thrown(override_for, to_js(&request))] {
                let message = String::from(error.message());
                assert!(message.contains(&format!("`{side}` has `{path}`")));
            }
        }
    }
}

#[wasm_bindgen_test]
fn override_writes_entries_that_run_and_clears_them_again() {
    let mut request = change();
    (request["changed"], request["write"]) = (json!(true), json!(true));
    let written = &call(override_for, request)["matrix"];
    let plan = call(expand, json!({"matrix": written}));
    assert_eq!(plan["workflows"], json!(["override"]));
    assert_eq!(pluck(&plan["jobs"], "project"), json!(["cudax"]));
    let cleared = call(
        override_for,
        json!({"files": {"ci/matrix.yaml": written}, "clear": true}),
    );
    assert_eq!(cleared["matrix"], change()["files"]["ci/matrix.yaml"]);
}

#[wasm_bindgen_test]
fn override_refuses_a_request_that_chooses_no_jobs() {
    let error = thrown(override_for, to_js(&change()));
    assert!(String::from(error.message()).contains("Give one of `changed`"));
}

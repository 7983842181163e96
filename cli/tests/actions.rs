//! `fanout actions`, and `check` on GitHub's workflows.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

/// Only a push builds the arm64 leg.
const BUNDLE: &str = "
on:
  pull_request:
  push: {branches: [main], tags: ['v*']}
jobs:
  build:
    name: Build
    uses: ./.github/workflows/build.yml
    with: {cpu: '${{ matrix.cpu }}'}
    strategy:
      matrix:
        cpu: ${{ fromJSON(github.event_name == 'push' && '[\"x64\", \"arm64\"]' || '[\"x64\"]') }}
  publish: {runs-on: linux, needs: build, if: github.ref_type == 'tag', steps: [run: make publish]}
";
const BUILD: &str = "
on: {workflow_call: {inputs: {cpu: {type: string}}}}
jobs:
  zip: {runs-on: '${{ inputs.cpu }}', steps: [run: make]}
";
const PLANNED: &str = "
on: [push, pull_request]
jobs:
  plan: {runs-on: linux, outputs: {os: '${{ steps.plan.outputs.os }}'}, steps: [{id: plan, run: ./plan}]}
  test: {runs-on: '${{ matrix.os }}', needs: plan, strategy: {matrix: {os: '${{ fromJSON(needs.plan.outputs.os) }}'}}, steps: [run: make]}
";

struct Checkout(TempDir);

impl Checkout {
    fn new() -> Self {
        let checkout = Self(TempDir::new().unwrap());
        fs::create_dir_all(checkout.0.path().join(".github/workflows")).unwrap();
        for (name, text) in [("bundle", BUNDLE), ("build", BUILD), ("planned", PLANNED)] {
            checkout.write(&format!("workflows/{name}.yml"), text);
        }
        checkout
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(".github").join(name), text).unwrap();
    }

    /// The exit code, standard output and standard error.
    fn run(&self, words: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fanout"));
        let done = command
            .args(words.split(' '))
            .current_dir(&self.0)
            .output()
            .unwrap();
        let [out, error] =
            [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (done.status.code().unwrap(), out, error)
    }

    fn json(&self, words: &str) -> Value {
        let (code, out, error) = self.run(words);
        assert_eq!(code, 0, "{error}");
        serde_json::from_str(&out).unwrap()
    }

    /// Each blind spot as `[code, serious, jobs]`.
    fn spots(&self) -> Vec<Value> {
        let report = self.json("actions --blind-spots --format json");
        let spots = report["blind_spots"].as_array().unwrap().iter();
        spots
            .map(|spot| json!([spot["code"], spot["serious"], spot["jobs"]]))
            .collect()
    }
}

#[test]
fn a_pull_request_is_listed_with_reasons_and_awaited_values() {
    let wanted = "\
On a pull request into main: 2 jobs run, 1 is skipped, 1 is unknown.

.github/workflows/bundle.yml, on pull_request
  runs     Build (x64) / zip  x64
  skipped  publish            `if: github.ref_type == 'tag'` is false. (.github/workflows/bundle.yml:13:47)

.github/workflows/planned.yml, on pull_request
  runs     plan  linux
  unknown  test  Its matrix waits for `needs.plan.outputs.os`. (.github/workflows/planned.yml:5:71)

Awaited
  --set needs.plan.outputs.os=VALUE  1 job
";
    assert_eq!(
        Checkout::new().run("actions"),
        (0, wanted.into(), String::new())
    );
}

#[test]
fn a_flag_gives_an_awaited_value() {
    let checkout = Checkout::new();
    let report = checkout.json(
        "actions .github/workflows/planned.yml --set needs.plan.outputs.os=[\"mac\"] --format json",
    );
    assert_eq!(
        (&report["jobs"][1]["name"], &report["jobs"][1]["runs_on"]),
        (&json!("test (mac)"), &json!(["mac"]))
    );
    assert_eq!(checkout.run("actions --set needs.plan.outputs.os=[]").0, 1);
    assert_eq!(checkout.run("actions --set plan.os=[]").0, 2);
}

#[test]
fn a_misspelt_value_is_named() {
    let checkout = Checkout::new();
    let warning = |name: &str| checkout.run(&format!("actions --set {name}=failure")).2;
    for (name, word) in [
        ("needs.plan.outputs.oss", "oss"),
        ("needs.pla.result", "pla"),
        ("needs.build/zap.result", "zap"),
        ("inputs.cpus", "cpus"),
        ("vars.DEPLOY", "DEPLOY"),
    ] {
        assert_eq!(
            warning(name),
            format!(
                "warning: `{name}` is given, and no workflow has the word `{word}`. Check its spelling.\n"
            )
        );
    }
    for name in ["needs.build/zip.result", "inputs.CPU", "github.actor"] {
        assert_eq!(warning(name), "");
    }
}

#[test]
fn a_pull_request_points_to_the_workflows_that_build_its_mirror() {
    let checkout = Checkout::new();
    checkout.write(
        "workflows/mirror.yml",
        "on: {push: {branches: ['pull-request/[0-9]+']}}\njobs: {mirrored: {runs-on: gpu, steps: [run: make]}}\n",
    );
    let note = checkout.run("actions").2;
    assert!(note.contains("starts mirror.yml."), "{note}");
    let (_, out, error) =
        checkout.run("actions --event branch --set github.ref_name=pull-request/1");
    assert!(out.contains("runs  mirrored"), "{out}");
    assert_eq!(error, "");
}

#[test]
fn a_named_file_finds_the_workflows_that_it_calls() {
    let report = Checkout::new().json(
        "actions ./.github/workflows/bundle.yml --event tag --set github.ref_name=v1 --format json",
    );
    assert_eq!(
        report["starts"],
        json!({"./.github/workflows/bundle.yml": true})
    );
    assert_eq!(report["jobs"][1]["name"], "Build (arm64) / zip");
}

#[test]
fn a_leg_that_only_a_push_builds_is_a_hole_until_the_cut_asks_for_it() {
    let checkout = Checkout::new();
    let (arm, release) = (
        ["Build (arm64) / zip"],
        json!(["release-only", false, ["publish"]]),
    );
    assert_eq!(
        checkout.spots(),
        [json!(["after-merge", true, arm]), release.clone()]
    );
    let list = |jobs: &[&str]| {
        checkout.write(
            "candidate-legs.json",
            &json!({"workflows": [{"file": "bundle.yml", "jobs": jobs}]}).to_string(),
        )
    };
    list(&["Build (x64) / zip", "Build (arm) / zip"]);
    assert_eq!(
        checkout.spots(),
        [
            json!(["unwatched-leg", true, arm]),
            json!(["undefined-job", true, ["Build (arm) / zip"]]),
            release.clone()
        ]
    );
    list(&arm);
    assert_eq!(
        checkout.spots(),
        [
            json!(["after-merge", false, arm]),
            release,
            json!(["unlisted-leg", false, ["Build (x64) / zip"]])
        ]
    );
}

#[test]
fn drafts_mark_what_a_step_chooses_and_have_not_drifted() {
    let checkout = Checkout::new();
    let (candidates, lanes) = (
        checkout.json("actions --draft candidate-legs"),
        checkout.json("actions --draft ci-lanes"),
    );
    assert_eq!(
        candidates["workflows"][0],
        json!({"file": "bundle.yml", "jobs": ["Build (x64) / zip", "Build (arm64) / zip"]})
    );
    assert_eq!(
        candidates["workflows"][1]["jobs"],
        json!(["plan", "test ${{ legs }}"])
    );
    assert!(
        candidates["workflows"][1]["description"]
            .as_str()
            .unwrap()
            .contains("needs.plan.outputs.os")
    );
    assert_eq!(lanes["lanes"][0]["legs"][1]["on"], json!({"push": true}));
    checkout.write("candidate-legs.json", &candidates.to_string());
    checkout.write("ci-lanes.json", &lanes.to_string());
    let drift = || {
        checkout
            .spots()
            .into_iter()
            .filter(|spot| spot[0] != "after-merge" && spot[0] != "release-only")
            .collect::<Vec<_>>()
    };
    assert_eq!(
        drift(),
        [
            json!(["undefined-job", true, ["test ${{ legs }}"]]),
            json!(["undefined-job", true, ["test ${{ legs }}"]])
        ]
    );
    checkout.write(
        "workflows/bundle.yml",
        &BUNDLE.replace("  pull_request:\n", "  workflow_dispatch:\n"),
    );
    let x64 = ["Build (x64) / zip"];
    assert!(
        drift().contains(&json!(["lane-drift", true, x64]))
            && drift().contains(&json!(["lane-drift", false, x64]))
    );
}

#[test]
fn check_recognises_a_workflow_and_expand_points_to_actions() {
    let checkout = Checkout::new();
    checkout.write(
        "pasted.txt",
        &format!(
            "\u{feff}{}",
            PLANNED
                .replace("needs: plan", "needs: plam")
                .replace('\n', "\r\n")
        ),
    );
    let (code, _, error) = checkout.run("check .github/pasted.txt .github/workflows/bundle.yml");
    assert_eq!(code, 1);
    assert!(
        error.contains("pasted.txt:5:46")
            && error.contains("bundle.yml: no errors, no warnings. Fanout does not check steps"),
        "{error}"
    );
    assert!(
        checkout
            .run("expand .github/workflows/bundle.yml")
            .2
            .contains("`fanout actions`")
    );
}

#[test]
fn check_takes_the_workflow_folder_for_its_files() {
    let checkout = Checkout::new();
    checkout.write("workflows/broken.yml", "on: push\n");
    let (code, _, error) = checkout.run("check .github/workflows");
    assert_eq!(code, 1);
    assert!(error.contains("broken.yml:1"), "{error}");
}

#[test]
fn a_filter_lists_and_counts_only_the_legs_that_match() {
    let checkout = Checkout::new();
    let out = checkout.run("actions --where runner:x64").1;
    assert!(
        out.contains("1 matching job runs.") && out.contains("Build (x64) / zip"),
        "{out}"
    );
    assert!(!out.contains("plan"), "{out}");
    let (_, out, error) = checkout.run("actions --where windos");
    assert_eq!(
        out,
        "On a pull request into main: no job that matches runs.\n"
    );
    assert_eq!(error, "warning: No job shows `windos`.\n");
}

//! The review of a change to GitHub's workflows, in a repository with no matrix.

use serde_json::{Value, json};

use crate::repository::*;

const CI: &str = ".github/workflows/ci.yml";
const TESTS: &str = ".github/workflows/tests.yml";
const CALLER: &str = "\
on: {pull_request: , push: {branches: [main]}}
jobs:
  tests: {uses: ./.github/workflows/tests.yml}
  bundle: {runs-on: macos, steps: [run: make bundle]}
";
const CALLED: &str = "\
on: workflow_call
jobs:
  unit: {runs-on: linux, steps: [run: make], strategy: {matrix: {python: ['3.12', '3.13']}}}
";

fn repository() -> Repository {
    Repository::with(&[(CI, CALLER), (TESTS, CALLED)])
}

#[test]
fn a_change_to_a_called_workflow_shows_under_each_event_of_its_caller() {
    let repository = repository();
    repository.write(TESTS, &CALLED.replace("3.12", "3.14"));
    let done = repository.run(&["review"]);
    assert_eq!(done.code, 0);
    assert_has(
        &done.out,
        "ci.yml  1 added, 1 removed on pull-request, draft, fork and push",
    );
    assert_has(&done.out, "- tests / unit (3.12), on linux");
    assert_has(&done.out, "+ tests / unit (3.14), on linux");
    assert!(!done.out.contains("matrix.yaml"), "{}", done.out);
}

#[test]
fn a_leg_that_only_a_push_builds_now_is_a_loss_and_a_new_hole() {
    let repository = repository();
    repository.write(
        CI,
        &CALLER.replace("macos", "macos, if: github.event_name == 'push'"),
    );
    let report: Value =
        serde_json::from_str(&repository.run(&["review", "--format", "json"]).out).unwrap();
    let legs = report["legs"].as_array().unwrap().iter();
    let legs: Vec<_> = legs
        .map(|leg| json!([leg["event"], leg["name"], leg["after"]]))
        .collect();
    assert_eq!(
        legs,
        ["pull-request", "draft", "fork"].map(|event| json!([event, "bundle", "skipped"]))
    );
    assert_eq!(report["blind_spots"][0]["code"], "after-merge");
    assert_eq!(report["blind_spots"][0]["subject"], "ci.yml: bundle");

    repository.commit("Hole");
    repository.write(TESTS, &format!("# A comment.\n{CALLED}"));
    let later = repository.run(&["review", "--base", "HEAD"]).out;
    assert_has(&later, "the same legs as before");
    assert!(!later.contains("after-merge"), "{later}");
}

#[test]
fn a_deleted_workflow_loses_its_legs() {
    let repository = repository();
    repository.git("rm -q -r .github");
    assert_has(&repository.run(&["review"]).out, "ci.yml  3 removed");
}

#[test]
fn an_error_fails_the_review_until_it_is_mended() {
    let repository = repository();
    repository.write(CI, &CALLER.replace("macos", "macos, needs: test"));
    let done = repository.run(&["review"]);
    assert_eq!(done.code, 1);
    assert_has(&done.out, "error[invalid-needs]");
    assert_has(&done.out, "The legs of `ci.yml` are not compared");

    repository.commit("Break");
    repository.write(
        ".github/workflows/new.yml",
        "on: pull_request\njobs: {lint: {runs-on: linux, steps: [run: make]}}",
    );
    let later = repository.run(&["review", "--base", "HEAD"]);
    assert_eq!(later.code, 1, "{}", later.out);
    assert_has(&later.out, "CI would reject `ci.yml`");
    assert_has(&later.out, "new.yml  1 added");
}

#[test]
fn a_legs_removal_is_held_against_the_candidate_legs() {
    let listed = r#"{"schema_version": 1, "workflows": [{"file": "ci.yml", "jobs": ["bundle"]}]}"#;
    let repository = Repository::with(&[
        (CI, CALLER),
        (TESTS, CALLED),
        (".github/candidate-legs.json", listed),
    ]);
    repository.write(CI, &CALLER.replace("bundle", "package"));
    assert_has(&repository.run(&["review"]).out, "hole[undefined-job]");
}

#[test]
fn a_call_to_another_repository_is_named_and_unknown_to_the_change_that_edits_it() {
    let caller = format!("{CALLER}  scan: {{uses: org/tools/.github/workflows/scan.yml@v1}}\n");
    let repository = Repository::with(&[(CI, &caller), (TESTS, CALLED)]);
    assert_eq!(repository.run(&["check"]).code, 0);
    for (old, new, code, words) in [
        (
            "macos",
            "windows",
            0,
            "Not judged: a workflow of `org/tools`",
        ),
        ("@v1", "@v2", 1, "calls a workflow of `org/tools`"),
        ("@v1", "@v1, with: {deep: true}", 1, "is unknown"),
        ("@v1", "@", 1, "`uses` does not name a workflow"),
    ] {
        repository.write(CI, &caller.replace(old, new));
        let done = repository.run(&["review"]);
        assert_eq!(done.code, code, "{}", done.out);
        assert_has(&done.out, words);
    }
}

const FILTERS: &str = "tools/filters.yml";
const FILTERED: &str = "\
on: [push, pull_request]
jobs:
  changes:
    runs-on: linux
    outputs: {rust: '${{ steps.filter.outputs.rust }}'}
    steps: [{id: filter, uses: dorny/paths-filter@v3, with: {filters: tools/filters.yml}}]
  rust: {runs-on: linux, steps: [run: make], needs: changes, if: \"github.repository != '' && needs.changes.outputs.rust == 'true'\"}
";

fn filtered() -> Repository {
    Repository::with(&[
        (CI, FILTERED),
        (FILTERS, "rust: ['crates/**', Cargo.toml]\n"),
        ("crates/a/lib.rs", ""),
        ("Cargo.toml", ""),
    ])
}

#[test]
fn a_file_of_path_filters_decides_what_the_pull_request_runs() {
    let repository = filtered();
    repository.write("README.md", "");
    let out = repository.run(&["review"]).out;
    assert_has(&out, "2 jobs run, 2 are skipped. That counts 1 job twice");
    assert_has(
        &out,
        "skipped `rust`: In its `if`, `needs.changes.outputs.rust == 'true'` is false.",
    );
    repository.write("crates/a/lib.rs", "// Edited.");
    assert_has(&repository.run(&["review"]).out, "4 jobs run.");
    repository.write(FILTERS, "rust: [Cargo.toml]\n");
    assert_has(
        &repository.run(&["review"]).out,
        "changes under `crates/` no longer match the filter `rust`, which decides `rust`",
    );
}

#[test]
fn a_change_that_breaks_its_path_filters_is_never_green() {
    let refuses = |repository: &Repository, words: &str| {
        let done = repository.run(&["review"]);
        assert_eq!(done.code, 1, "{}", done.out);
        assert_has(&done.out, words);
    };
    let repository = filtered();
    repository.write(CI, &FILTERED.replace(FILTERS, "filters.yml"));
    refuses(
        &repository,
        "The path filters in `filters.yml` were not read",
    );
    repository.write(CI, &FILTERED.replace(FILTERS, "'rust: [a'"));
    refuses(&repository, "The path filters in `ci.yml` are not YAML");
    repository.write(CI, FILTERED);
    repository.write(FILTERS, "rust: ['crates/**'\n");
    refuses(
        &repository,
        "The path filters in `tools/filters.yml` are not YAML",
    );
    repository.git("rm -qf tools/filters.yml");
    refuses(&repository, "The change deletes `tools/filters.yml`");
}

/// A quarter of the limit on legs, in a little over a quarter of 512 MB.
#[test]
#[cfg(target_os = "linux")]
fn thousands_of_wide_legs_are_compared_in_bounded_memory() {
    let wide = |value: &str| {
        let keys = String::from_iter((0..25).map(|key| format!(", key{key}: [{value}]")));
        let list = Vec::from_iter(0..16);
        let job = |id| {
            format!(
                "  j{id}: {{runs-on: x, steps: [run: make], strategy: {{matrix: {{a: {list:?}, b: {list:?}{keys}}}}}}}\n"
            )
        };
        "on: [push, pull_request]\njobs:\n".to_owned() + &String::from_iter((0..20).map(job))
    };
    let repository = Repository::with(&[(CI, &wide("old"))]);
    repository.write(CI, &wide("new"));
    for (words, wanted) in [
        ("actions --grid", "5,120 legs"),
        ("review", "5,120 added, 5,120 removed"),
    ] {
        let script = format!(r#"ulimit -v {} && exec "$0" {words}"#, 160 * 1024);
        let done = finish(command("sh", &repository.root).args(["-c", &script, FANOUT]));
        assert_has(&done.out, wanted);
    }
}

#[test]
fn a_job_without_steps_is_rejected_by_every_command_and_still_listed() {
    let sketch =
        "on: pull_request\njobs:\n  unit: {runs-on: linux, strategy: {matrix: {n: [1, 2]}}}\n";
    let repository = Repository::with(&[(CI, sketch)]);
    for command in ["review", "check", "actions"] {
        let done = repository.run(&[command]);
        assert_eq!(done.code, 1, "{done:?}");
        assert_has(&(done.out + &done.err), "the job `unit` has no steps");
    }
    assert_has(&repository.run(&["actions"]).out, "unit (2)");
}

//! The review of a change to GitHub's workflows, in a repository with no matrix.

use serde_json::{Value, json};

use crate::repository::*;

const CI: &str = ".github/workflows/ci.yml";
const TESTS: &str = ".github/workflows/tests.yml";
const CALLER: &str = "\
on: {pull_request: , push: {branches: [main]}}
jobs:
  tests: {uses: ./.github/workflows/tests.yml}
  bundle: {runs-on: macos}
";
const CALLED: &str = "\
on: workflow_call
jobs:
  unit: {runs-on: linux, strategy: {matrix: {python: ['3.12', '3.13']}}}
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
        "on: pull_request\njobs: {lint: {runs-on: linux}}",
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

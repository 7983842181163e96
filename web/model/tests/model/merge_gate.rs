//! A loaded repository's merge gate, as the page shows it.

use std::rc::Rc;

use fanout_engine::{KnownPath, Text};
use fanout_model::{Fields, WorkflowPreview};
use fanout_syntax::{Code, Verdict};
use serde_json::json;

use crate::canned_github::{Files, Github};

const CI: &str = ".github/workflows/ci.yml";
const WORKFLOW: &str = "\
on: {pull_request: {paths: ['src/**']}, push: {branches: [main]}, issues: }
jobs:
  test: {runs-on: linux, strategy: {matrix: {n: [1, 2]}}, steps: [{run: make}]}
  topical: {runs-on: linux, if: github.head_ref == 'topic', steps: [{run: make}]}
  big: {runs-on: linux, if: vars.BIG == 'yes', steps: [{run: make}]}
  gate: {runs-on: linux, needs: test, steps: [{run: echo fine}]}
";

fn preview(fields: &[(&str, &str)]) -> Rc<WorkflowPreview> {
    requiring(&["gate", "test (2)"], fields)
}

fn requiring(names: &[&str], fields: &[(&str, &str)]) -> Rc<WorkflowPreview> {
    let files = |source: &str| {
        Files::from([
            (CI.into(), WORKFLOW.into()),
            ("src/a.c".into(), source.into()),
        ])
    };
    let mut github = Github::new(&files(""), &files("int a;"), "Add a");
    let checks = json!({"required_status_checks": {"checks": Vec::from_iter(names.iter().map(|name| json!({"context": name, "app_id": 15368})))}});
    github.set(
        "branches/main",
        json!({"protected": true, "protection": checks}),
    );
    let inputs = github.inputs();
    let (head, base) = inputs.repositories();
    let form = (fields.iter()).fold(Fields::default(), |form, (name, text)| {
        form.with(name, text)
    });
    Rc::new(WorkflowPreview::of(&head, &inputs.change(&base), CI, &form).unwrap())
}

#[test]
fn the_rules_mark_their_jobs_and_bring_their_findings() {
    let preview = preview(&[]);
    let sheet = preview.sheet();
    let drawn = (0..sheet.count()).filter(|&row| sheet.source.is_in_graph(row));
    let required = drawn
        .map(|row| sheet.source.card(row))
        .filter(|card| card.is_required);
    assert_eq!(
        Vec::from_iter(required.map(|card| card.title)),
        ["test", "gate"]
    );
    assert!((preview.diagnostics.iter()).any(|found| found.code == Code::StuckCheck));
}

#[test]
fn a_failure_is_supposed_only_of_a_job_that_a_pull_request_may_run() {
    let supposed = preview(&[]).suppose_failure("test").unwrap();
    assert_eq!(supposed.failure.may_merge, Some(false));
    assert!(
        preview(&[("set.vars.BIG", "no")])
            .suppose_failure("big")
            .is_none()
    );
    assert!(
        preview(&[("event", "push")])
            .suppose_failure("test")
            .is_none()
    );
}

#[test]
fn a_check_that_no_job_has_is_a_problem_and_keeps_red_from_merging() {
    let says = |names| {
        requiring(names, &[])
            .suppose_failure("test")
            .unwrap()
            .sentence()
    };
    assert!(!says(&["gate"]).contains("cannot merge"));
    assert!(says(&["gate", "license"]).contains("cannot merge: `license` never reports"));
    let found = requiring(&["license"], &[]).diagnostics.clone();
    assert!(
        found
            .iter()
            .any(|found| found.message.contains("`license`"))
    );
}

#[test]
fn a_broken_file_of_scenarios_does_not_reject_the_workflow() {
    let repository = (preview(&[]).repository.clone()).with(
        KnownPath::SCENARIOS,
        Text::yours("fanout.yml", "version: 2"),
    );
    let shown =
        WorkflowPreview::of(&repository, &Default::default(), CI, &Fields::default()).unwrap();
    assert!(
        shown
            .diagnostics
            .iter()
            .any(|found| found.code == Code::InvalidScenario)
    );
    assert_eq!(shown.verdict(), Verdict::Accepted);
}

#[test]
fn a_copied_scenario_holds_though_it_knows_no_branch() {
    let shown = preview(&[("set.vars.BIG", "yes")]);
    let yaml = shown.scenario().unwrap();
    assert!(
        yaml.contains("id:big") && !yaml.contains("id:topical"),
        "{yaml}"
    );
    let file = Text::yours("fanout.yml", &*yaml);
    let repository = shown.repository.clone().with(KnownPath::SCENARIOS, file);
    assert!(
        repository.test_scenarios().unwrap().unwrap().passed,
        "{yaml}"
    );
    assert!(preview(&[("event", "on:issues")]).scenario().is_err());
}

#[test]
fn a_status_agrees_with_its_count() {
    let shown = preview(&[]);
    let sheet = shown.sheet_supposing(shown.suppose_failure("test").map(Rc::new));
    let mut statuses = (0..sheet.count()).filter_map(|job| sheet.status(job));
    let red = statuses.find(|one| one.label == "fails").unwrap();
    assert_eq!([red.counted(1), red.counted(2)], ["1 fails", "2 fail"]);
}

//! One of GitHub's workflows, as the page shows it.

use std::rc::Rc;

use fanout_actions::RunState;
use fanout_model::{Fields, GraphRow, SAMPLE_WORKFLOW, WorkflowPreview};
use fanout_syntax::Verdict;

const EXAMPLES: &str = "set.needs.plan.outputs.examples";

fn preview(text: &str, fields: &[(&str, &str)]) -> Rc<WorkflowPreview> {
    let add = |form: Fields, (name, value): &(&str, &str)| form.with(name, value);
    Rc::new(WorkflowPreview::alone(
        text,
        &fields.iter().fold(Fields::default(), add),
    ))
}

fn names(preview: &Rc<WorkflowPreview>, filter: &str) -> Vec<String> {
    let sheet = preview.sheet();
    let rows = sheet.matching(filter).into_iter();
    rows.map(|row| sheet.source.name(row)).collect()
}

fn awaited(preview: &WorkflowPreview) -> Vec<(&str, bool)> {
    let fields = preview.awaited.iter();
    fields.map(|field| (&*field.name, field.is_given)).collect()
}

#[test]
fn the_sample_is_clean_and_has_the_hole_that_its_comment_promises() {
    let sample = preview(SAMPLE_WORKFLOW, &[]);
    assert!(sample.diagnostics.is_empty());
    let spots = sample.grid().unwrap().blind_spots;
    let holes: Vec<_> = spots.iter().filter(|spot| spot.serious).collect();
    assert_eq!(holes.len(), 1);
    assert_eq!(holes[0].jobs, ["macos-wheel"]);
}

#[test]
fn an_awaited_value_keeps_its_field_once_it_is_given() {
    let name = "needs.plan.outputs.examples";
    let waiting = preview(SAMPLE_WORKFLOW, &[(EXAMPLES, " ")]);
    assert_eq!(awaited(&waiting), [(name, false)]);
    assert_eq!(names(&waiting, "state:unknown"), ["examples"]);
    let given = preview(SAMPLE_WORKFLOW, &[(EXAMPLES, r#"["a", "b"]"#)]);
    assert_eq!(awaited(&given), [(name, true)]);
    assert_eq!(
        names(&given, "id:examples"),
        ["examples (a)", "examples (b)"]
    );
    assert_eq!(
        preview(SAMPLE_WORKFLOW, &[(EXAMPLES, "[")]).verdict(),
        Verdict::Rejected
    );
}

#[test]
fn a_value_counts_only_where_it_is_awaited() {
    let text = SAMPLE_WORKFLOW.replace("'**'", "'v*'");
    let on = |event| preview(&text, &[("event", event), ("set.github.ref_name", "v1")]);
    assert_eq!(names(&on("tag"), "publish state:runs"), ["publish"]);
    assert_eq!(names(&on("push"), "macos state:runs"), ["macos-wheel"]);
    assert!(awaited(&on("push")).iter().all(|field| !field.1));
}

#[test]
fn an_input_with_a_default_has_a_field_in_a_manual_run() {
    let text = "on:\n  push:\n  workflow_dispatch: {inputs: {full: {type: boolean, default: false}}}\n\
                jobs: {slow: {if: inputs.full, runs-on: linux, steps: [run: make]}}";
    let on = |event, full| preview(text, &[("event", event), ("set.inputs.full", full)]);
    let left_out = on("dispatch", "");
    assert_eq!(names(&left_out, "state:skipped"), ["slow"]);
    assert_eq!(awaited(&left_out), [("inputs.full", false)]);
    assert!(left_out.awaited[0].is_optional);
    assert_eq!(left_out.awaited[0].hint, "Default: false");
    assert_eq!(names(&on("dispatch", "true"), "state:runs"), ["slow"]);
    assert_eq!(names(&on("push", "true"), "state:skipped"), ["slow"]);
}

#[test]
fn two_quotes_give_the_empty_text() {
    let text = "on: push\njobs: {a: {runs-on: x, steps: [run: make], if: vars.A == ''}}";
    assert_eq!(
        preview(text, &[("set.vars.A", "''")]).jobs_that(RunState::Runs),
        1
    );
    assert_eq!(
        preview(text, &[("set.vars.A", "")]).jobs_that(RunState::Unknown),
        1
    );
}

#[test]
fn with_no_event_picked_one_is_taken_that_starts_the_workflow() {
    for (on, event, state) in [
        ("[push, pull_request]", "pull-request", RunState::Runs),
        ("push", "push", RunState::Runs),
        ("{push: {tags: ['**']}}", "tag", RunState::Runs),
        ("issue_comment", "on:issue_comment", RunState::Runs),
        ("workflow_call", "on:workflow_call", RunState::Runs),
        (
            "{pull_request: {types: [labeled]}}",
            "on:pull_request",
            RunState::Unknown,
        ),
    ] {
        let tried = preview(
            &format!("on: {on}\njobs: {{a: {{runs-on: x, steps: [run: make]}}}}"),
            &[("event", "gone")],
        );
        assert_eq!((&*tried.event, tried.jobs_that(state)), (event, 1), "{on}");
    }
    let refused = preview(
        "on: push\njobs: {a: {runs-on: x, steps: [run: make]}}",
        &[("event", "schedule")],
    );
    assert_eq!(refused.refusal().unwrap().0, "`on` has only `push`.");
}

#[test]
fn the_graph_draws_a_job_once_after_a_parent_that_is_declared_later() {
    let text = "on: push
jobs:
  last: {runs-on: x, steps: [run: make], needs: test}
  test: {runs-on: x, steps: [run: make], needs: first, strategy: {matrix: {n: [1, 1, 2]}}}
  first: {runs-on: x, steps: [run: make]}";
    let sheet = preview(text, &[]).sheet();
    let [GraphRow::Tree(places)] = &sheet.graph()[..] else {
        panic!("the jobs make one chain");
    };
    let cards = places
        .iter()
        .map(|place| sheet.source.card(place.job.unwrap()));
    let cards: Vec<_> = cards
        .map(|card| format!("{}: {}", card.title, card.caption))
        .collect();
    assert_eq!(cards, ["first: x", "test: 3 legs", "last: x"]);
    for row in 0..sheet.count() {
        assert_eq!(sheet.job_with_link_key(&sheet.link_key(row)), Some(row));
    }
}

#[test]
fn the_cursor_and_the_margin_go_by_the_jobs_keys() {
    let sample = preview(SAMPLE_WORKFLOW, &[]);
    let counts = sample.leg_counts().into_iter();
    let counts: Vec<_> = counts
        .map(|(key, legs)| (&SAMPLE_WORKFLOW[key.range()], legs))
        .collect();
    assert_eq!(
        counts,
        [
            ("lint", 1),
            ("test", 3),
            ("plan", 1),
            ("macos-wheel", 0),
            ("publish", 0)
        ]
    );
    assert_eq!(
        sample.rows_at(SAMPLE_WORKFLOW.find("exclude").unwrap()),
        [1, 2, 3]
    );
    assert!(sample.rows_at(0).is_empty());
}

#[test]
fn the_table_leaves_a_long_unknown_expression_to_the_details() {
    let text = "on: push\njobs: {a: {runs-on: \"gpu-${{ vars.SIZE || 'the-usual-size' }}-${{ vars.N }}\", steps: [run: make]}}";
    let sheet = preview(text, &[]).sheet();
    assert_eq!(
        sheet.column("runner").unwrap().cell(0).text,
        "gpu-${{ … }}-${{ vars.N }}"
    );
}

const LABELLED: &str = "\
on: [push, pull_request]
jobs:
  full:
    if: contains(github.event.pull_request.labels.*.name, 'full')
    name: =full
    runs-on: ${{ vars.RUNNER }}
    steps: [run: make]
";

#[test]
fn the_grid_has_each_value_under_the_events_that_wait_for_it() {
    let states = |form: &[(&str, &str)]| {
        let grid = preview(LABELLED, form).grid().unwrap();
        ["pull-request", "push"].map(|event| grid.legs[0].states[event].name())
    };
    assert_eq!(states(&[]), ["unknown", "skipped"]);
    let given = [
        ("set.github.event.pull_request.labels", "full"),
        ("set.vars.RUNNER", "linux"),
    ];
    assert_eq!(states(&given), ["runs", "skipped"]);
}

#[test]
fn a_misspelt_value_is_pointed_out_and_the_jobs_are_exported() {
    let values = "vars.RUNER=a\nvars.RUNNER = linux\ngithub.event.pull_request.labels=full\nlost";
    let given = preview(LABELLED, &[("set.*", values)]);
    let [bare, misspelt] = &given.caveats[..] else {
        panic!("{:?}", given.caveats)
    };
    assert!(bare.starts_with("`lost` has no value") && misspelt.contains("`RUNER`"));
    assert_eq!(names(&given, "runner:mac|linux"), ["=full"]);
    assert_eq!(
        given.csv().lines().nth(1),
        Some("'=full,,full,linux,,runs,")
    );
    assert!(
        given.markdown().ends_with("| =full | linux | runs |\n"),
        "{}",
        given.markdown()
    );
}

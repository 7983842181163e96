//! Staleness, reuse, baselines and samples: what the engine keeps as its texts change.

use std::rc::Rc;

use fanout_engine::{
    Diff, Engine, KnownPath, Provenance, SAMPLE_CANDIDATE_LEGS, SAMPLE_IMPACT, SAMPLE_LANES,
    SAMPLE_PROJECTS, SAMPLE_TIER, Text, Topic,
};
use fanout_matrix::{SAMPLE, Selection};
use fanout_syntax::{Severity, Verdict};

use crate::support::{SUMMER, edited, names, workflow};

const BUILD: &str = "    - {jobs: ['build'], project: 'thrust', args: 'a'}";

fn with_workflow(name: &str, entries: &str) -> String {
    edited(&[(
        "\nworkflows:\n",
        &format!("\nworkflows:\n  {name}:\n{entries}\n"),
    )])
}

fn engine_of(matrix: &str) -> Engine {
    Engine::default().with(KnownPath::MATRIX, Text::yours("matrix.yaml", matrix))
}

fn sample(content: &str) -> Text {
    Text::new("sample", content, Provenance::Sample)
}

/// Enough jobs for the checks to wait for a pause.
fn large() -> String {
    let values: Vec<_> = (0..1_000).map(|at| format!("'-x{at}'")).collect();
    let many = format!(
        "    - {{jobs: ['build'], project: 'thrust', args: [{}]}}",
        values.join(", ")
    );
    with_workflow("extra", &format!("{BUILD}\n{many}"))
}

#[test]
fn an_edit_that_breaks_the_text_keeps_the_last_plan_and_says_so() {
    let text = with_workflow("extra", BUILD);
    let mut engine = engine_of(&text);
    let (plan, tallies) = (engine.plan("extra"), engine.workflow_tallies());
    for broken in ["'a'", "'a"] {
        engine.edit(KnownPath::MATRIX, text.replace("'a'}", broken));
        assert!(engine.is_stale() && Rc::ptr_eq(&engine.plan("extra"), &plan));
        assert_eq!(engine.workflow_tallies(), tallies);
        assert_eq!(engine.checks().verdict(), Verdict::Rejected);
    }
    engine.edit(KnownPath::MATRIX, text.replace("'a'}", "['a', 'b']}"));
    assert!(!engine.is_stale());
    assert_eq!(engine.plan("extra").job_count(), 2);
}

#[test]
fn a_file_that_cannot_be_read_never_shows_the_jobs_of_the_one_before() {
    let mut engine = engine_of(SAMPLE);
    assert!(engine.plan("pull_request").job_count() > 0);
    engine.set(KnownPath::MATRIX, Text::yours("other.yaml", "workflows: {"));
    for _ in 0..2 {
        assert!(!engine.is_stale() && engine.workflow_tallies().is_empty());
        assert_eq!(engine.plan("pull_request").job_count(), 0);
        engine.edit(KnownPath::MATRIX, "workflows: {a");
    }
}

#[test]
fn in_a_large_matrix_the_checks_wait_for_a_pause_and_the_plan_does_not() {
    let text = large();
    let mut engine = engine_of(&text);
    let before = engine.checks().clone();
    engine.plan("extra");
    let typed = text.replace("args: 'a'", "args: 'a', cpu: x");
    engine.edit(KnownPath::MATRIX, typed.as_str());
    assert!(engine.lags() && Rc::ptr_eq(engine.checks(), &before));
    assert_eq!(
        names(&engine.plan("extra")),
        names(&workflow(&typed, "extra"))
    );
    engine.settle();
    assert_eq!(
        engine.checks().count(Severity::Warning),
        before.count(Severity::Warning) + 1
    );
    engine.edit(KnownPath::MATRIX, SAMPLE);
    assert!(!engine.lags(), "a paste is checked at once");
}

#[test]
fn a_text_that_did_not_change_is_not_read_or_expanded_again() {
    let mut engine = engine_of(SAMPLE);
    let (before, plan) = (engine.clone(), engine.plan("nightly"));
    engine.edit(KnownPath::MATRIX, SAMPLE);
    assert!(engine == before);
    engine.set(KnownPath::PROJECT_MAP, Text::yours("map", SAMPLE_PROJECTS));
    assert!(engine != before && Rc::ptr_eq(&engine.plan("nightly"), &plan));
    engine.edit(KnownPath::ENTRY, "{jobs: [build]}");
    assert!(Rc::ptr_eq(
        &engine.workspace().matrix,
        &before.workspace().matrix
    ));
}

#[test]
fn each_path_keeps_a_number_of_its_own() {
    let mut engine = Engine::default()
        .with("a", Text::yours("a", ""))
        .with("b", Text::yours("b", ""));
    let b = engine.source_id("b").unwrap();
    engine.remove("a");
    engine.edit("b", "edited");
    engine.edit("c", "new");
    assert_eq!(
        (engine.source_id("b"), engine.path_of(b)),
        (Some(b), Some("b"))
    );
    assert_ne!(engine.source_id("c"), Some(b));
}

#[test]
fn a_workflow_is_compared_with_itself_and_a_new_one_with_nothing() {
    let mut engine = engine_of(SUMMER);
    engine.set_base(Some(engine.clone()));
    engine.edit(KnownPath::MATRIX, with_workflow("extra", BUILD));
    assert!(engine.differs_from_base(KnownPath::MATRIX));
    let changes = |engine: &Engine, name| {
        let diff = Diff::new(
            &engine.base().unwrap().plan_or_empty(name),
            &engine.plan(name),
        );
        (diff.added.len(), diff.removed.len())
    };
    assert_eq!(changes(&engine, "nightly"), (0, 0));
    assert_eq!(changes(&engine, "extra"), (1, 0));
    engine.set_base(Some(engine.clone()));
    assert!(!engine.differs_from_base(KnownPath::MATRIX));
    assert_eq!(changes(&engine, "extra"), (0, 0));
    assert!(engine.base().unwrap().base().is_none());
}

#[test]
fn a_users_matrix_is_never_filtered_by_the_samples_project_map() {
    let mut engine = Engine::default()
        .with(KnownPath::MATRIX, sample(SAMPLE))
        .with(KnownPath::PROJECT_MAP, sample(SAMPLE_PROJECTS))
        .with(KnownPath::CHANGED_PATHS, sample("cudax/a.cu"));
    let all = engine.plan("pull_request").job_count();
    let jobs = |engine: &Engine| engine.changes("").unwrap().plan.unwrap().job_count();
    engine.edit(KnownPath::CHANGED_PATHS, "cudax/b.cu");
    assert!(engine.uses_samples(Topic::PullRequest) && jobs(&engine) < all);
    engine.set(KnownPath::MATRIX, Text::yours("matrix.yaml", SAMPLE));
    assert_eq!(
        engine.missing(Topic::PullRequest),
        [KnownPath::PROJECT_MAP, KnownPath::CHANGED_PATHS]
    );
    assert_eq!(jobs(&engine), all);
    assert!(
        engine
            .changes("")
            .unwrap()
            .report
            .summary
            .starts_with("Without the project map")
    );
}

#[test]
fn the_files_override_blocks_the_merge_and_an_entry_beside_it_does_not() {
    let mut engine = engine_of(SAMPLE).with(KnownPath::ENTRY, Text::entry(BUILD));
    assert!(!engine.changes("").unwrap().report.merge.blocked);
    let overridden = edited(&[("\n  override:\n", &format!("\n  override:\n{BUILD}\n"))]);
    engine.edit(KnownPath::MATRIX, overridden);
    assert!(engine.changes("").unwrap().report.merge.blocked);
}

#[test]
fn one_gate_file_of_the_users_makes_the_samples_around_it_missing() {
    let mut engine = Engine::default()
        .with(KnownPath::TIER, sample(SAMPLE_TIER))
        .with(KnownPath::IMPACT, sample(SAMPLE_IMPACT))
        .with(KnownPath::LANES, sample(SAMPLE_LANES))
        .with(KnownPath::CANDIDATE_LEGS, sample(SAMPLE_CANDIDATE_LEGS))
        .with(KnownPath::PROJECT_MAP, sample(SAMPLE_PROJECTS));
    assert!(engine.map_blind_spots().is_some());
    engine.set(KnownPath::TIER, Text::yours("tier", SAMPLE_TIER));
    assert_eq!(
        engine.routing_rules(Topic::Routing).unwrap_err().file,
        "ci-impact.json"
    );
    engine.set(KnownPath::IMPACT, Text::yours("impact", SAMPLE_IMPACT));
    assert!(
        engine
            .routing_rules(Topic::BlindSpots)
            .unwrap()
            .candidates
            .is_none()
    );
    assert!(engine.map_blind_spots().is_none());
    engine.set(KnownPath::CANDIDATE_SHA, Text::yours("sha", "a".repeat(40)));
    assert_eq!(engine.cut().unwrap_err().file, "candidate-legs.json");
}

#[test]
fn past_a_limit_or_on_an_old_format_the_verdict_is_unknown() {
    let verdict = |engine: Engine| engine.expand(&Selection::default()).verdict();
    let of_entry =
        |entry: &str| verdict(Engine::default().with(KnownPath::ENTRY, Text::entry(entry)));
    let values: Vec<_> = (0..1_100).map(|at| format!("a{at}")).collect();
    let huge = format!(
        "- {{jobs: [build], args: [{0}], cmake_options: [{0}]}}",
        values.join(", ")
    );
    assert_eq!(of_entry("{jobs: [build]}"), Verdict::Accepted);
    assert_eq!(of_entry("{jobs: [biuld]}"), Verdict::Rejected);
    assert_eq!(of_entry(&huge), Verdict::Unknown);
    assert_eq!(
        of_entry(&format!("- {{jobs: [biuld]}}\n{huge}")),
        Verdict::Rejected
    );
    assert_eq!(
        verdict(engine_of(&SAMPLE.replace("alias:", "aka:"))),
        Verdict::Unknown
    );
}

#[test]
fn fixes_go_to_the_entries_if_there_are_any() {
    let matrix = with_workflow("extra", "    - {jobs: ['build'], project: 'CUB'}");
    let mut engine = engine_of(&matrix).with(
        KnownPath::ENTRY,
        Text::entry("{jobs: [build], project: Thrust}"),
    );
    assert_eq!(engine.fix(), 1);
    assert_eq!(
        &*engine.text(KnownPath::ENTRY).unwrap().content,
        "{jobs: [build], project: thrust}"
    );
    engine.remove(KnownPath::ENTRY);
    assert_eq!(
        (engine.fix(), engine.checks().verdict()),
        (1, Verdict::Accepted)
    );
}

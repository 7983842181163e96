//! Staleness, reuse, baselines and samples: what the engine keeps as its texts change.

use std::rc::Rc;

use fanout_engine::{Diff, KnownPath, Preview, Provenance, Repository, Text, Topic};
use fanout_gates::{
    SAMPLE_CANDIDATE_LEGS, SAMPLE_IMPACT, SAMPLE_LANES, SAMPLE_PROJECTS, SAMPLE_TIER,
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

fn repository_of(matrix: &str) -> Repository {
    Repository::default().with(KnownPath::MATRIX, Text::yours("matrix.yaml", matrix))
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
    let mut repository = repository_of(&text);
    let (plan, tallies) = (repository.plan("extra"), repository.workflow_tallies());
    for broken in ["'a'", "'a"] {
        repository.edit(KnownPath::MATRIX, text.replace("'a'}", broken));
        assert!(repository.is_stale() && Rc::ptr_eq(&repository.plan("extra"), &plan));
        assert_eq!(repository.workflow_tallies(), tallies);
        assert_eq!(repository.checks().verdict(), Verdict::Rejected);
    }
    repository.edit(KnownPath::MATRIX, text.replace("'a'}", "['a', 'b']}"));
    assert!(!repository.is_stale());
    assert_eq!(repository.plan("extra").job_count(), 2);
}

#[test]
fn a_file_that_cannot_be_read_never_shows_the_jobs_of_the_one_before() {
    let mut repository = repository_of(SAMPLE);
    assert!(repository.plan("pull_request").job_count() > 0);
    repository.set(KnownPath::MATRIX, Text::yours("other.yaml", "workflows: {"));
    for _ in 0..2 {
        assert!(!repository.is_stale() && repository.workflow_tallies().is_empty());
        assert_eq!(repository.plan("pull_request").job_count(), 0);
        repository.edit(KnownPath::MATRIX, "workflows: {a");
    }
}

#[test]
fn in_a_large_matrix_the_checks_wait_for_a_pause_and_the_plan_does_not() {
    let text = large();
    let mut repository = repository_of(&text);
    let before = repository.checks().clone();
    repository.plan("extra");
    let typed = text.replace("args: 'a'", "args: 'a', cpu: x");
    repository.edit(KnownPath::MATRIX, typed.as_str());
    assert!(repository.lags() && Rc::ptr_eq(repository.checks(), &before));
    assert_eq!(
        names(&repository.plan("extra")),
        names(&workflow(&typed, "extra"))
    );
    repository.settle();
    assert_eq!(
        repository.checks().count(Severity::Warning),
        before.count(Severity::Warning) + 1
    );
    repository.edit(KnownPath::MATRIX, SAMPLE);
    assert!(!repository.lags(), "a paste is checked at once");
}

#[test]
fn a_text_that_did_not_change_is_not_read_or_expanded_again() {
    let mut repository = repository_of(SAMPLE);
    let (before, plan) = (repository.clone(), repository.plan("nightly"));
    repository.edit(KnownPath::MATRIX, SAMPLE);
    assert!(repository == before);
    repository.set(KnownPath::PROJECT_MAP, Text::yours("map", SAMPLE_PROJECTS));
    assert!(repository != before && Rc::ptr_eq(&repository.plan("nightly"), &plan));
    repository.edit(KnownPath::ENTRY, "{jobs: [build]}");
    assert!(Rc::ptr_eq(
        &repository.workspace().matrix,
        &before.workspace().matrix
    ));
}

#[test]
fn each_path_keeps_a_number_of_its_own() {
    let mut repository = Repository::default()
        .with("a", Text::yours("a", ""))
        .with("b", Text::yours("b", ""));
    let b = repository.source_id("b").unwrap();
    repository.remove("a");
    repository.edit("b", "edited");
    repository.edit("c", "new");
    assert_eq!(
        (repository.source_id("b"), repository.path_of(b)),
        (Some(b), Some("b"))
    );
    assert_ne!(repository.source_id("c"), Some(b));
}

#[test]
fn a_workflow_is_compared_with_itself_and_a_new_one_with_nothing() {
    let mut repository = repository_of(SUMMER);
    let base = repository.clone();
    repository.edit(KnownPath::MATRIX, with_workflow("extra", BUILD));
    assert!(repository.differs_from(&base, KnownPath::MATRIX));
    let changes = |name| {
        let diff = Diff::new(&base.plan_or_empty(name), &repository.plan(name));
        (diff.added.len(), diff.removed.len())
    };
    assert_eq!(changes("nightly"), (0, 0));
    assert_eq!(changes("extra"), (1, 0));
}

#[test]
fn a_users_matrix_is_never_filtered_by_the_samples_project_map() {
    let mut repository = Repository::default()
        .with(KnownPath::MATRIX, sample(SAMPLE))
        .with(KnownPath::PROJECT_MAP, sample(SAMPLE_PROJECTS))
        .with(KnownPath::CHANGED_PATHS, sample("cudax/a.cu"));
    let all = repository.plan("pull_request").job_count();
    let jobs = |repository: &Repository| {
        Preview::of(repository, "")
            .unwrap()
            .plan
            .unwrap()
            .job_count()
    };
    repository.edit(KnownPath::CHANGED_PATHS, "cudax/b.cu");
    assert!(repository.uses_samples(Topic::PullRequest) && jobs(&repository) < all);
    repository.set(KnownPath::MATRIX, Text::yours("matrix.yaml", SAMPLE));
    assert_eq!(
        repository.missing(Topic::PullRequest),
        [KnownPath::PROJECT_MAP, KnownPath::CHANGED_PATHS]
    );
    assert_eq!(jobs(&repository), all);
    assert!(
        Preview::of(&repository, "")
            .unwrap()
            .report
            .summary
            .starts_with("Without the project map")
    );
}

#[test]
fn the_files_override_blocks_the_merge_and_an_entry_beside_it_does_not() {
    let mut repository = repository_of(SAMPLE).with(KnownPath::ENTRY, Text::entry(BUILD));
    assert!(!Preview::of(&repository, "").unwrap().report.merge.blocked);
    let overridden = edited(&[("\n  override:\n", &format!("\n  override:\n{BUILD}\n"))]);
    repository.edit(KnownPath::MATRIX, overridden);
    assert!(Preview::of(&repository, "").unwrap().report.merge.blocked);
}

#[test]
fn one_gate_file_of_the_users_makes_the_samples_around_it_missing() {
    let mut repository = Repository::default()
        .with(KnownPath::TIER, sample(SAMPLE_TIER))
        .with(KnownPath::IMPACT, sample(SAMPLE_IMPACT))
        .with(KnownPath::LANES, sample(SAMPLE_LANES))
        .with(KnownPath::CANDIDATE_LEGS, sample(SAMPLE_CANDIDATE_LEGS))
        .with(KnownPath::PROJECT_MAP, sample(SAMPLE_PROJECTS));
    assert!(repository.map_blind_spots().is_some());
    repository.set(KnownPath::TIER, Text::yours("tier", SAMPLE_TIER));
    assert_eq!(
        repository.routing_rules(Topic::Routing).unwrap_err().file,
        "ci-impact.json"
    );
    repository.set(KnownPath::IMPACT, Text::yours("impact", SAMPLE_IMPACT));
    assert!(
        repository
            .routing_rules(Topic::BlindSpots)
            .unwrap()
            .candidates
            .is_none()
    );
    assert!(repository.map_blind_spots().is_none());
    repository.set(KnownPath::CANDIDATE_SHA, Text::yours("sha", "a".repeat(40)));
    assert_eq!(repository.cut().unwrap_err().file, "candidate-legs.json");
}

#[test]
fn past_a_limit_or_on_an_old_format_the_verdict_is_unknown() {
    let verdict = |repository: Repository| repository.expand(&Selection::default()).verdict();
    let of_entry =
        |entry: &str| verdict(Repository::default().with(KnownPath::ENTRY, Text::entry(entry)));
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
        verdict(repository_of(&SAMPLE.replace("alias:", "aka:"))),
        Verdict::Unknown
    );
}

#[test]
fn fixes_go_to_the_entries_if_there_are_any() {
    let matrix = with_workflow("extra", "    - {jobs: ['build'], project: 'CUB'}");
    let mut repository = repository_of(&matrix).with(
        KnownPath::ENTRY,
        Text::entry("{jobs: [build], project: Thrust}"),
    );
    assert_eq!(repository.fix(), 1);
    assert_eq!(
        &*repository.text(KnownPath::ENTRY).unwrap().content,
        "{jobs: [build], project: thrust}"
    );
    repository.remove(KnownPath::ENTRY);
    assert_eq!(
        (repository.fix(), repository.checks().verdict()),
        (1, Verdict::Accepted)
    );
}

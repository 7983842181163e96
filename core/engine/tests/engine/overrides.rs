use std::collections::BTreeSet;

use fanout_engine::{OverrideReport, rewrite_override};
use fanout_matrix::{Job, Plan, Role, SAMPLE};
use proptest::prelude::*;

use crate::support::*;

fn whole(job: Job) -> String {
    let fields = [
        job.group_name(),
        job.name(),
        job.runner(),
        job.image(),
        job.command(),
    ];
    fields.join("|") + job.environment()
}

fn entries_for(plan: &Plan, keep: impl Fn(&Job) -> bool) -> Vec<String> {
    OverrideReport::for_jobs(plan.jobs().filter(keep)).entries
}

#[test]
fn a_cross_product_is_one_entry_of_lists() {
    let plan = plan(
        "- {jobs: [build], project: cudax, ctk: '12.0', cxx: gcc11, std: [17, 20]}\n- {jobs: [build], project: cudax, ctk: '12.0', cxx: gcc12, std: [20, 17]}",
    );
    assert_eq!(
        entries_for(&plan, |_| true),
        [
            "{jobs: ['build'], project: 'cudax', ctk: '12.0', cxx: ['gcc11', 'gcc12'], std: [17, 20]}"
        ]
    );
    let all_but_one = entries_for(&plan, |job| !job.name().contains("GCC12 C++20"));
    assert_eq!(all_but_one.len(), 2);
}

#[test]
fn a_keyword_spans_compilers_whose_standards_differ() {
    let plan = plan("{jobs: [test], project: cub, ctk: '12.0', cxx: [gcc9, gcc12], std: all}");
    assert_eq!(
        entries_for(&plan, |_| true),
        ["{jobs: ['test'], project: 'cub', ctk: '12.0', cxx: ['gcc9', 'gcc12'], std: 'all'}"]
    );
}

#[test]
fn a_consumer_brings_its_producer_and_no_sibling() {
    let plan = plan("{jobs: [test], project: thrust, std: 17}");
    let report = OverrideReport::for_jobs(plan.jobs().filter(|job| job.runs_on().is_some()));
    assert_eq!(report.summary, "1 entry runs 1 job and 1 producer.");
    assert_eq!(
        keys(&crate::support::plan(&report.items())),
        ["build", "test_gpu"]
    );
}

#[test]
fn clang_cuda_with_several_hosts_is_written_as_ci_takes_it() {
    let plan = plan("{jobs: [build], project: cudax, cudacxx: [clang], cxx: [clang19, clang20]}");
    let report = OverrideReport::for_jobs(plan.jobs());
    assert_eq!(report.summary, "1 entry runs 2 jobs.");
}

#[test]
fn jobs_that_no_entry_can_leave_out_are_named() {
    // CUB maps the `build` that `limited` needs to four other builds.
    let plan = plan("{jobs: [limited], project: cub, std: 17}");
    let report = OverrideReport::for_jobs(plan.jobs().filter(|job| job.role == Role::Consumer));
    assert_eq!(
        report.summary,
        "1 entry runs 1 job and 1 producer. A project's `job_map` also brings 4 other jobs."
    );
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn any_jobs_get_themselves_and_their_producers_alone(
        name in prop::sample::select(vec!["pull_request", "pull_request_lite", "nightly", "weekly"]),
        draws in prop::collection::vec(0..10_u8, 61),
        share in 1..=10_u8,
    ) {
        let source = workflow(SAMPLE, name);
        let chosen = || source.jobs().filter(|job| draws[job.index.index() % draws.len()] < share);
        let report = OverrideReport::for_jobs(chosen());
        prop_assume!(chosen().next().is_some());
        let written = rewrite_override("matrix.yaml", SAMPLE, &report.entries).unwrap();
        let given: BTreeSet<_> = each(&workflow(&written, "override"), whole).into_iter().collect();
        let wanted: BTreeSet<_> = chosen().chain(chosen().filter_map(|job| job.producer())).map(whole).collect();
        prop_assert!(wanted.is_subset(&given));
        if report.extra.is_empty() {
            prop_assert_eq!(given, wanted);
        } else {
            // Only a producer that its project maps away brings others along.
            prop_assert!(report.extra.iter().all(|job| job.starts_with("CUB")), "{:?}", report.extra);
        }
        prop_assert!(report.entries.len() <= chosen().count());
        prop_assert_eq!(rewrite_override("matrix.yaml", &written, &[]).unwrap(), SAMPLE);
    }
}

#[test]
fn a_whole_workflow_takes_no_more_entries_than_it_has() {
    for name in ["pull_request", "nightly", "weekly"] {
        let source = workflow(SAMPLE, name);
        assert!(
            entries_for(&source, |_| true).len() <= source.entries.len(),
            "{name}"
        );
    }
}

fn rewritten(text: &str, entries: &[&str]) -> Result<String, String> {
    let entries: Vec<_> = entries.iter().map(|entry| entry.to_string()).collect();
    rewrite_override("m.yaml", text, &entries)
}

#[test]
fn writing_and_clearing_keep_every_comment_and_line_ending() {
    let before = "\u{feff}workflows:\n  override:  # keep\n    # first\n    - {jobs: [a], # why\n       args: 'x # y'}\n\n    - jobs: [b]\n    # last\n  nightly:\n    - {jobs: [c]}";
    let cleared = "\u{feff}workflows:\n  override:  # keep\n    # first\n    # why\n\n    # last\n  nightly:\n    - {jobs: [c]}";
    let written = cleared.replace("    # why", "    - {jobs: [d]}\n    # why");
    for ending in ["\n", "\r\n"] {
        let saved = |text: &str| text.replace('\n', ending);
        assert_eq!(rewritten(&saved(before), &[]), Ok(saved(cleared)));
        assert_eq!(
            rewritten(&saved(before), &["{jobs: [d]}"]),
            Ok(saved(&written))
        );
        assert_eq!(rewritten(&saved(cleared), &[]), Ok(saved(cleared)));
    }
}

#[test]
fn entries_go_under_the_key_however_it_was_left() {
    for (before, after) in [
        (
            "workflows:\n  override: [] # c\n",
            "workflows:\n  override: # c\n    - E\n",
        ),
        (
            "workflows:\r\n  override:",
            "workflows:\r\n  override:\r\n    - E",
        ),
        (
            "workflows:\n override: [A,\n   B]\n",
            "workflows:\n override:\n   - E\n",
        ),
        (
            "workflows:\n  a:\n  - A\n",
            "workflows:\n  override:\n  - E\n  a:\n  - A\n",
        ),
    ] {
        assert_eq!(rewritten(before, &["E"]).as_deref(), Ok(after));
    }
}

#[test]
fn a_text_that_cannot_be_rewritten_safely_is_refused_with_its_place() {
    for (text, start) in [
        (
            "workflows:\n  override:\n    - &a A\n  b: [*a]\n",
            "m.yaml:2:3: other parts",
        ),
        (
            "workflows: {override: [A]}\n",
            "m.yaml:1:13: `workflows` is not in block style",
        ),
        ("- A\n", "m.yaml has no `workflows`"),
        ("workflows: [\n", "m.yaml:"),
    ] {
        let error = rewritten(text, &[]).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}

//! What to run, what is lost and what can go.

use fanout_engine::{
    Change, KnownPath, OverrideChoice, Preview, Repository, Review, SpareEntries, Text, complete,
    hover, rewrite_override,
};
use fanout_matrix::{Analysis, ENTRY_ID, MATRIX_ID, SAMPLE, Selection, Workspace};
use fanout_syntax::Source;

const MAP: &str = "
projects:
  core: {name: Core}
  public: {name: Public, include_regexes: ['cudax/include/']}
  cudax: {name: cudax, matrix_project: cudax, full_dependencies: [public], include_regexes: ['cudax/test/']}
  thrust: {name: Thrust, matrix_project: thrust, lite_dependencies: [public], include_regexes: ['thrust/']}
ignore_regexes: ['.+\\.md$']
";

/// The sample's definitions, with `sections` above them and these workflows.
fn repository(sections: &str, pull_request: &str, nightly: &str) -> Repository {
    let definitions = &SAMPLE[SAMPLE.find("\ntags:").unwrap()..];
    let lite = "[{jobs: [build], project: thrust}]";
    let matrix = format!(
        "{sections}\nworkflows:\n  override:\n  pull_request: [{pull_request}]\n  pull_request_lite: {lite}\n  nightly: [{nightly}]\n  weekly: []{definitions}"
    );
    Repository::default()
        .with(KnownPath::MATRIX, Text::yours("m.yaml", matrix))
        .with(KnownPath::PROJECT_MAP, Text::yours("map.yaml", MAP))
}

fn change(base: &Repository, paths: &str) -> Change {
    Change {
        paths: Some(Text::yours("paths", paths)),
        ..Change::since(base.clone())
    }
}

fn rows(base: &Repository, head: &Repository, id: &str) -> Vec<String> {
    let review = Review::of(head, &change(base, "ci/matrix.yaml"));
    let rows = review.section(id).into_iter().flat_map(|one| &one.rows);
    rows.map(|row| {
        [&[row.label.clone(), row.text.clone()], &row.details[..]]
            .concat()
            .join(" | ")
    })
    .collect()
}

fn builds(compilers: &str) -> String {
    format!("{{jobs: [build], project: cudax, cxx: [{compilers}]}}")
}

#[test]
fn a_loss_says_whether_a_scheduled_workflow_still_has_it() {
    let base = repository("", &builds("gcc11, gcc12, gcc13"), &builds("gcc12"));
    let head = repository("", &builds("gcc13, gcc15"), &builds("gcc12"));
    assert_eq!(
        rows(&base, &head, "lost"),
        [
            "cudax | pull_request loses gcc11. In no scheduled workflow. | pull_request loses gcc12. Still in nightly."
        ]
    );
    let lost = Review::of(&head, &Change::since(base)).report().lost;
    assert_eq!((&*lost[1].axis, &*lost[1].value), ("cxx", "gcc12"));
}

#[test]
fn a_move_to_a_pool_of_the_same_sm_raises_no_alarm() {
    let [base, head] = ["[t4, rtx2080]", "rtx2080"].map(|gpu| {
        repository(
            "",
            &format!("{{jobs: [test], project: cudax, gpu: {gpu}}}"),
            "",
        )
    });
    assert_eq!(
        rows(&base, &head, "lost"),
        ["cudax | pull_request loses the t4 pool. Still on rtx2080, which has the same SM."]
    );
    let review = Review::of(&head, &Change::since(base));
    assert!(
        review
            .section("lost")
            .unwrap()
            .summary
            .ends_with("no project loses an SM.")
    );
}

#[test]
fn a_bump_loses_nothing_and_retires_nothing() {
    let [base, head] = ["gcc11, gcc14", "gcc11, gcc15"].map(|cxx| repository("", &builds(cxx), ""));
    for id in ["lost", "nowhere"] {
        assert!(rows(&base, &head, id).is_empty(), "{id}");
        assert_eq!(
            rows(&head, &base, id).len(),
            1,
            "going back is no bump: {id}"
        );
    }
}

#[test]
fn a_job_that_runs_in_another_environment_is_shown_with_the_difference() {
    let nightly = "{jobs: [build], project: cudax, environment: [A=1]}";
    let base = repository("", "{jobs: [build], project: cudax}", nightly);
    assert_eq!(
        rows(&base, &repository("", "", nightly), "nowhere"),
        [
            r#"from pull_request | run elsewhere: 1 in nightly, with `environment` ["A=1"] in place of []"#
        ]
    );
}

#[test]
fn the_sections_jobs_are_reviewed_and_run_with_their_project() {
    let sass = "sass: {pull_request: [{id: a, project: thrust, ctk: '13.X', cxx: gcc13, preset: p, archs: a, target_filters: []}]}";
    let [base, head] = ["", sass].map(|sections| repository(sections, &builds("gcc"), ""));
    assert_eq!(
        rows(&base, &head, "workflows"),
        ["sass | 1 job, from 0 | adds a on linux-amd64-cpu32m"]
    );
    let count = |path: &str, message: &str| {
        let head = head
            .clone()
            .with(KnownPath::CHANGED_PATHS, Text::yours("paths", path));
        Preview::of(&head, message)
            .unwrap()
            .report
            .section_jobs
            .len()
    };
    assert_eq!(count("cudax/include/a.h", ""), 1);
    assert_eq!(count("cudax/include/a.h", "[skip-sass-diff]"), 0);
    assert_eq!(count("cudax/test/a.cu", ""), 0);
    assert_eq!(
        count("cudax/test/é.cu", ""),
        1,
        "git quotes it, so nobody owns it"
    );
}

#[test]
fn an_edit_of_the_map_is_shown_on_the_tracked_paths() {
    let base = repository("", &builds("gcc"), "");
    let map = Text::yours(
        "map.yaml",
        MAP.replace("full_dependencies", "lite_dependencies"),
    );
    let mut head = base.clone().with(KnownPath::PROJECT_MAP, map);
    let tracked = [
        "cudax/include/README.md",
        "cudax/include/a.h",
        "cudax/include/b/c.h",
        "cudax/test/a.cu",
    ];
    head.facts_mut().tracked = Some(tracked.map(String::from).into());
    assert_eq!(
        rows(&base, &head, "project-map"),
        ["cudax/include/ | cudax was full, and is now lite (2 paths)"]
    );
}

#[test]
fn a_smoke_override_keeps_each_kind_and_is_the_same_once_written() {
    let entries = "{jobs: [test], project: [cudax, thrust], ctk: ['12.9', '13.0'], cxx: [gcc12, gcc13, clang18, clang19], std: [17, 20]}";
    let base = repository("", entries, "");
    let smoke = |head: &Repository, paths: &str, filter: Option<&str>| {
        let change = change(&base, paths);
        let choice = OverrideChoice {
            smoke: true,
            change: Some(&change),
            filter,
            ..OverrideChoice::default()
        };
        head.override_for(choice).ok().unwrap()
    };
    let report = smoke(&base, "cudax/include/a.h", None);
    let plan = (base
        .clone()
        .with(KnownPath::ENTRY, Text::entry(report.items())))
    .plan("override");
    let names: String = plan.jobs().map(|job| job.name()).collect();
    for kind in [
        "CTK12", "CTK13", "GCC", "Clang", "C++17", "C++20", "Build", "Test",
    ] {
        assert!(names.contains(kind), "{kind}: {names}");
    }
    assert_eq!(plan.job_count(), 3);
    assert_eq!(
        report.left_out[0],
        "It leaves out 30 of the change's 33 jobs."
    );
    assert_eq!(report.left_out[2], "It has no job at all of thrust.");
    assert!(
        !smoke(&base, "cudax/include/a.h", Some("gcc"))
            .items()
            .contains("clang")
    );

    let matrix = &base.text(KnownPath::MATRIX).unwrap().content;
    let written = Text::yours(
        "m.yaml",
        rewrite_override("m.yaml", matrix, &report.entries).unwrap(),
    );
    let head = base.clone().with(KnownPath::MATRIX, written);
    assert_eq!(
        smoke(&head, "cudax/include/a.h\nci/matrix.yaml", None),
        report
    );
    let review = Review::of(&base, &change(&base, "cudax/include/a.h"));
    assert!(review.offers_smoke());
    assert_eq!(review.smoke_override(None), Some(report));
}

#[test]
fn spare_entries_come_costliest_first_and_the_hover_says_what_is_not_spare() {
    let entries = "- {jobs: [build], project: cudax, cxx: [gcc13, gcc14]}
- {jobs: [build], project: cudax, cxx: gcc13, sm: 75}
- {jobs: [build], project: cudax, cxx: gcc13, sm: [80, 90]}";
    let workspace = Workspace::read(None, Some(entries));
    let spare = SpareEntries::of(&workspace.plan(&Selection::default()), None).entries;
    assert_eq!(spare[1].caveat.as_deref(), Some("Only it has `sm: 75`."));
    let spare: Vec<_> = spare
        .iter()
        .map(|one| (one.location.line, &*one.label))
        .collect();
    assert_eq!(spare, [(3, "2 jobs"), (2, "1 job")]);
    let shown = hover(&Analysis::new(&workspace), ENTRY_ID, 2).unwrap();
    assert_eq!(
        shown.lines,
        ["In `override`, it alone covers cudax with gcc14."]
    );
}

#[test]
fn the_sections_have_their_own_completions() {
    let first = |text: &str| {
        let source = Source::new(MATRIX_ID, "m.yaml", text);
        let found = complete(&Workspace::read(None, None).matrix, &source, text.len());
        found.unwrap().items.remove(0).insert
    };
    let item = "compile_time:\n  pull_request:\n    - id: a\n      ";
    assert_eq!(first(&format!("{item}bas")), "baseline_ref: ");
    assert_eq!(first(&format!("{item}gpu: t")), "'t4'");
    assert_eq!(
        first(&format!(
            "{item}slices:\n        - id: b\n          timing: ex"
        )),
        "exclusive"
    );
    assert_eq!(
        first("sass:\n  pull_request:\n    - {id: a, cxx: clang2"),
        "clang20"
    );
}

#[test]
fn emptying_the_override_keeps_comments_wherever_they_stand() {
    let text = "workflows:\n  override:\n    - {jobs: [build]}# one\n    - jobs: [build]\n      args: >- # two\n        -v # not a comment\n  nightly:\n";
    assert_eq!(
        rewrite_override("m.yaml", text, &[]).unwrap(),
        "workflows:\n  override:\n    # one\n      # two\n  nightly:\n"
    );
}

#[test]
fn the_cure_for_a_missing_lite_entry_runs_a_test() {
    let head = repository("", "{jobs: [test], project: cudax}", "");
    let map = Text::yours(
        "map.yaml",
        MAP.replace("full_dependencies", "lite_dependencies"),
    );
    let spots = head
        .with(KnownPath::PROJECT_MAP, map)
        .map_blind_spots()
        .unwrap()
        .unwrap();
    let spot = spots
        .iter()
        .find(|spot| spot.code == "no-lite-entry")
        .unwrap();
    assert!(
        spot.cure.as_ref().unwrap().contains("jobs: ['test']"),
        "{spot:?}"
    );
}

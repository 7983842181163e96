use fanout_engine::{Change, KnownPath, Repository, Review, Text};
use fanout_gates::SAMPLE_PROJECTS;
use fanout_matrix::SAMPLE;
use fanout_syntax::Verdict;

/// The sample's definitions, with these workflows.
fn matrix(workflows: &[(&str, &str)]) -> String {
    let (start, end) = (
        SAMPLE.find("\nworkflows:").unwrap(),
        SAMPLE.find("\ntags:").unwrap(),
    );
    let lines = workflows
        .iter()
        .map(|(name, entries)| format!("  {name}: [{entries}]\n"));
    format!(
        "{}\nworkflows:\n{}{}",
        &SAMPLE[..start],
        lines.collect::<String>(),
        &SAMPLE[end..]
    )
}

fn change(before: &str, after: &str) -> (Repository, Change) {
    let side =
        |text: &str| Repository::default().with(KnownPath::MATRIX, Text::yours("m.yaml", text));
    (side(after), Change::since(side(before)))
}

fn reviewed((head, change): (Repository, Change)) -> Review {
    Review::of(&head, &change)
}

fn review(before: &[(&str, &str)], after: &[(&str, &str)]) -> Review {
    let with_usual =
        |workflows: &[(&str, &str)]| matrix(&[&[("override", "")][..], workflows].concat());
    let (head, change) = change(&with_usual(before), &with_usual(after));
    let message = Some(String::new());
    Review::of(&head, &Change { message, ..change })
}

fn rows(review: &Review, id: &str) -> Vec<String> {
    let rows = review
        .section(id)
        .into_iter()
        .flat_map(|section| &section.rows);
    rows.map(|row| format!("{}: {}", row.label, row.text))
        .collect()
}

const BUILD: &str = "{jobs: [build], project: cudax, ctk: '12.0', cxx: gcc12}";
const PULL_REQUEST: (&str, &str) = ("pull_request", BUILD);

#[test]
fn an_image_bump_changes_jobs_and_neither_adds_nor_loses_any() {
    let before = matrix(&[PULL_REQUEST, ("nightly", "{jobs: [test], project: cudax}")]);
    let after = before.replace("devcontainer_version: '", "devcontainer_version: '9");
    let review = reviewed(change(&before, &after));
    assert_eq!(
        rows(&review, "workflows"),
        [
            "pull_request: 1 changed; still 1 job",
            "nightly: 2 changed; still 2 jobs"
        ]
    );
    assert!(review.section("nowhere").is_none() && review.section("untested").is_none());
    let nightly = &review.report().workflows[1];
    assert_eq!(
        (nightly.added.len(), nightly.removed.len(), nightly.changed),
        (2, 2, 2)
    );
}

#[test]
fn a_removed_job_runs_elsewhere_on_a_gpu_of_its_sm_or_nowhere() {
    let run = |gpu: &str| {
        format!("{{jobs: [run_gpu], project: target, ctk: '12.0', cxx: gcc12, gpu: {gpu}}}")
    };
    let review = review(
        &[
            PULL_REQUEST,
            ("nightly", &run("[l4, h100]")),
            ("weekly", &run("rtx4090")),
        ],
        &[PULL_REQUEST, ("weekly", &run("rtx4090"))],
    );
    assert_eq!(
        rows(&review, "workflows"),
        ["nightly: 2 removed; 0 jobs, from 2"]
    );
    assert_eq!(
        rows(&review, "nowhere"),
        [
            "target: 1 job: run_gpu; CTK 12.0; GCC12; on H100",
            "from nightly: run elsewhere: 1 in weekly"
        ]
    );
}

#[test]
fn new_jobs_that_the_changed_paths_do_not_select_are_untested() {
    let (head, change) = change(
        &matrix(&[("pull_request", "")]),
        &matrix(&[PULL_REQUEST, ("pull_request_lite", "")]),
    );
    let head = head.with(
        KnownPath::PROJECT_MAP,
        Text::yours("map.yaml", SAMPLE_PROJECTS),
    );
    let after = |path: &str| {
        let mut change = change.clone();
        (change.paths, change.message) = (Some(Text::yours("paths", path)), Some(String::new()));
        Review::of(&head, &change)
    };
    let (selected, other) = (after("cudax/a.cu"), after("thrust/testing/a.cu"));
    assert_eq!(rows(&selected, "pull-request"), ["cudax: 1 job"]);
    assert_eq!(
        (rows(&selected, "untested").len(), selected.missing.len()),
        (0, 0)
    );
    assert_eq!(
        rows(&other, "untested"),
        ["cudax: 1 job: build; CTK 12.0; GCC12"]
    );
}

#[test]
fn the_override_is_a_row_of_its_own_and_hides_no_other() {
    let review = reviewed(change(
        &matrix(&[PULL_REQUEST]),
        &matrix(&[("override", BUILD), ("pull_request", "")]),
    ));
    assert_eq!(
        rows(&review, "workflows"),
        [
            "override: 1 added; 1 job, from 0",
            "pull_request: 1 removed; 0 jobs, from 1"
        ]
    );
    assert_eq!(
        (review.blockers.len(), rows(&review, "nowhere").len()),
        (1, 1)
    );
}

#[test]
fn only_the_warnings_and_gaps_that_the_change_brings_are_found() {
    let odd = |cpu| format!("{{jobs: [build], project: cudax, cpu: {cpu}}}");
    let (nightly, with_more) = (
        ("nightly", BUILD),
        format!(
            "{},\n    {{jobs: [install], project: cudax}},\n    {}",
            odd("riscv"),
            odd("mips")
        ),
    );
    let review = review(
        &[("pull_request", &odd("mips")), nightly],
        &[("pull_request", &with_more), nightly],
    );
    let found: Vec<_> = review
        .diagnostics
        .iter()
        .map(|found| &found.message)
        .collect();
    assert!(
        found.iter().any(|message| message.contains("riscv")),
        "{found:?}"
    );
    assert!(
        !found.iter().any(|message| message.contains("mips")),
        "{found:?}"
    );
    let spots: Vec<_> = review
        .blind_spots
        .iter()
        .map(|spot| (&*spot.code, &*spot.subject))
        .collect();
    assert_eq!(spots, [("unscheduled", "install")]);
}

#[test]
fn a_comment_dismisses_the_gap_of_an_entry() {
    let entries =
        format!("{BUILD},\n    {{jobs: [install], project: cudax}} # fanout: ignore\n    ");
    let before = [("pull_request", BUILD), ("nightly", BUILD)];
    let gaps = |entries: &str| {
        review(&before, &[("pull_request", entries), before[1]])
            .blind_spots
            .len()
    };
    assert_eq!(
        [gaps(&entries.replace("ignore", "note")), gaps(&entries)],
        [1, 0]
    );
}

#[test]
fn an_error_in_a_scheduled_workflow_rejects_the_head_and_removes_no_job() {
    let review = review(
        &[PULL_REQUEST, ("nightly", BUILD)],
        &[PULL_REQUEST, ("nightly", "{jobs: ['<b>']}")],
    );
    assert_eq!(review.verdict, Verdict::Rejected);
    assert!(
        review
            .summary
            .contains("that the pull request does not run")
    );
    assert_eq!(
        rows(&review, "workflows"),
        ["nightly: unknown: CI would reject it"]
    );
    assert!(review.section("nowhere").is_none());
    assert!(!review.markdown(true).contains("<b>"));
}

#[test]
fn each_absent_or_unusable_input_is_named() {
    let (head, change) = change(SAMPLE, SAMPLE);
    let review = Review::of(&head, &change);
    assert!(!review.summary.contains("may merge"));
    assert!(review.summary.ends_with(
        "Not judged: the project map, the jobs' scripts, the changed paths and the commit message."
    ));
    let missing = review.missing.join("\n");
    for part in [
        KnownPath::PROJECT_MAP,
        "the changed paths",
        "the commit message",
    ] {
        assert!(missing.contains(part), "{missing}");
    }
    let broken = head.with(
        KnownPath::PROJECT_MAP,
        Text::yours("map.yaml", "projects: ["),
    );
    let review = Review::of(&broken, &change);
    assert_eq!(review.verdict, Verdict::Unknown);
    assert!(review.blockers[0].contains("map.yaml:"));
}

#[test]
fn a_finding_is_called_new_only_against_a_base() {
    let odd = matrix(&[
        ("override", ""),
        ("pull_request", "{jobs: [build], project: cudax, cpu: mips}"),
    ]);
    let (head, change) = change(&matrix(&[("override", ""), PULL_REQUEST]), &odd);
    let is_new = |change: &Change| {
        let review = Review::of(&head, change);
        review.section("findings").unwrap().summary.contains("new")
    };
    assert!(is_new(&change));
    assert!(!is_new(&Change::default()));
}

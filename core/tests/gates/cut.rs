use fanout_core::CutRequest;
use fanout_gates::SAMPLE_CANDIDATE_LEGS;
use serde_json::json;

use crate::support::*;

const LEG: &str = "Zip (x64)";

fn push(id: u64, conclusion: &str) -> String {
    run(id, json!({}), &[(LEG, conclusion)])
}

#[test]
fn the_candidate_is_forty_lower_case_hex_digits() {
    for sha in [
        &SHA[..12],
        &SHA.to_uppercase(),
        &format!("{SHA}0"),
        &"g".repeat(40),
        "",
    ] {
        let mut request = CutRequest::default();
        (request.legs, request.sha) = (file(SAMPLE_CANDIDATE_LEGS), sha.to_owned());
        assert_mentions(
            fanout_core::cut(&request).unwrap_err(),
            &["40 lower-case hex"],
        );
    }
}

#[test]
fn only_a_push_or_a_schedule_of_the_commit_counts_by_its_head() {
    for (event, head, expected) in [
        ("push", SHA, "green"),
        ("schedule", SHA, "green"),
        ("push", OTHER_SHA, "absent"),
        ("pull_request", SHA, "absent"),
        ("release", SHA, "absent"),
        ("workflow_dispatch", SHA, "absent"),
    ] {
        let run = run(
            1,
            json!({"event": event, "head_sha": head}),
            &[(LEG, "success")],
        );
        assert_eq!(state(&[&run]), expected, "{event}");
    }
    let titled = run(
        1,
        json!({"head_sha": OTHER_SHA, "display_title": SHA}),
        &[(LEG, "success")],
    );
    assert_eq!(state(&[&titled]), "absent");
}

#[test]
fn a_dispatch_counts_when_its_title_has_the_sha_as_a_word() {
    let state_of = |title: &str| {
        let fields = json!({"event": "workflow_dispatch", "head_sha": OTHER_SHA, "display_title": title.replace('%', SHA)});
        state(&[&run(1, fields, &[(LEG, "success")])])
    };
    for title in [
        "%",
        "Zips of %",
        "Zips (%)",
        "ref=%, all legs",
        "Zips@%.",
        "% of 20261003, effaced",
    ] {
        assert_eq!(state_of(title), "green", "{title}");
    }
    for title in [
        "%~1",
        "%~1 and %",
        "% against 1a2b3c4",
        &format!("{OTHER_SHA} (baseline %)"),
        "%^",
        "%0",
        "x%",
        "%..main",
        "main..%",
        "%-fix",
        "try/%",
        "%@{1}",
        &SHA[..39],
    ] {
        assert_eq!(state_of(title), "absent", "{title}");
    }
}

#[test]
fn the_state_is_the_first_that_holds() {
    let under_way = run(4, json!({"status": "queued"}), &[]);
    let runs = [
        push(5, "success"),
        under_way,
        push(3, "timed_out"),
        push(2, "skipped"),
        run(1, json!({}), &[]),
    ];
    let runs = runs.each_ref().map(String::as_str);
    for (from, expected) in ["green", "pending", "red", "skipped", "absent"]
        .into_iter()
        .enumerate()
    {
        let report = cut(&runs[from..]).unwrap();
        assert_eq!(
            (report.legs[0].state.name(), report.green),
            (expected, from == 0)
        );
        assert_eq!(
            report.legs[0].run,
            (from < 4).then(|| (5 - from).to_string())
        );
    }
}

#[test]
fn nothing_unfinished_or_unknown_is_green() {
    assert_eq!(
        state(&[&run(
            1,
            json!({"status": "in_progress"}),
            &[(LEG, "success")]
        )]),
        "pending"
    );
    for conclusion in ["", "neutral", "SUCCESS", "cancelled"] {
        assert_eq!(state(&[&push(1, conclusion)]), "red", "{conclusion}");
    }
    assert_eq!(
        state(&[&run(1, json!({}), &[(LEG, "failure"), (LEG, "success")])]),
        "red"
    );
    assert_eq!(state(&[]), "absent");
}

#[test]
fn runs_of_other_commits_and_workflows_are_passed_over_with_a_reason() {
    let old = run(1, json!({"head_sha": OTHER_SHA, "status": "queued"}), &[]);
    let elsewhere = run(
        2,
        json!({"path": ".github/workflows/old-w.yml"}),
        &[(LEG, "success")],
    );
    let report = cut(&[&old, &elsewhere]).unwrap();
    assert_mentions(&report.legs[0].reason, &["Passed over: 1."]);
    assert_mentions(&report.passed_over[0].reason, &["no candidate leg"]);
    assert_mentions(
        &report.passed_over[1].reason,
        &["another commit", OTHER_SHA],
    );
}

#[test]
fn a_green_leg_that_was_red_later_gets_a_warning() {
    let at = |id, day: &str, conclusion| {
        run(
            id,
            json!({"created_at": format!("2026-10-{day}T00:00:00Z")}),
            &[(LEG, conclusion)],
        )
    };
    let report = cut(&[&at(2, "01", "success"), &at(1, "02", "failure")]).unwrap();
    assert!(report.green);
    assert_mentions(&report.warnings[0], &["green in run 2", "newer run 1"]);
    assert!(
        cut(&[&at(1, "02", "success"), &at(2, "01", "failure")])
            .unwrap()
            .warnings
            .is_empty()
    );
}

#[test]
fn a_skipped_matrix_job_skips_the_legs_that_fit_its_name() {
    for (name, conclusion, expected) in [
        ("Zip (${{ matrix.arch }})", "skipped", "skipped"),
        ("${{ a }} (${{ b }})", "skipped", "skipped"),
        ("Image (${{ matrix.arch }})", "skipped", "absent"),
        ("Zip (${{ matrix.arch }}) check", "skipped", "absent"),
        ("Zip (${{ matrix.arch }})", "success", "absent"),
    ] {
        assert_eq!(
            state(&[&run(1, json!({}), &[(name, conclusion)])]),
            expected,
            "{name}"
        );
    }
    assert_eq!(
        state(&[&run(
            1,
            json!({}),
            &[(LEG, "success"), ("${{ x }}", "skipped")]
        )]),
        "green"
    );
}

#[test]
fn commands_dispatch_what_is_missing_and_quote_what_they_are_given() {
    let legs = json!([
        {"file": "w.yml", "jobs": [LEG]},
        {"file": "slow.yml", "jobs": ["a"]},
        {"file": "it's $(x).yml", "jobs": ["b", "c"]},
    ]);
    let slow = run(2, json!({"path": "slow.yml", "status": "queued"}), &[]);
    let report = cut_of(legs, &[&push(1, "success"), &slow]).unwrap();
    assert_eq!(
        report.dispatch,
        [format!(r"gh workflow run 'it'\''s $(x).yml' -f ref={SHA}")]
    );
    assert_eq!(report.watch, ["gh run watch 2"]);
    assert_mentions(
        &report.collect[0],
        &[
            "in w.yml slow.yml it%27s%20%24%28x%29.yml;",
            SHA,
            "event=workflow_dispatch&created=%3E%3D$since",
        ],
    );
    assert_eq!(
        report.summary,
        "The cut is refused: 1 pending and 2 absent of 4 legs."
    );
}

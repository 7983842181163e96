use fanout_gates::SAMPLE_IMPACT;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;

use crate::support::*;

fn changed_path() -> impl Strategy<Value = String> {
    let status = select(vec!["", "", "", "M\t", "A\t", "D\t", "R090\timages/old\t"]);
    let folder = select(vec![
        "src/",
        "tests/",
        "docs/",
        "images/",
        "packaging/windows/",
        "packaging/sycl/",
        ".github/",
        "",
        "../",
    ]);
    let name = select(vec!["a.c", "b.md", "toolchains.env", "VERSION"]);
    (status, folder, name).prop_map(|(status, folder, name)| format!("{status}{folder}{name}"))
}

/// The fields of a run, and the conclusions of its two jobs.
fn any_run() -> impl Strategy<Value = (serde_json::Value, Vec<&'static str>)> {
    let event = select(vec![
        "push",
        "push",
        "schedule",
        "workflow_dispatch",
        "pull_request",
    ]);
    let sha = || select(vec![SHA, SHA, OTHER_SHA]);
    let status = select(vec!["completed", "completed", "in_progress"]);
    let conclusions = vec(
        select(vec![
            "success",
            "success",
            "failure",
            "skipped",
            "cancelled",
        ]),
        0..=2,
    );
    (event, sha(), sha(), status, conclusions).prop_map(
        |(event, head, title, status, conclusions)| {
            (
                json!({"event": event, "head_sha": head, "display_title": title, "status": status}),
                conclusions,
            )
        },
    )
}

proptest! {
    #[test]
    fn adding_a_path_to_a_diff_never_clears_a_selector(
        mut paths in vec(changed_path(), 1..5),
        (added, at) in (changed_path(), any::<Index>()),
        max_paths in 1..8,
    ) {
        let selectors = |paths: &[String]| {
            let mut request = request(json!({}), Some(&paths.join("\n")));
            request.impact = edited(SAMPLE_IMPACT, "/limits/max_paths", json!(max_paths));
            fanout_core::route(&request).unwrap().selectors
        };
        let before = selectors(&paths);
        paths.insert(at.index(paths.len() + 1), added);
        for ((name, was_set), (_, is_set)) in before.into_iter().zip(selectors(&paths)) {
            prop_assert!(is_set || !was_set, "{name} was cleared");
        }
    }

    #[test]
    fn removing_a_run_never_turns_a_refused_cut_green(runs in vec(any_run(), 1..6)) {
        let text = |(id, (fields, conclusions)): (usize, (_, Vec<&str>))| {
            run(id as u64, fields, &["a", "b"].into_iter().zip(conclusions).collect::<Vec<_>>())
        };
        let runs: Vec<String> = runs.into_iter().enumerate().map(text).collect();
        let greens = |runs: &[&str]| {
            let report = cut_of(json!([{"file": "w.yml", "jobs": ["a", "b"]}]), runs).unwrap();
            let legs = report.legs.iter().map(|leg| leg.state.name() == "green");
            legs.chain([report.green]).collect::<Vec<_>>()
        };
        let all: Vec<&str> = runs.iter().map(String::as_str).collect();
        for removed in 0..all.len() {
            let fewer = [&all[..removed], &all[removed + 1..]].concat();
            for (before, after) in greens(&all).into_iter().zip(greens(&fewer)) {
                prop_assert!(before || !after, "green without run {removed}");
            }
        }
    }

    #[test]
    fn evidence_that_is_cut_short_is_never_green(end in any::<Index>()) {
        let whole = run(1, json!({}), &[("Zip (x64)", "success")]);
        prop_assert!(!cut(&[&whole[..end.index(whole.len())]]).is_ok_and(|report| report.green));
    }
}

use fanout_syntax::limits;
use serde_json::{Value, json};

use crate::support::*;

const LEG: &str = "Zip (x64)";

fn jobs(jobs: &[(&str, u64)]) -> String {
    let job = |(conclusion, attempt): &(&str, u64)| json!({"run_id": 1, "name": LEG, "conclusion": conclusion, "run_attempt": attempt});
    json!({"jobs": jobs.iter().map(job).collect::<Vec<_>>()}).to_string()
}

fn view(status: &str, jobs: Value) -> String {
    json!({"databaseId": 9, "event": "push", "status": status, "headSha": SHA, "jobs": jobs})
        .to_string()
}

#[test]
fn pages_come_back_to_back_in_an_array_or_in_several_files() {
    let pages = run(40_000_000_000, json!({}), &[(LEG, "success")]);
    let (runs, jobs) = pages.split_at(pages.find(r#"{"jobs"#).unwrap());
    assert_eq!(
        cut(&[&pages]).unwrap().legs[0].run.as_deref(),
        Some("40000000000")
    );
    assert_eq!(state(&[&format!("[{runs},{jobs}]")]), "green");
    assert_eq!(
        state(&[&format!("\u{feff}[{jobs}]\r\n"), runs, runs]),
        "green"
    );
}

#[test]
fn ids_are_joined_in_all_their_bits() {
    let report = cut(&[
        &run(1 + (1 << 32), json!({}), &[]),
        &jobs(&[("success", 1)]),
    ])
    .unwrap();
    assert!(!report.green);
    assert_mentions(
        report.warnings.join(" "),
        &["Ignored 1 job", "Collect its jobs"],
    );
}

#[test]
fn a_path_may_have_a_repository_and_a_ref() {
    for path in [
        "o/r/.github/workflows/w.yml@refs/heads/a/b",
        ".github/workflows/w.yml@main",
    ] {
        assert_eq!(
            state(&[&run(1, json!({"path": path}), &[(LEG, "success")])]),
            "green"
        );
    }
    assert_eq!(
        state(&[&run(
            1,
            json!({"path": "x.yml@heads/w.yml"}),
            &[(LEG, "success")]
        )]),
        "absent"
    );
}

#[test]
fn the_latest_attempt_counts_in_any_order() {
    let run = run(1, json!({}), &[]);
    assert_eq!(
        state(&[&run, &jobs(&[("failure", 2), ("success", 1)])]),
        "red"
    );
    assert_eq!(
        state(&[&run, &jobs(&[("success", 10), ("failure", 9)])]),
        "green"
    );
    assert_eq!(
        state(&[&run, &jobs(&[("success", 1)]), &jobs(&[("skipped", 2)])]),
        "skipped"
    );
}

#[test]
fn jobs_from_before_the_latest_attempt_prove_nothing() {
    let run = run(1, json!({"run_attempt": 2}), &[]);
    let report = cut(&[&run, &jobs(&[("success", 1)])]).unwrap();
    assert!(!report.green);
    assert_mentions(&report.warnings[0], &["latest attempt"]);
    // Only the failed jobs were run again.
    let again =
        r#"{"jobs": [{"run_id": 1, "name": "other", "conclusion": "success", "run_attempt": 2}]}"#;
    assert_eq!(state(&[&run, &jobs(&[("success", 1)]), again]), "green");
}

#[test]
fn too_many_legs_against_too_many_jobs_are_refused() {
    let legs = json!([{"file": "w.yml", "jobs": vec![LEG; 1000]}]);
    let evidence = run(1, json!({}), &[(LEG, "success"); 15_000]);
    assert_mentions(cut_of(legs, &[&evidence]).unwrap_err(), &["limit"]);
}

#[test]
fn of_two_sightings_of_a_run_the_later_counts() {
    let seen = |status: &str, attempt: Option<u64>| {
        run(
            1,
            json!({"status": status, "run_attempt": attempt}),
            &[(LEG, "success")],
        )
    };
    for (earlier, later, expected) in [
        (
            seen("in_progress", Some(1)),
            seen("completed", Some(1)),
            "green",
        ),
        (
            seen("completed", Some(1)),
            seen("queued", Some(2)),
            "pending",
        ),
        (seen("completed", None), seen("queued", None), "pending"),
    ] {
        assert_eq!(
            [state(&[&earlier, &later]), state(&[&later, &earlier])],
            [expected; 2]
        );
    }
}

#[test]
fn a_viewed_run_matches_by_job_name_alone() {
    assert_eq!(
        state(&[&view(
            "completed",
            json!([{"name": LEG, "conclusion": "success"}])
        )]),
        "green"
    );
    assert_eq!(
        state(&[&view(
            "in_progress",
            json!([{"name": LEG, "conclusion": ""}])
        )]),
        "pending"
    );
    assert_eq!(state(&[&view("queued", json!([]))]), "pending");
    let legs = json!([{"file": "a.yml", "jobs": ["a", "a2"]}, {"file": "b.yml", "jobs": ["b"]}]);
    let report = cut_of(
        legs,
        &[&view(
            "in_progress",
            json!([{"name": "a", "conclusion": ""}]),
        )],
    )
    .unwrap();
    let states: Vec<&str> = report.legs.iter().map(|leg| leg.state.name()).collect();
    assert_eq!(states, ["pending", "pending", "absent"]);
}

#[test]
fn fewer_items_than_total_count_refuses_the_cut_until_the_next_page_comes() {
    let page = |name| {
        json!({"total_count": 2, "jobs": [{"run_id": 1, "name": name, "conclusion": "success"}]})
            .to_string()
    };
    let run = run(1, json!({}), &[]);
    assert_mentions(
        &cut(&[&run, &page(LEG)]).unwrap().warnings[0],
        &["1 of the 2 jobs", "total_count"],
    );
    let is_green = |evidence: &[&str]| cut(evidence).unwrap().green;
    let (first, second) = (page(LEG), page("other"));
    assert!(!is_green(&[&run, &first]) && !is_green(&[&run, &first, &first]));
    assert!(is_green(&[&run, &first, &second]) && is_green(&[&first, &second, &run, &first]));
    let runs = r#"{"total_count": 7, "workflow_runs": []}"#;
    assert_mentions(&cut(&[runs]).unwrap().warnings[0], &["0 of the 7 runs"]);
}

#[test]
fn what_cannot_be_read_is_an_error_even_beside_green_evidence() {
    let green = run(1, json!({}), &[(LEG, "success")]);
    for (text, part) in [
        (
            r#"{"message": "API rate limit exceeded", "status": "403"}"#,
            "`API rate limit exceeded`",
        ),
        (
            r#"[{"databaseId": 1, "status": "completed"}]"#,
            "`gh run list`, which has no jobs",
        ),
        (
            r#"{"jobs": [{"name": "a", "conclusion": "success"}]}"#,
            "`jobs[0].run_id` is missing",
        ),
        (r#"{"workflow_runs": null}"#, "must be a page"),
        (r#"{"check_runs": []}"#, "must be a page"),
        ("completed\tsuccess", "evidence:1:1"),
        (" \n", "empty"),
        (
            &run(1, json!({"display_title": "Another"}), &[]),
            "two titles",
        ),
        (
            r#"[{"run_id": 1, "name": "a", "conclusion": "success"}]"#,
            "`total_count`",
        ),
        (&green[..green.len() - 2], "ends too soon"),
        (
            &run(2, json!({"path": null}), &[]),
            "`workflow_runs[0].path` is missing",
        ),
        (
            &run(2, json!({"status": null}), &[]),
            "`workflow_runs[0].status` is missing",
        ),
        (&run(2, json!({"id": 2.5}), &[]), "whole number"),
        (&run(1, json!({"head_sha": OTHER_SHA}), &[]), "two commits"),
        (&" ".repeat(limits::EVIDENCE_BYTES), "limit of 100 MB"),
        (
            &"{}".repeat(limits::EVIDENCE_OBJECTS),
            "limit of 500000 JSON objects",
        ),
    ] {
        assert_mentions(cut(&[&green, text]).expect_err(part), &[part]);
    }
}

#[test]
fn evidence_that_disagrees_with_itself_refuses_a_cut_whose_legs_are_green() {
    let green = run(2, json!({}), &[(LEG, "success")]);
    let job = |fields: Value| {
        let job = json!({"id": 5, "run_id": 1, "name": "other", "conclusion": "success"});
        json!({"jobs": [with_fields(job, fields)]}).to_string()
    };
    let attempt = |number: u64| json!({"run_attempt": number});
    for (run_fields, jobs, cause) in [
        (
            json!({}),
            job(json!({"head_sha": OTHER_SHA})),
            "is of the commit",
        ),
        (
            json!({}),
            job(json!({"status": "in_progress"})),
            "has not ended",
        ),
        (json!({}), job(json!({"conclusion": null})), "has not ended"),
        (attempt(2), job(json!({})), "earlier one"),
        (attempt(2), job(attempt(1)), "earlier one"),
        (attempt(1), job(attempt(2)), "later one"),
        (
            json!({}),
            job(json!({})) + &job(json!({"conclusion": "failure"})),
            "two conclusions",
        ),
    ] {
        let report = cut(&[&green, &run(1, run_fields, &[]), &jobs]).unwrap();
        assert_eq!(
            (report.green, report.legs[0].state.name()),
            (false, "green"),
            "{cause}"
        );
        assert_mentions(&report.evidence_faults[0], &[cause]);
        assert_mentions(&report.summary, &["refused"]);
    }
    let ended_later = job(json!({"conclusion": null})) + &job(json!({}));
    assert!(
        cut(&[&green, &run(1, json!({}), &[]), &ended_later])
            .unwrap()
            .green
    );
}

#[test]
fn a_viewed_run_never_stands_for_two_workflows_or_against_a_named_run() {
    let green = view("completed", json!([{"name": LEG, "conclusion": "success"}]));
    let legs = json!([{"file": "a.yml", "jobs": [LEG]}, {"file": "b.yml", "jobs": [LEG]}]);
    let report = cut_of(legs, &[&green]).unwrap();
    assert!(report.legs.iter().all(|leg| leg.state.name() == "absent"));
    assert_mentions(&report.legs[0].reason, &["Another candidate workflow"]);
    assert_eq!(
        state(&[&green, &run(1, json!({}), &[(LEG, "failure")])]),
        "red"
    );
}

#[test]
fn a_name_that_github_cut_needs_one_job_for_each_leg() {
    let [one, two] = ["1", "2"].map(|end| "é".repeat(100) + end);
    let listed = "é".repeat(97) + "...";
    let is_green = |names: Value, conclusions: &[&str]| {
        let jobs: Vec<_> = conclusions
            .iter()
            .map(|&conclusion| (&*listed, conclusion))
            .collect();
        cut_of(
            json!([{"file": "w.yml", "jobs": names}]),
            &[&run(1, json!({}), &jobs)],
        )
        .unwrap()
        .green
    };
    assert!(is_green(json!([one]), &["success"]));
    assert!(is_green(json!([one, two]), &["success", "success"]));
    assert!(!is_green(json!([one, two]), &["success"]));
    assert!(!is_green(json!([one, two]), &["success", "failure"]));
}

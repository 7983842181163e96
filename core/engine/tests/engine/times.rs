use std::rc::Rc;

use fanout_engine::{Change, JobTime, PlanTimes, Repository, Review, Text, TimesDiff, Timings};
use serde_json::json;

use crate::run_support::*;

const TESTED: &str = "{jobs: [test], project: cudax, std: 17}";
const SIMILAR: &str = "{jobs: [build], project: cudax, std: 20}";
const UNLIKE: &str = "{jobs: [build], project: thrust, std: 17}";

fn times(repository: &Repository, text: &str) -> PlanTimes {
    PlanTimes::new(
        repository.plan("small"),
        Rc::new(Timings::new(repository, None, &evidence(text)).unwrap()),
    )
}

/// A run of `TESTED` whose jobs each end at this time; they start at 23:55.
fn run(id: u64, end: &str, conclusion: &str) -> String {
    let mut jobs = green_jobs(&repository_with(&[TESTED]).plan("small"));
    for job in &mut jobs {
        (job["run_id"], job["conclusion"]) = (json!(id), json!(conclusion));
        job["completed_at"] = json!(format!("2027-01-01T{end}:00Z"));
    }
    page(&jobs)
}

#[test]
fn a_time_is_the_median_of_the_runs_in_which_the_job_succeeded() {
    let runs =
        run(1, "00:05", "success") + &run(2, "00:55", "success") + &run(3, "09:00", "success");
    let report = times(
        &repository_with(&[TESTED]),
        &(runs + &run(4, "00:00", "failure")),
    )
    .report();
    assert_eq!(
        report.summary,
        "Runner time: 2.0 hours (1.0 hours on GPUs). Times are medians over 3 runs."
    );
    assert_eq!(
        (
            report.entries.len(),
            &*report.projects[0].name,
            report.pools.len()
        ),
        (1, "cudax", 2)
    );
    let chain = report.longest_chain.unwrap();
    assert_eq!((chain.time.seconds, chain.jobs.len()), (7200, 2));
}

#[test]
fn estimates_and_unknown_times_are_totalled_apart() {
    let total = times(
        &repository_with(&[TESTED, SIMILAR, UNLIKE]),
        &run(1, "00:05", "success"),
    )
    .total();
    assert_eq!(total.short_label(), "20 minutes + ~10 minutes + 1 unknown");
    assert_eq!(
        total.label(),
        "20 minutes (10 minutes on GPUs), plus an estimated 10 minutes for 1 job, plus 1 job of unknown time"
    );
}

#[test]
fn cutting_an_entry_reads_in_jobs_and_hours() {
    let evidence = run(1, "04:37", "success");
    let before = times(&repository_with(&[TESTED, UNLIKE]), &evidence);
    let after = PlanTimes::new(
        repository_with(&[UNLIKE]).plan("small"),
        before.timings.clone(),
    );
    let expected = "2 jobs and 9.4 hours fewer (4.7 hours fewer on GPUs)";
    let diff = TimesDiff::new(&before, &after).unwrap();
    assert_eq!((&*diff.total.summary, diff.pools.len()), (expected, 2));
    for rows in [&diff.entries, &diff.projects] {
        assert_eq!((rows.len(), &*rows[0].change.summary), (1, expected));
    }
}

#[test]
fn cutting_an_entry_that_another_repeats_saves_nothing() {
    let before = times(
        &repository_with(&[TESTED, TESTED]),
        &run(1, "04:37", "success"),
    );
    let after = PlanTimes::new(
        repository_with(&[TESTED]).plan("small"),
        before.timings.clone(),
    );
    let diff = TimesDiff::new(&before, &after).unwrap();
    assert_eq!(
        (diff.total.before, diff.entries.len()),
        (diff.total.after, 0)
    );
    let rejected = PlanTimes::new(
        repository_with(&["{jobs: [biuld]}"]).plan("small"),
        before.timings.clone(),
    );
    assert_eq!(TimesDiff::new(&before, &rejected), None);
}

#[test]
fn a_review_has_hours_only_with_timings() {
    let head = repository_with(&[UNLIKE]);
    let change = Change::since(repository_with(&[TESTED, UNLIKE]));
    let mut review = Review::of(&head, &change);
    assert!(review.section("times").is_none() && review.report().times.is_none());
    review.add_times(&Rc::new(
        Timings::new(
            &head,
            change.base.as_ref(),
            &evidence(&run(1, "04:37", "success")),
        )
        .unwrap(),
    ));
    let row = &review.section("times").unwrap().rows[0];
    assert!(
        row.label == "small" && row.text.starts_with("2 jobs and 9.4 hours fewer"),
        "{}",
        row.text
    );
    assert_eq!(review.report().times.unwrap().workflows.len(), 1);
}

#[test]
fn the_step_summary_is_read_as_markdown_and_as_copied_from_the_page() {
    let repository = repository_with(&[TESTED]);
    let jobs = green_jobs(&repository.plan("small"));
    let [build, test] = [0, 1].map(|at| jobs[at]["name"].as_str().unwrap());
    let table = format!(
        "<details>\r\n| Job Duration | Command Duration | Overhead (%) | Name |\r\n|---|---|---|---|\r\n\
         | 1 day, 1:02:03 | 0:00:00 | 100 | {build} |\r\n0:00:07\t0:00:05\t40\t{test}\r\n"
    );
    assert_eq!(
        times(&repository, &table).total().seconds,
        86_400 + 3723 + 7
    );
}

#[test]
fn without_a_measured_job_there_are_no_times() {
    assert!(
        Timings::new(
            &repository_with(&[TESTED]),
            None,
            &evidence(&run(1, "00:05", "failure"))
        )
        .is_err()
    );
}

#[test]
fn a_duration_is_rounded_to_what_matters() {
    assert_eq!(
        [59, 89, 3580, 3900].map(|seconds| JobTime::measured(seconds).label()),
        ["59 s", "1 min", "1 h 00 min", "1 h 05 min"]
    );
}

#[test]
fn a_saving_is_one_figure_which_is_the_difference_of_the_totals() {
    let before = times(
        &repository_with(&[TESTED, SIMILAR, UNLIKE]),
        &run(1, "00:05", "success"),
    );
    let after = PlanTimes::new(
        repository_with(&[UNLIKE]).plan("small"),
        before.timings.clone(),
    );
    let change = TimesDiff::new(&before, &after).unwrap().total;
    assert_eq!(change.before.figure(), "about 30 minutes");
    assert_eq!(
        change.summary,
        "3 jobs and about 30 minutes fewer (10 minutes fewer on GPUs)"
    );
}

#[test]
fn a_review_prices_the_legs_of_any_workflow() {
    let side = |versions: &str| {
        let text = format!(
            "name: CI\non: pull_request\njobs:\n  test:\n    runs-on: x\n    strategy: {{matrix: {{v: [{versions}]}}}}\n    steps: [{{run: x}}]\n"
        );
        Repository::default().with(".github/workflows/ci.yml", Text::yours("ci.yml", text))
    };
    let job = serde_json::json!({"run_id": 7, "workflow_name": "CI", "name": "test (1)", "conclusion": "success",
        "started_at": "2026-10-01T00:00:00Z", "completed_at": "2026-10-01T00:10:00Z"});
    let head = side("1, 2, 3");
    let mut review = Review::of(&head, &Change::since(side("1")));
    review.add_times(&Rc::new(
        Timings::new(&head, None, &evidence(&page(&[job]))).unwrap(),
    ));
    let times = review.times.unwrap();
    assert_eq!(
        times.legs[0].change.summary,
        "2 jobs and about 20 minutes more"
    );
    assert_eq!(
        (&*times.runs[0].name, &*times.runs[0].total.figure()),
        ("ci.yml", "about 30 minutes")
    );
}

use std::rc::Rc;

use fanout_engine::*;
use fanout_gates::{GateInput, RunAddress};
use fanout_matrix::{SAMPLE, Selection};
use fanout_syntax::Verdict;
use serde_json::{Value, json};

use crate::run_support::*;

/// A build and its test, then a build that stands alone.
fn small() -> (Repository, Vec<Value>) {
    let repository = repository_with(&[
        "{jobs: [test], project: cudax, std: 17, sm: 75}",
        "{jobs: [build], project: thrust, std: 17}",
    ]);
    let jobs = green_jobs(&repository.plan("small"));
    assert_eq!(jobs.len(), 3);
    (repository, jobs)
}

fn states(overlay: &RunOverlay) -> Vec<&'static str> {
    overlay
        .plan
        .jobs()
        .map(|job| overlay.result(job.index).state.name())
        .collect()
}

#[test]
fn jobs_join_by_name_and_the_latest_attempt_counts() {
    let (repository, mut jobs) = small();
    let mut again = jobs[2].clone();
    (again["id"], again["run_attempt"]) = (json!(9), json!(2));
    again["completed_at"] = json!("2027-01-01T00:15:00Z");
    jobs[2]["conclusion"] = json!("failure");
    jobs.extend([
        again,
        json!({"run_id": 7, "name": "Verify and summarize", "conclusion": "success"}),
    ]);
    for text in [page(&jobs), json!(jobs).to_string()] {
        let report = lay(&repository, &text, "small").report();
        assert_eq!(
            (report.green, report.seconds, report.time.gpu_seconds),
            (true, 2400, 600)
        );
        assert_eq!(
            (report.jobs[2].wait_seconds, report.outside.len()),
            (Some(60), 1)
        );
    }
}

#[test]
fn a_job_that_was_skipped_or_never_seen_is_not_green() {
    for (conclusion, state) in [
        (json!("skipped"), "skipped"),
        (json!(null), "pending"),
        (json!("cancelled"), "red"),
    ] {
        let (repository, mut jobs) = small();
        jobs[2]["conclusion"] = conclusion;
        let overlay = lay(&repository, &page(&jobs), "small");
        assert_eq!((states(&overlay)[2], overlay.is_green()), (state, false));
    }
    let (repository, jobs) = small();
    let overlay = lay(&repository, &page(&jobs[..2]), "small");
    assert_eq!(
        overlay.verdict().summary,
        "The run is not green: of 3 jobs, 1 absent and 2 green."
    );
}

#[test]
fn a_consumer_stands_under_its_failed_producer() {
    let (repository, mut jobs) = small();
    jobs[0]["conclusion"] = json!("failure");
    let (stage, _) = jobs[0]["name"]
        .as_str()
        .unwrap()
        .split_once(" / [")
        .unwrap();
    jobs[1] = json!({"run_id": 7, "name": format!("{stage} / ${{{{ matrix.name }}}}"), "conclusion": "skipped"});
    let overlay = lay(&repository, &page(&jobs), "small");
    assert_eq!(states(&overlay), ["red", "skipped", "green"]);
    let report = overlay.report();
    assert_eq!(report.failures[0].blocks, [report.jobs[1].id.clone()]);
    let bisect = report.failures[0].bisect.as_ref().unwrap();
    assert_eq!(
        (&*bisect.preset, &*bisect.cmake_options),
        (
            "cudax-cpp17",
            "-DCMAKE_CUDA_ARCHITECTURES=75 -DCCCL_ENABLE_WERROR=ON -DCCCL_ENABLE_PRAGMA_SYSTEM_HEADER=OFF -Dcudax_ENABLE_CUFILE=true"
        )
    );
    assert!(bisect.command.contains(" -f 'launch_args=--cuda ") && report.outside.is_empty());
}

#[test]
fn partial_mixed_and_foreign_evidence_is_never_green_and_is_named() {
    let (repository, jobs) = small();
    let with = |key: &str, value: Value| {
        let mut jobs = jobs.clone();
        jobs.iter_mut().for_each(|job| job[key] = value.clone());
        page(&jobs)
    };
    let rerun =
        json!({"id": 7, "path": "w.yml", "event": "push", "status": "queued", "run_attempt": 2});
    let larger = repository_with(&["{jobs: [build], project: thrust, std: 17, cxx: gcc12}"]);
    let mut stranger = green_jobs(&larger.plan("small")).remove(0);
    (stranger["id"], stranger["conclusion"]) = (json!(99), json!("failure"));
    assert!(
        lay(
            &repository,
            &with(
                "html_url",
                json!("https://github.com/NVIDIA/cccl/actions/runs/7/job/1")
            ),
            "small"
        )
        .is_green()
    );
    for (text, cause) in [
        (
            json!({"total_count": 4, "jobs": jobs}).to_string(),
            "partial",
        ),
        (page(&jobs) + &rerun.to_string(), "under way"),
        (page(&jobs) + &with("run_id", json!(8)), "mixed"),
        (with("workflow_name", json!("nightly")), "another workflow"),
        (
            with(
                "html_url",
                json!("https://github.com/o/other/actions/runs/7/job/1"),
            ),
            "another repository",
        ),
        (with("name", json!("Lint")), "no job that is named"),
        (page(&[&jobs[..], &[stranger]].concat()), "did not succeed"),
        (
            format!(
                "| 0:10:00 | 0:09:00 | 11 | {} |",
                jobs[0]["name"].as_str().unwrap()
            ),
            "which jobs passed",
        ),
    ] {
        let overlay = lay(&repository, &text, "small");
        assert!(
            !overlay.is_green() && overlay.faults[0].contains(cause),
            "{cause}: {:?}",
            overlay.faults
        );
    }
}

#[test]
fn a_run_that_holds_the_whole_plan_may_still_be_another_workflows() {
    let repository = repository_of(SAMPLE);
    let nightly = repository.plan("nightly");
    let entry = nightly.entries[nightly.jobs().next().unwrap().entry_indices()[0]]
        .node
        .value
        .flow();
    let overlay = lay(
        &repository_with(&[&entry]),
        &page(&green_jobs(&nightly)),
        "small",
    );
    assert!(
        overlay.faults[0].contains("the run is of `nightly`, not `small`"),
        "{:?}",
        overlay.faults
    );
}

#[test]
fn the_workflow_and_the_projects_are_worked_out_and_said() {
    let repository = repository_of(SAMPLE);
    let projects = Selection {
        full_projects: Some(vec!["thrust".into()]),
        lite_projects: vec!["cub".into()],
        ..Selection::workflow("pull_request")
    };
    for selection in [
        Selection::workflow("nightly"),
        Selection::workflow("pull_request"),
        projects.clone(),
    ] {
        let overlay = lay(
            &repository,
            &page(&green_jobs(&repository.expand(&selection))),
            "",
        );
        assert_eq!((&overlay.selection, overlay.is_green()), (&selection, true));
    }
    let choice = lay(
        &repository,
        &page(&green_jobs(&repository.expand(&projects))),
        "",
    )
    .choice
    .unwrap();
    assert!(
        choice.contains("the workflow `pull_request`; thrust in full; cub in lite."),
        "{choice}"
    );
}

#[test]
fn jobs_of_one_name_need_a_result_each_and_fail_together() {
    let entry =
        |value| format!("{{jobs: [build], project: thrust, std: 17, environment: ['A={value}']}}");
    let repository = repository_with(&[&entry(1), &entry(2)]);
    let mut jobs = green_jobs(&repository.plan("small"));
    assert!(lay(&repository, &page(&jobs), "small").is_green());
    assert!(!lay(&repository, &page(&jobs[..1]), "small").is_green());
    jobs[1]["conclusion"] = json!("failure");
    assert_eq!(
        lay(&repository, &page(&jobs), "small")
            .failed_jobs()
            .count(),
        2
    );
}

#[test]
fn a_name_that_github_cut_short_is_found() {
    let options = "-DLONG=1 ".repeat(12);
    let repository = repository_with(&[&format!(
        "{{jobs: [build], project: thrust, std: 17, cmake_options: '{options}-DB=1'}}"
    )]);
    let mut jobs = green_jobs(&repository.plan("small"));
    jobs[0]["name"] = json!(format!("{:.97}...", jobs[0]["name"].as_str().unwrap()));
    assert!(lay(&repository, &page(&jobs), "small").is_green());
}

#[test]
fn pages_are_added_one_by_one() {
    let (_, jobs) = small();
    let part = |jobs: &[Value]| json!({"total_count": 3, "jobs": jobs}).to_string();
    let first = evidence(&part(&jobs[..2]));
    assert_eq!((first.progress(), first.faults().len()), ((2, 3), 1));
    let whole = first
        .with(GateInput::new("page 2", &part(&jobs[2..])))
        .unwrap();
    assert_eq!((whole.progress(), whole.faults().len()), ((3, 3), 0));
}

#[test]
fn a_real_run_is_never_laid_over_the_sample() {
    let repository = Repository::default();
    let real = evidence(&page(&green_jobs(&repository.plan("pull_request"))));
    let run = Rc::new(RunJobs::new(&real));
    assert!(RunOverlay::new(&repository, &run, &Selection::default(), &[]).is_err());
    assert!(Timings::new(&repository, None, &real).is_err());
}

#[test]
fn a_runs_address_gives_the_urls_of_its_pages() {
    let api = "https://api.github.com/repos/NVIDIA/cccl/actions/runs/37000000001";
    for text in [
        "37000000001",
        " https://github.com/NVIDIA/cccl/actions/runs/37000000001/job/5?pr=1#step:2:1\n",
        "github.com/NVIDIA/cccl/actions/runs/37000000001/",
        api,
    ] {
        assert_eq!(RunAddress::parse(text).unwrap().run_url(), api, "{text}");
    }
    let attempt = RunAddress::parse("o/r/actions/runs/1/attempts/2").unwrap();
    assert!(
        attempt
            .jobs_url(3)
            .ends_with("/o/r/actions/runs/1/attempts/2/jobs?per_page=100&page=3")
    );
    assert_eq!(RunAddress::parse(&attempt.to_string()), Ok(attempt));
    for text in [
        "",
        "https://example.com/o/r/actions/runs/1",
        "o/../actions/runs/1",
        "o/r/pull/1",
        "o/$(x)/actions/runs/1",
    ] {
        assert!(RunAddress::parse(text).is_err(), "{text}");
    }
}

fn pull_request_run(status: &str, conclusion: Value) -> String {
    json!({"id": 7, "path": "ci-workflow-pull-request.yml", "event": "push", "status": status, "conclusion": conclusion}).to_string()
}

#[test]
fn green_jobs_make_a_green_run_only_if_the_rest_of_it_agrees() {
    let repository = repository_of(SAMPLE);
    let thrust = Selection {
        full_projects: Some(vec!["thrust".into()]),
        ..Selection::workflow("pull_request")
    };
    let jobs = green_jobs(&repository.expand(&thrust));
    let other =
        |conclusion: Value| vec![json!({"run_id": 7, "name": "Docs", "conclusion": conclusion})];
    let ended = |conclusion: &str| pull_request_run("completed", json!(conclusion));
    let under_way = pull_request_run("in_progress", json!(null));
    for (run, others, label, words) in [
        (
            ended("success"),
            other(json!("skipped")),
            "Green",
            "is green",
        ),
        (
            String::new(),
            vec![],
            "Green",
            "Not judged: the run's own conclusion.",
        ),
        (
            ended("failure"),
            vec![],
            "Failed",
            "It concluded `failure`.",
        ),
        (
            ended("timed_out"),
            vec![],
            "Failed",
            "It concluded `timed_out`.",
        ),
        (
            ended("failure") + &ended("success"),
            vec![],
            "Failed",
            "failed",
        ),
        (ended("cancelled"), vec![], "Cancelled", "was cancelled"),
        (
            ended("action_required"),
            vec![],
            "Not green",
            "`action_required`",
        ),
        (
            String::new(),
            other(json!("failure")),
            "Failed",
            "Outside the matrix: 1 red.",
        ),
        (
            String::new(),
            other(json!(null)),
            "Under way",
            "Outside the matrix: 1 pending.",
        ),
        (under_way.clone(), vec![], "Under way", "no failure so far"),
        (under_way, other(json!("failure")), "Failing", "under way"),
    ] {
        let text = run + &page(&[jobs.clone(), others].concat());
        let verdict = lay(&repository, &text, "").verdict();
        assert!(verdict.summary.contains(words), "{}", verdict.summary);
        assert_eq!(
            (verdict.label, verdict.is_green()),
            (label, label == "Green")
        );
    }
}

#[test]
fn a_run_is_held_to_the_projects_that_were_asked_for() {
    let repository = repository_of(SAMPLE);
    let projects = |full: &[&str], lite: &[&str]| Selection {
        full_projects: Some(full.iter().map(|name| name.to_string()).collect()),
        lite_projects: lite.iter().map(|name| name.to_string()).collect(),
        ..Selection::default()
    };
    let lite = Selection {
        workflows: vec!["pull_request".into()],
        ..projects(&[], &["cub"])
    };
    let text = page(&green_jobs(&repository.expand(&lite)));
    assert!(lay_selection(&repository, &text, &projects(&[], &["cub"])).is_green());
    assert!(!lay_selection(&repository, &text, &projects(&["cub"], &[])).is_green());
    let misspelt = lay_selection(&repository, &text, &projects(&["thrusst"], &["cub"]));
    assert!(!misspelt.is_green() && misspelt.faults[0].contains("Did you mean `thrust`?"));
}

#[test]
fn the_names_of_callers_in_front_are_passed_over() {
    let (repository, mut jobs) = small();
    for job in &mut jobs {
        job["name"] = json!(format!(
            "Nightly / Build & dispatch / {}",
            job["name"].as_str().unwrap()
        ));
    }
    assert!(lay(&repository, &page(&jobs), "small").is_green());
}

#[test]
fn failures_are_grouped_by_what_they_share() {
    let repository = repository_with(&[
        "{jobs: [build], project: [thrust, cub, cudax], std: 17, cxx: [gcc11, gcc12, gcc13]}",
    ]);
    let mut jobs = green_jobs(&repository.plan("small"));
    for job in &mut jobs {
        let name = job["name"].as_str().unwrap();
        if name.contains("GCC13") || (name.contains("GCC11") && name.starts_with("Thrust")) {
            job["conclusion"] = json!("failure");
        }
    }
    let groups = lay(&repository, &page(&jobs), "small")
        .report()
        .like_failures;
    assert_eq!(
        Vec::from_iter(groups.iter().map(|group| &*group.summary)),
        ["Red: 6 of the 6 jobs with `gcc13` that ran", "Red: 1 job"]
    );
}

#[test]
fn any_workflows_run_has_states_failures_and_times() {
    let job = |name: &str, runner: &str, conclusion: &str| {
        json!({"run_id": 7, "workflow_name": "CI", "name": name, "labels": [runner], "conclusion": conclusion,
            "started_at": "2026-10-01T00:00:00Z", "completed_at": "2026-10-01T00:10:00Z",
            "steps": [{"name": "Check out", "conclusion": "success"}, {"name": "pytest", "conclusion": conclusion}]})
    };
    let run = |conclusion: &str| {
        RunJobs::new(&evidence(&page(&[
            job("test (3.12)", "linux", conclusion),
            job("test (3.13)", "windows", conclusion),
            job("lint", "linux", "success"),
            job("deploy", "linux", "skipped"),
        ])))
    };
    assert!(!run("success").is_of_matrix(&repository_of(SAMPLE)) && run("success").report().green);
    let report = run("failure").report();
    assert_eq!((report.verdict, report.seconds), (Verdict::Rejected, 1800));
    assert_eq!(report.jobs[0].reason, "It failed at the step `pytest`.");
    assert_eq!(
        report.like_failures[0].summary,
        "Red: 2 of the 2 jobs of `test` that ran"
    );
    let longest =
        [&report.by_job[0], &report.by_runner[0]].map(|named| (&*named.name, named.total.seconds));
    assert_eq!(longest, [("test", 1200), ("linux", 1200)]);
    let idle = RunJobs::new(&evidence(&page(&[job("deploy", "linux", "skipped")])));
    assert!(!idle.report().green);
}

#[test]
fn one_runs_jobs_are_not_green_beside_the_description_of_another() {
    let failed = json!({"id": 8, "path": "ci.yml", "event": "push", "status": "completed", "conclusion": "failure"});
    let jobs = page(&[json!({"run_id": 7, "name": "test", "conclusion": "success"})]);
    let report = RunJobs::new(&evidence(&format!("{failed}\n{jobs}"))).report();
    assert!(!report.green && report.faults[0].contains("describes run 8"));
    let own = json!({"id": 7, "path": "ci.yml", "event": "push", "status": "completed", "conclusion": "success"});
    let is_green = |text: String| RunJobs::new(&evidence(&text)).report().green;
    assert!(is_green(format!("{own}\n{jobs}")) && !is_green(format!("{own}\n{failed}\n{jobs}")));
}

#[test]
fn a_run_without_its_jobs_is_said_to_lack_them() {
    let run = pull_request_run("completed", json!("success"));
    let overlay = lay(&repository_of(SAMPLE), &run, "");
    assert_eq!(overlay.selection.workflows, ["pull_request"]);
    assert!(overlay.faults[0].contains("none of its jobs"));
}

#[test]
fn a_time_may_have_an_offset_and_one_that_cannot_be_read_is_said_to_be_left_out() {
    let (repository, mut jobs) = small();
    assert!(lay(&repository, &page(&jobs), "small").notes().is_empty());
    jobs[2]["started_at"] = json!("2027-01-01T05:25:00+05:30");
    jobs[1]["completed_at"] = json!("2026-12-31T16:05:00.250-08:00");
    assert_eq!(
        lay(&repository, &page(&jobs), "small").report().seconds,
        1800
    );
    jobs[2]["started_at"] = json!("yesterday");
    let overlay = lay(&repository, &page(&jobs), "small");
    assert_eq!(overlay.report().seconds, 1200);
    assert!(overlay.notes()[0].contains("leaves out 1 green job"));
}

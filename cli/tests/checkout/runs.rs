use fanout_engine::KnownPath;
use serde_json::{Value, json};

use crate::repository::*;

const TESTED: &str = "{jobs: ['test'], project: 'cudax', std: 17, cxx: ['gcc12', 'gcc13']}";

/// A workflow `small` of these entries.
fn matrix(entries: &[&str]) -> String {
    let entries: String = entries
        .iter()
        .map(|entry| format!("    - {entry}\n"))
        .collect();
    fanout_matrix::SAMPLE.replacen(
        "\n  nightly:\n",
        &format!("\n  small:\n{entries}  nightly:\n"),
        1,
    )
}

fn json(repository: &Repository, args: &[&str]) -> Value {
    let done = repository.run(&[args, &["--format", "json"]].concat());
    serde_json::from_str(&done.out).expect(&done.err)
}

/// A commit with `TESTED`, and a run of it in `run.json`. Each job takes an hour, and the build with `failing` fails.
fn ran(failing: &str) -> Repository {
    let repository = Repository::with(&[
        (KnownPath::MATRIX, &matrix(&[TESTED, NEW_ENTRY])),
        (".gitignore", "*.json"),
    ]);
    let sha = repository.git("rev-parse HEAD");
    let plan = json(&repository, &["expand", "--workflows", "small"]);
    let job = |(id, job): (usize, &Value)| {
        let [group, name] = ["group", "name"].map(|key| job[key].as_str().unwrap());
        let conclusion = match name.contains(failing) {
            true if job["role"] == "consumer" => "skipped",
            true => "failure",
            false => "success",
        };
        json!({"id": id, "run_id": 7, "head_sha": sha, "name": format!("{group} / {name}"), "conclusion": conclusion,
            "html_url": "https://github.com/NVIDIA/cccl/actions/runs/7/job/1",
            "started_at": "2026-10-01T00:00:00Z", "completed_at": "2026-10-01T01:00:00Z"})
    };
    let jobs: Vec<_> = plan["jobs"]
        .as_array()
        .unwrap()
        .iter()
        .enumerate()
        .map(job)
        .collect();
    repository.write(
        "run.json",
        &json!({"total_count": jobs.len(), "jobs": jobs}).to_string(),
    );
    repository
}

#[test]
fn a_run_is_judged_by_the_matrix_of_its_own_commit() {
    let repository = ran("none");
    repository.write(
        KnownPath::MATRIX,
        &matrix(&["{jobs: [build], project: cub}"]),
    );
    let done = repository.run(&["results", "run.json"]);
    assert_eq!(done.code, 0, "{done:?}");
    assert_has(&done.err, "the matrix of the run's commit");
    assert_has(&done.err, "the workflow `small`");
    assert_has(&done.out, "The run is green: 5 of 5 jobs.");
    assert_eq!(
        repository
            .run(&["results", "run.json", "--workflows", "nightly"])
            .code,
        1
    );
}

#[test]
fn a_run_of_another_repository_is_not_green() {
    let repository = ran("none");
    let other = Repository::with(&[(KnownPath::MATRIX, &repository.matrix())]);
    let evidence = repository.root.join("run.json");
    for (name, code) in [("cccl", 0), ("other", 1)] {
        other.git(&format!(
            "config remote.origin.url git@github.com:me/{name}.git"
        ));
        let done = other.run(&["results", evidence.to_str().unwrap()]);
        assert_eq!(
            (done.code, done.out.contains("another repository")),
            (code, code == 1),
            "{done:?}"
        );
    }
}

#[test]
fn failures_become_an_override_with_their_reproductions() {
    let repository = ran("GCC13");
    let results = repository.run(&["results", "run.json"]);
    assert_eq!(results.code, 1);
    assert!(
        results.out.starts_with("The run failed: of 5 jobs, 1 red"),
        "{results:?}"
    );
    assert!(!results.out.contains("GCC12"), "{results:?}");
    let all = repository.run(&["results", "run.json", "--all"]).out;
    assert_has(&all, "its producer failed");
    assert_has(&all, "GCC12");
    assert_has(&results.out, "again: fanout override --failed run.json");

    let done = repository.run(&["override", "--failed", "run.json", "--write"]);
    assert_eq!(done.code, 0, "{done:?}");
    assert_has(&done.err, ".devcontainer/launch.sh -d -c ");
    assert_has(&done.err, "--host gcc13' -f preset=cudax-cpp17");
    let jobs = &json(&repository, &["expand"])["jobs"];
    assert_eq!(
        (jobs.as_array().unwrap().len(), &jobs[0]["cxx"]),
        (1, &json!("gcc13"))
    );
}

#[test]
fn an_override_from_partial_evidence_says_that_it_may_lack_failures() {
    let repository = ran("GCC13");
    let whole = std::fs::read_to_string(repository.root.join("run.json")).unwrap();
    repository.write(
        "run.json",
        &whole.replace("\"total_count\":5", "\"total_count\":6"),
    );
    let done = repository.run(&["override", "--failed", "run.json"]);
    assert_eq!((done.code, done.out.lines().count()), (1, 1));
    assert_has(&done.err, "The evidence is partial");
}

#[test]
fn without_evidence_it_says_how_to_collect_some() {
    let repository = Repository::of_samples();
    assert_has(&repository.run(&["results"]).out, "gh api --paginate");
    let done = repository.run(&["results", "https://github.com/o/r/actions/runs/9"]);
    assert_eq!(done.code, 1);
    assert_has(&done.out, "repos/o/r/actions/runs/9/jobs");
    let done = repository.run(&["results", "https://github.com/o/r/pull/9"]);
    assert_has(&done.err, "is not a run. Give a run's address");
}

#[test]
fn hours_appear_only_with_times() {
    let repository = ran("none");
    let expand = ["expand", "--workflows", "small"];
    let timed = [&expand[..], &["--times", "run.json"]].concat();
    assert!(!repository.run(&expand).out.contains("Time"));
    assert_has(
        &repository.run(&timed).out,
        "Runner time: 5.0 hours (2.0 hours on GPUs).",
    );
    assert_eq!(
        json(&repository, &timed)["times"]["longest_chain"]["time"]["seconds"],
        7200
    );
    assert_has(
        &repository
            .run(&[&timed[..], &["--format", "csv"]].concat())
            .out,
        ",3600,false\r\n",
    );

    repository.write(KnownPath::MATRIX, &matrix(&[NEW_ENTRY]));
    for command in [
        &["review"][..],
        &["diff", "main:ci/matrix.yaml", "ci/matrix.yaml"],
    ] {
        assert!(!repository.run(command).out.contains("hours"));
        for format in ["text", "json", "markdown"] {
            let done =
                repository.run(&[command, &["--times", "run.json", "--format", format]].concat());
            assert_has(&done.out, "4 jobs and 4.0 hours fewer");
        }
    }
}

#[test]
fn the_evidence_of_times_is_no_part_of_the_change() {
    let repository = ran("none");
    let run = std::fs::read_to_string(repository.root.join("run.json")).unwrap();
    repository.write(KnownPath::PROJECT_MAP, fanout_gates::SAMPLE_PROJECTS);
    repository.commit("Add the project map");
    repository.write("saved/run.txt", &run);
    let review = |evidence| {
        repository
            .run(&["review", "--base", "HEAD", "--times", evidence])
            .out
    };
    assert_has(&review("run.json"), "`saved/run.txt`");
    let without = review("./saved/run.txt");
    assert!(!without.contains("saved/run.txt"), "{without}");
    assert_has(&without, "CI accepts");
}

#[test]
fn a_green_run_gives_no_override() {
    let done = ran("none").run(&["override", "--failed", "run.json"]);
    assert_eq!((done.code, &*done.out), (0, ""));
    assert_has(&done.err, "No job of the plan failed");
}

#[test]
fn a_run_of_any_workflow_needs_no_matrix() {
    let repository = Repository::with(&[("README.md", "")]);
    for (conclusion, code) in [("success", 0), ("failure", 1)] {
        let job = json!({"run_id": 7, "name": "test (3.13)", "labels": ["macos-15"], "conclusion": conclusion,
            "started_at": "2026-10-01T00:00:00Z", "completed_at": "2026-10-01T00:12:00Z"});
        repository.write(
            "run.json",
            &json!({"total_count": 1, "jobs": [job]}).to_string(),
        );
        let done = repository.run(&["results", "run.json"]);
        assert_eq!(done.code, code, "{done:?}");
        assert_has(&done.out, "12 minutes  1 job  macos-15");
    }
}

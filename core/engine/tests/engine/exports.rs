use fanout_engine::{plan_csv, plan_markdown, plan_yaml};
use fanout_matrix::{JobListing, Workspace, as_override, devcontainers_json, workflow_json};
use fanout_syntax::{SourceId, read_yaml};
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn workflow_json_has_cis_shape_and_origin() {
    let text = workflow_json(&plan(
        "\n- {jobs: [test_cpu], project: thrust, std: max, args: 'é'}",
    ))
    .unwrap();
    assert!(text.is_ascii());
    let stage = &serde_json::from_str::<Value>(&text).unwrap()["Thrust nvcc GCC"]["two_stage"][0];
    assert_eq!(
        [
            &stage["id"],
            &stage["producers"][0]["id"],
            &stage["consumers"][0]["id"]
        ],
        ["A", "E", "I"]
    );
    let matrix_job = json!({
        "project": "thrust", "jobs": ["test_cpu"], "ctk": "13.3", "std": 20, "cpu": "amd64", "args": "é",
        "job_name": "TestCPU", "cxx": "gcc15", "cxx_family": "GCC", "cudacxx": "nvcc13.3", "cudacxx_family": "nvcc",
    });
    let origin = json!({
        "filename": "entry", "workflow_name": "override", "workflow_location": "entry:2 (job 1)",
        "original_matrix_job": r"{jobs: [test_cpu], project: thrust, std: max, args: \u00e9}", "matrix_job": matrix_job,
    });
    assert_eq!(stage["consumers"][0]["origin"], origin);
}

#[test]
fn a_rejected_plan_never_looks_complete() {
    let plan = plan("- {jobs: [build], project: thrust}\n- {jobs: [nothing]}");
    assert!(workflow_json(&plan).is_err());
    for text in [
        plan_csv(&JobListing::whole(&plan)),
        plan_markdown(&JobListing::whole(&plan)),
        plan_yaml(&JobListing::whole(&plan)),
    ] {
        assert!(
            text.contains("CI would reject this workflow") && text.contains("Thrust"),
            "{text}"
        );
    }
}

#[test]
fn yaml_reads_back_as_the_same_text() {
    let plan = plan("{jobs: [build], project: thrust, ctk: '13.0', args: \"it's: #1\\n\"}");
    let document = read_yaml(&plan_yaml(&JobListing::whole(&plan)), SourceId::default()).unwrap();
    let job = &document.root.get("jobs").unwrap().items()[0];
    assert_eq!(job.get("cuda").unwrap().as_text(), Some("13.0"));
    assert_eq!(
        job.get("command").unwrap().as_text(),
        Some(plan.job(0.into()).command().as_str())
    );
}

#[test]
fn an_override_is_ready_to_paste_with_its_comments() {
    let entries = "- &a {jobs: [test],  # slow\n      project: [cub]}\n- jobs: [build]\n  args: x\n- {<<: *a, cxx: clang}\n";
    let block = as_override(&Workspace::read(None, Some(entries))).unwrap();
    assert!(block.starts_with("  override:\n    - {jobs: [test],  # slow\n       project: [cub]}\n    - jobs: [build]\n      args: x\n"), "{block}");
    let pasted = edited(&[("\n  override:\n", &format!("\n{block}"))]);
    assert_eq!(names(&workflow(&pasted, "override")), names(&plan(entries)));
}

#[test]
fn devcontainers_leave_out_windows_and_the_override() {
    let text = "pull_request:\n  - {jobs: [dc_ext, dc], project: cub, cxx: [msvc, clang20]}\npull_request_fork:\npull_request_lite:\nnightly:\ndevcontainers:\noverride:\n  - {jobs: [build]}\n";
    let listed: Value = serde_json::from_str(
        &devcontainers_json(&Workspace::read(Some(("m", text)), None)).unwrap(),
    )
    .unwrap();
    let image = |ext| json!({"cuda": "13.4", "ext": ext, "compiler_name": "llvm", "compiler_version": "20", "compiler_exe": "clang++"});
    assert_eq!(
        listed["combinations"],
        json!([image(vec!["cuda"]), image(vec![])])
    );
}

#[test]
fn an_override_keeps_the_comments_around_its_entries() {
    let copied = |text: &str| as_override(&Workspace::read(None, Some(text))).unwrap();
    let text = "# Why\n- {jobs: [build]}  # one\n\n# Next\n# of two\n- jobs: [test] # two\n- {jobs: [nvrtc], args: '#'}\n";
    let block = "  override:\n    # Why\n    - {jobs: [build]}  # one\n    # Next\n    # of two\n    - jobs: [test] # two\n    - {jobs: [nvrtc], args: '#'}\n";
    for text in [text, &text.replace('\n', "\r\n"), block] {
        assert_eq!(copied(text), block);
    }
    assert_eq!(
        copied("# - {jobs: [build]}\n# - {jobs: [test]}\n"),
        "  override:\n    - {jobs: [build]}\n    - {jobs: [test]}\n"
    );
}

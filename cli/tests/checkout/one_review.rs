//! The command, the package and the page's model are given one change, and give one review.

use fanout_core::ReviewRequest;
use fanout_engine::KnownPath;
use fanout_gates::SAMPLE_PROJECTS;
use fanout_matrix::SAMPLE;
use serde_json::{Value, json};

use crate::canned_github::{Files, Github};
use crate::repository::{NEW_ENTRY, Repository, sample_with};

const CI: &str = ".github/workflows/ci.yml";
const BUILD: &str = ".github/workflows/build.yml";
const SOURCE: &str = "cub/cub/block.cuh";
const CALLER: &str = "\
on: {pull_request: {paths: ['cub/**', '.github/**']}}
jobs:
  build:
    if: github.repository == 'NVIDIA/cccl' && github.head_ref == 'topic'
    uses: ./.github/workflows/build.yml
";
const CALLEE: &str =
    "on: workflow_call\njobs:\n  compile:\n    runs-on: ubuntu-latest\n    steps: [{run: make}]\n";
const RULES: &str = r#"[{"type": "required_status_checks", "parameters":
    {"required_status_checks": [{"context": "build / compile", "integration_id": 15368}]}}]"#;

fn base() -> Files {
    let files = [
        (KnownPath::MATRIX, SAMPLE),
        (KnownPath::PROJECT_MAP, SAMPLE_PROJECTS),
        (CI, CALLER),
        (BUILD, CALLEE),
        (SOURCE, ""),
    ];
    files.map(|(path, text)| (path.into(), text.into())).into()
}

/// The review, and the changed paths as git lists them.
fn by_command(head: &Files, message: &str) -> (Value, String) {
    let base = base();
    let files = base.iter().map(|(path, text)| (&**path, &**text));
    let repository = Repository::with(&Vec::from_iter(files));
    repository.git("remote add origin https://github.com/NVIDIA/cccl.git");
    repository.git("update-ref refs/remotes/origin/main main");
    repository.git("symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/main");
    repository.git("rm -q -r .");
    (head.iter()).for_each(|(path, text)| repository.write(path, text));
    repository.commit(message);
    repository.write("../rules.json", RULES);
    let done = repository.run(&["review", "--format", "json", "--rules", "../rules.json"]);
    let review = serde_json::from_str(&done.out).unwrap_or_else(|_| panic!("{done:?}"));
    (review, repository.git("diff --name-status main"))
}

fn by_package(head: &Files, message: &str, changed_paths: &str) -> Value {
    let request: ReviewRequest = serde_json::from_value(json!({
        "files": head,
        "base": base(),
        "changed_paths": changed_paths,
        "message": message,
        "branch": "topic",
        "repository": {
            "name": "NVIDIA/cccl",
            "default_branch": "main",
            "tracked_paths": Vec::from_iter(head.keys()),
            "rules": [RULES],
        },
    }))
    .unwrap();
    json!(fanout_core::review(&request).unwrap())
}

fn by_page(head: &Files, message: &str) -> Value {
    let mut github = Github::new(&base(), head, message);
    github.set("rules/branches/main", RULES);
    let inputs = github.inputs();
    let (head, base) = inputs.repositories();
    json!(inputs.review(&head, &base).review.report())
}

/// Each front end has its own name for the base, which it puts before the path of a file there.
fn forget_base_name(value: &mut Value) {
    if let Some(Value::String(file)) = value.get_mut("file") {
        *file = file.rsplit(':').next().unwrap().into();
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(forget_base_name),
        Value::Object(fields) => fields.values_mut().for_each(forget_base_name),
        _ => {}
    }
}

#[track_caller]
fn one_review(edits: &[(&str, Option<&str>)], message: &str) -> Value {
    let mut head = base();
    for (path, text) in edits {
        head.remove(*path);
        head.extend(text.map(|text| (path.to_string(), text.to_string())));
    }
    let (mut command, changed_paths) = by_command(&head, message);
    // That sentence says where the base came from, which is all that may differ.
    command.as_object_mut().unwrap().remove("inputs");
    let others = [
        ("package", by_package(&head, message, &changed_paths)),
        ("page", by_page(&head, message)),
    ];
    forget_base_name(&mut command);
    for (front_end, mut review) in others {
        forget_base_name(&mut review);
        for (field, expected) in command.as_object().unwrap() {
            assert_eq!(&review[field], expected, "`{field}` of the {front_end}");
        }
    }
    command
}

#[test]
fn a_change_to_the_source_the_matrix_and_a_workflow() {
    let matrix = sample_with("nightly", NEW_ENTRY);
    let callee = CALLEE.replace("ubuntu", "macos");
    let review = one_review(
        &[
            (SOURCE, Some("// Faster")),
            (KnownPath::MATRIX, Some(&matrix)),
            (BUILD, Some(&callee)),
        ],
        "Test more",
    );
    assert_eq!(review["verdict"], "accepted");
    assert_eq!(review["untested"].as_array().unwrap().len(), 1);
    assert_eq!(review["required_checks"].as_array().unwrap().len(), 1);
}

#[test]
fn a_change_that_deletes_what_ci_needs() {
    for path in [BUILD, KnownPath::PROJECT_MAP, KnownPath::MATRIX] {
        assert_eq!(one_review(&[(path, None)], "Tidy")["verdict"], "rejected");
    }
}

#[test]
fn a_change_that_fanout_cannot_judge() {
    let review = one_review(&[(KnownPath::EXPANDER, Some("pass\n"))], "Expand");
    assert_eq!(review["verdict"], "unknown");
}

#[test]
fn a_commit_that_skips_ci() {
    let review = one_review(&[(SOURCE, Some("// Faster"))], "Hurry [skip ci]");
    assert_ne!(review["blockers"], json!([]));
}

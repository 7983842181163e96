//! Changes that break CI without an error in any matrix or workflow.

use fanout_engine::KnownPath;
use fanout_gates::SAMPLE_PROJECTS;
use fanout_matrix::SAMPLE;

use crate::repository::{Repository, assert_has};

const CI: &str = ".github/workflows/ci.yml";
const SETUP: &str = ".github/actions/setup/action.yml";
const WORKFLOW: &str = "\
on: pull_request
jobs:
  plan:
    runs-on: linux
    steps:
      - uses: ./.github/actions/setup/
      - uses: ./.github/actions/workflow-build
        with: {workflows: pull_request}
";

fn repository() -> Repository {
    Repository::with(&[
        (KnownPath::MATRIX, SAMPLE),
        (KnownPath::PROJECT_MAP, SAMPLE_PROJECTS),
        (KnownPath::EXPANDER, ""),
        (KnownPath::CHANGE_DETECTOR, ""),
        (".github/actions/workflow-build/action.yml", ""),
        (SETUP, ""),
        (CI, WORKFLOW),
    ])
}

#[track_caller]
fn answers(command: &str, edit: impl FnOnce(&Repository), code: i32, part: &str) {
    let repository = repository();
    edit(&repository);
    let done = repository.run(&[command]);
    assert_has(&(done.out + &done.err), part);
    assert_eq!(done.code, code);
}

fn deleting(path: &str) -> impl FnOnce(&Repository) {
    move |repository| _ = repository.git(&format!("rm -q {path}"))
}

fn replacing(old: &str, new: &str) -> impl FnOnce(&Repository) {
    move |repository| repository.write(CI, &WORKFLOW.replace(old, new))
}

#[test]
fn a_local_action_must_be_there() {
    answers("review", deleting(SETUP), 1, "a step still uses it");
    answers(
        "review",
        replacing("setup", "setpu"),
        1,
        "is not in the repository",
    );
    let edit = |repository: &Repository| repository.write(SETUP, "name: Setup\n");
    answers("review", edit, 0, "the action `./.github/actions/setup`");
}

#[test]
fn another_way_to_call_the_expander_is_unknown() {
    let misspelt = replacing("workflows: pull_request", "workflows: pull_requests");
    answers("review", misspelt, 1, "alters the `workflows`");
    answers("review", deleting(CI), 1, "alters the `workflows`");
}

#[test]
fn check_misses_a_file_that_cis_scripts_read() {
    for path in [KnownPath::MATRIX, KnownPath::PROJECT_MAP] {
        answers("check", deleting(path), 1, &format!("There is no {path}"));
    }
}

#[test]
fn a_project_map_in_utf16_is_rejected() {
    let text = format!("\u{feff}{SAMPLE_PROJECTS}");
    let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let save = |repository: &Repository| {
        std::fs::write(repository.root.join(KnownPath::PROJECT_MAP), bytes).unwrap();
    };
    answers("review", save, 1, "Save it as UTF-8");
}

#[cfg(unix)]
#[test]
fn a_workflow_behind_a_link_is_not_read() {
    let link = |repository: &Repository| {
        repository.write("other.yml", WORKFLOW);
        let place = repository.root.join(".github/workflows/other.yml");
        std::os::unix::fs::symlink("../../other.yml", place).unwrap();
    };
    answers("review", link, 1, "symbolic link");
}

#[test]
fn a_workflow_that_git_does_not_track_is_named() {
    let add = |repository: &Repository| repository.write(".github/workflows/new.yml", WORKFLOW);
    answers(
        "review",
        add,
        0,
        "does not track `.github/workflows/new.yml`",
    );
}

#[test]
fn the_first_line_counts_new_warnings() {
    let repository = repository();
    repository.write(
        CI,
        &WORKFLOW.replace(
            "on: pull_request",
            "on: {pull_request: {paths: [nowhere/**, .github/**]}}",
        ),
    );
    let out = repository.run(&["review"]).out;
    assert_has(out.lines().next().unwrap(), "It brings 1 new warning.");
}

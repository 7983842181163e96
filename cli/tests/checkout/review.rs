use std::fs;

use fanout_engine::KnownPath;
use fanout_matrix::SAMPLE;

use crate::repository::*;

const ONE_ADDED: &str = "nightly  1 added;";

fn with_a_nightly_job() -> Repository {
    let repository = Repository::of_samples();
    repository.write(KnownPath::MATRIX, &sample_with("nightly", NEW_ENTRY));
    repository.commit("Add");
    repository
}

#[test]
fn a_new_nightly_job_comes_with_the_override_that_tests_it() {
    let repository = with_a_nightly_job();
    let done = repository.run(&["review"]);
    assert_eq!(done.code, 0);
    assert!(
        done.out.starts_with("CI accepts the matrix. It may merge"),
        "{}",
        done.out
    );
    assert_has(&done.out, ONE_ADDED);
    assert_has(&done.out, &format!("  override:\n    - {NEW_ENTRY}\n"));
    assert_has(&done.out, &repository.git("rev-parse --short=10 main"));
    assert!(!done.out.contains("+ cudax"));
    assert_has(
        &repository.run(&["review", "--jobs"]).out,
        "+ cudax nvcc GCC: [CTK",
    );
}

#[test]
fn the_base_is_where_the_branch_left_main_from_any_place_and_head() {
    let repository = with_a_nightly_job();
    repository.git("switch -q main");
    repository.write(
        KnownPath::MATRIX,
        &sample_with("pull_request_lite", NEW_ENTRY),
    );
    repository.commit("Later");
    repository.git("worktree add -q ../tree topic");
    repository.git("switch -q --detach topic");
    for folder in ["repository", "repository/thrust", "tree"] {
        let done = fanout(&repository.scratch.path().join(folder), &["review"]);
        assert_has(&done.out, "Workflows: The jobs of nightly change");
        assert_has(&done.out, ONE_ADDED);
    }
}

#[test]
fn a_checkout_may_be_a_folder_of_a_larger_repository() {
    let repository = Repository::with(&[("inner/ci/matrix.yaml", SAMPLE)]);
    repository.write("inner/ci/matrix.yaml", &sample_with("nightly", NEW_ENTRY));
    assert_has(
        &fanout(&repository.root.join("inner"), &["review"]).out,
        ONE_ADDED,
    );
}

#[test]
fn a_rejected_head_exits_with_one_and_annotates_its_line() {
    let repository = Repository::of_samples();
    repository.write(
        KnownPath::MATRIX,
        &sample_with("pull_request_lite", "{jobs: [build], project: cbu}"),
    );
    let done = repository.run(&["review", "--format", "github"]);
    assert_eq!(done.code, 1);
    assert_has(&done.out, "::error file=ci/matrix.yaml,line=");
}

#[test]
fn a_matrix_that_is_new_deleted_or_unreadable_at_the_base_is_said_to_be() {
    for (base, head, code, part) in [
        (None, Some(SAMPLE), 0, "The matrix is new."),
        (Some(SAMPLE), None, 1, "The change deletes ci/matrix.yaml"),
        (
            Some("workflows: ["),
            Some(SAMPLE),
            0,
            "The base cannot be read",
        ),
        (None, None, 0, "There is no matrix and no GitHub workflow"),
    ] {
        let repository = Repository::with(base.map(|text| (KnownPath::MATRIX, text)).as_slice());
        let _ = fs::remove_file(repository.root.join(KnownPath::MATRIX));
        head.inspect(|text| repository.write(KnownPath::MATRIX, text));
        let done = repository.run(&["review"]);
        assert_has(&done.out, part);
        assert_eq!(done.code, code, "{part}");
    }
}

#[test]
fn without_git_or_a_base_the_head_is_still_judged() {
    let (plain, renamed) = (Repository::bare_folder(), Repository::of_samples());
    plain.write(KnownPath::MATRIX, SAMPLE);
    renamed.git("branch -m main trunk");
    let no_program = finish(command(FANOUT, &renamed.root).arg("review").env("PATH", ""));
    for (done, why) in [
        (plain.run(&["review"]), "not a git repository"),
        (renamed.run(&["review"]), "Name one with --base."),
        (no_program, "git cannot be run"),
    ] {
        assert_has(&done.err, why);
        assert_has(&done.out, "There is no change to compare");
        assert_eq!(done.code, 0);
    }
    renamed.write("thrust/testing/sort.cu", "edited");
    assert_has(
        &renamed.run(&["review", "--base", "trunk"]).out,
        "The matrix is unchanged.",
    );
}

#[test]
fn a_shallow_clone_and_unrelated_history_get_the_cure() {
    let repository = with_a_nightly_job();
    let shallow = fanout(
        &repository.shallow_clone(1),
        &["review", "--base", "origin/main"],
    );
    assert_eq!(shallow.code, 2);
    assert_has(&shallow.err, "git fetch --unshallow");
    repository.git("checkout -q --orphan apart");
    repository.commit("Apart");
    assert_has(
        &repository.run(&["review"]).err,
        "HEAD and `main` share no history",
    );
}

#[test]
fn a_project_map_that_cannot_be_read_does_not_pass() {
    let repository = Repository::of_samples();
    repository.write(KnownPath::PROJECT_MAP, "projects: [");
    let done = repository.run(&["review"]);
    assert_eq!(done.code, 1);
    assert_has(
        &done.out,
        "CI may stop before it makes any job. ci/project_files_and_dependencies.yaml:1:",
    );
}

#[test]
fn an_annotation_has_the_cure_of_its_blind_spot() {
    let repository = Repository::of_samples();
    let map = "projects:\n  core:\n  cub: {matrix_project: cub, include_regexes: ['a/|b/']}\n";
    repository.write(KnownPath::PROJECT_MAP, map);
    for format in ["text", "github"] {
        assert_has(
            &repository.run(&["review", "--all", "--format", format]).out,
            "'(?:a/|b/)'",
        );
    }
}

#[test]
fn override_changed_is_offered_only_where_it_writes_the_entries_of_the_review() {
    let repository = Repository::of_samples();
    let entries =
        (0..8).map(|at| format!("{{jobs: [build], project: cudax, sm: 8{at}, args: '-v{at}'}}"));
    let matrix = sample_with("nightly", &entries.collect::<Vec<_>>().join("\n    - "));
    let bumped = matrix.replace("devcontainer_version: '", "devcontainer_version: '9");
    for (text, is_offered) in [(matrix, true), (bumped, false)] {
        repository.write(KnownPath::MATRIX, &text);
        let out = repository.run(&["review"]).out;
        assert_has(&out, "--all shows the entries");
        assert_eq!(out.contains("override --changed"), is_offered);
    }
}

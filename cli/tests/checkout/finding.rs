use fanout_engine::KnownPath;
use fanout_matrix::SAMPLE;

use crate::repository::*;

#[test]
fn commands_find_the_matrix_from_a_sub_folder_and_name_it() {
    let repository = Repository::of_samples();
    repository.write(KnownPath::MATRIX, &sample_with("override", NEW_ENTRY));
    let below = repository.root.join("thrust/testing");
    for command in ["expand", "check", "explain", "changes", "devcontainers"] {
        let done = fanout(&below, &[command]);
        assert_eq!(done.code, 0, "{command}: {}", done.err);
        assert_has(&done.err.replace('\\', "/"), "../../ci/matrix.yaml");
    }
    assert_has(&fanout(&below, &["expand"]).out, "override: 1 job.");
    assert_has(
        &fanout(&below, &["expand", "--sample"]).out,
        "the built-in sample",
    );
}

#[test]
fn changes_takes_commits_edits_untracked_files_and_the_message_from_git() {
    let repository = Repository::of_samples();
    repository.write("thrust/testing/sort.cu", "edited");
    repository.commit("[skip-docs]");
    assert_has(&repository.run(&["changes"]).out, "`[skip-docs]` skips");
    repository.write("cudax/new file.cu", "");
    let done = repository.run(&["changes", "--format", "github"]);
    assert_has(&done.out, "FULL_BUILD=thrust cudax\n");
    assert_has(&done.err, "the merge base with main");
}

#[test]
fn a_matrix_may_be_in_a_commit_which_is_never_written_to() {
    let repository = Repository::with(&[(KnownPath::MATRIX, &sample_with("override", NEW_ENTRY))]);
    repository.write(KnownPath::MATRIX, SAMPLE);
    assert_has(
        &repository.run(&["expand", "main:ci/matrix.yaml"]).out,
        "override: 1 job.",
    );
    for (args, message) in [
        (
            &["expand", "main:ci/none.yaml"][..],
            "from the top of the repository",
        ),
        (
            &["expand", "mian:ci/matrix.yaml"],
            "git knows no commit `mian`",
        ),
        (
            &["override", "main:ci/matrix.yaml", "--clear"],
            "cannot be written to",
        ),
    ] {
        let done = repository.run(args);
        assert_eq!(done.code, 2, "{args:?}");
        assert_has(&done.err, message);
    }
}

#[test]
fn a_revision_is_never_an_option_of_git() {
    let repository = Repository::of_samples();
    for args in [
        &["review", "--base=--output=made"][..],
        &["expand", "--", "--output=made:ci/matrix.yaml"],
    ] {
        let done = repository.run(args);
        assert_eq!(done.code, 2);
        assert_has(&done.err, "git knows no commit `--output=made`");
    }
    assert_eq!(repository.git("status --short"), "");
}

#[test]
fn diff_names_a_workflow_that_changed_beside_the_one_that_it_compares() {
    let repository = Repository::of_samples();
    repository.write(KnownPath::MATRIX, &sample_with("nightly", NEW_ENTRY));
    for format in ["text", "json", "markdown"] {
        let done = repository.run(&[
            "diff",
            "main:ci/matrix.yaml",
            "ci/matrix.yaml",
            "--format",
            format,
        ]);
        assert_has(&done.out, "are the same, but nightly changed.");
        assert_has(&done.out, "1 added;");
    }
    let same = repository.run(&["diff", "ci/matrix.yaml", "ci/matrix.yaml"]);
    assert_has(&same.out, "No job changes");
}

#[test]
fn a_filter_in_place_of_the_matrix_is_pointed_to_its_flag() {
    let repository = Repository::of_samples();
    for (command, flag) in [("explain", "--ask"), ("expand", "--where")] {
        for filter in ["cub msvc", "cub gcc13 std:20"] {
            let done = repository.run(&[command, filter]);
            assert_eq!(done.code, 2);
            assert_has(&done.err, &format!("A filter goes after {flag}"));
        }
        let missing = repository.run(&[command, "gone.yaml"]).err;
        assert!(!missing.contains(flag), "{missing}");
    }
}

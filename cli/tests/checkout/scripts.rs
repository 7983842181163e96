//! The checks that hold the matrix against the scripts beside it.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use fanout_engine::KnownPath;

use crate::repository::{Repository, assert_has, fanout, sample_with};

const SCRIPT: &str = "ci/build_cudax.sh";
const REFUSAL: &str = "`ci/build_cudax.sh` refuses `-turbo`";

fn write_script(repository: &Repository, flags: &str) {
    repository.write(SCRIPT, &format!("#!/bin/bash\ncase $1 in\n -std|-arch|-cuda|-cmake-options|{flags}) ;;\n *) exit 1;;\nesac\n"));
    fs::set_permissions(repository.root.join(SCRIPT), Permissions::from_mode(0o755)).unwrap();
}

/// On `main`, a nightly job passes `-turbo` to a script that takes these flags.
fn repository(flags: &str) -> Repository {
    let matrix = sample_with("nightly", "{jobs: [build], project: cudax, args: -turbo}");
    let repository = Repository::with(&[(KnownPath::MATRIX, &matrix)]);
    write_script(&repository, flags);
    repository.commit("Script");
    repository.git("branch -f main");
    repository
}

#[test]
fn check_finds_the_scripts_from_a_subfolder_and_from_a_named_matrix() {
    let repository = repository("-v");
    assert_has(
        &fanout(&repository.root.join("ci"), &["check"]).err,
        REFUSAL,
    );
    let outside = repository.scratch.path();
    assert_has(
        &fanout(outside, &["check", "repository/ci/matrix.yaml"]).err,
        REFUSAL,
    );
    fs::write(outside.join("copy.yaml"), repository.matrix()).unwrap();
    assert_has(
        &fanout(outside, &["check", "copy.yaml"]).err,
        "no errors, no warnings",
    );
}

#[test]
fn a_review_blames_a_change_to_the_script_alone() {
    let repository = repository("-turbo");
    write_script(&repository, "-v");
    assert_has(&repository.run(&["review", "--all"]).out, REFUSAL);
    fs::set_permissions(repository.root.join(SCRIPT), Permissions::from_mode(0o644)).unwrap();
    assert_has(
        &repository.run(&["review", "--all"]).out,
        "cannot be executed",
    );
}

#[test]
fn a_review_does_not_blame_a_change_for_what_the_base_had() {
    let repository = repository("-v");
    repository.write("README.md", "A change.");
    for flags in ["-v", "-w"] {
        write_script(&repository, flags);
        let review = repository.run(&["review", "--all"]);
        assert_eq!(review.code, 0);
        assert!(!review.out.contains(".sh`"), "{}", review.out);
    }
}

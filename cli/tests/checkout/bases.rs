//! Which commit a change is compared with, and what counts as changed.

use std::fs::File;
use std::time::{Duration, SystemTime};

use fanout_engine::KnownPath;

use crate::repository::*;

const THRUST_TEST: &str = "thrust/testing/sort.cu";

fn full_build(repository: &Repository) -> String {
    let done = repository.run(&["changes", "--format", "github"]);
    assert_eq!(done.code, 0, "{}", done.err);
    done.out.lines().next().unwrap().into()
}

/// `topic` holds one commit to cudax, on top of one to Thrust that `branch` has too.
fn on_top_of(branch: &str) -> Repository {
    let repository = Repository::of_samples();
    repository.git("remote add origin https://github.com/someone/widgets.git");
    repository.write(THRUST_TEST, "edited");
    repository.commit("Theirs");
    repository.git(&format!("update-ref refs/remotes/{branch} HEAD"));
    repository.write("cudax/a.cu", "");
    repository.commit("Mine");
    repository
}

#[test]
fn a_backport_starts_at_its_upstream_and_a_topic_never_at_its_own_copy() {
    for (upstream, built) in [
        ("origin/branch/3.4.x", "FULL_BUILD=cudax"),
        ("origin/topic", "FULL_BUILD=thrust cudax"),
        ("origin/pull-request/7", "FULL_BUILD=thrust cudax"),
    ] {
        let repository = on_top_of(upstream);
        repository.git(&format!("branch -u {upstream}"));
        assert_eq!(full_build(&repository), built, "{upstream}");
    }
}

#[test]
fn the_nearest_default_branch_is_the_base_whatever_its_name() {
    let repository = on_top_of("upstream/master");
    repository.git("update-ref refs/remotes/origin/master main");
    repository.git("symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/master");
    assert_eq!(full_build(&repository), "FULL_BUILD=cudax");
    assert_has(
        &repository.run(&["review"]).out,
        "the merge base with upstream/master",
    );
}

#[test]
fn on_the_default_branch_the_change_is_what_was_not_pushed() {
    let repository = on_top_of("origin/main");
    repository.git("switch -q -C main");
    assert_eq!(full_build(&repository), "FULL_BUILD=cudax");
}

#[test]
fn a_file_that_was_only_touched_is_no_change() {
    let repository = Repository::of_samples();
    repository.git("config diff.autoRefreshIndex false");
    let file = File::options()
        .write(true)
        .open(repository.root.join(THRUST_TEST));
    let earlier = SystemTime::now() - Duration::from_secs(3600);
    file.unwrap().set_modified(earlier).unwrap();
    assert_eq!(full_build(&repository), "FULL_BUILD=");
}

#[test]
fn what_a_sparse_checkout_leaves_out_is_read_from_git() {
    let repository = Repository::with(&[
        (KnownPath::MATRIX, &sample_with("override", NEW_ENTRY)),
        (
            ".github/workflows/ci.yml",
            "on: push\njobs: {a: {runs-on: linux, steps: [run: make]}}\n",
        ),
        (THRUST_TEST, ""),
    ]);
    repository.write(THRUST_TEST, "edited");
    let whole = repository.run(&["review"]);
    repository.git("sparse-checkout set thrust");
    assert!(!repository.root.join(KnownPath::MATRIX).exists());
    assert_eq!(repository.run(&["review"]).out, whole.out);
    assert_has(&repository.run(&["expand"]).out, "override: 1 job.");
    assert_has(&repository.run(&["check"]).err, "ci.yml: no errors");
}

#[test]
fn a_branch_that_is_compared_with_itself_is_judged_whole_and_no_merge_is_spoken_of() {
    let repository = Repository::with(&[(
        KnownPath::MATRIX,
        &sample_with("nightly", "{jobs: [biuld]}"),
    )]);
    let done = repository.run(&["review", "--base", "HEAD"]);
    assert_eq!(done.code, 1);
    let first = done.out.lines().next().unwrap();
    assert!(
        first.contains("no change to compare") && !first.contains("merge"),
        "{first}"
    );
}

#[test]
fn a_bare_check_covers_the_matrix_and_the_workflows() {
    let repository = Repository::of_samples();
    repository.write(
        ".github/workflows/ci.yml",
        "on: push\njobs: {a: {needs: b, runs-on: linux, steps: [run: make]}}\n",
    );
    let done = repository.run(&["check"]);
    assert_eq!(done.code, 1);
    assert_has(&done.err, "ci/matrix.yaml: no errors");
    assert_has(&done.err, "ci.yml: 1 error");
    let nothing = Repository::with(&[("README.md", "")]).run(&["check"]);
    assert_eq!(nothing.code, 2);
    assert_has(&nothing.err, "Name a file to check.");
}

#[test]
fn a_workflow_in_utf_16_is_a_workflow() {
    let repository = Repository::bare_folder();
    let text = "\u{feff}on: push\njobs: {a: {runs-on: linux, steps: [run: make]}}\n".encode_utf16();
    let bytes: Vec<_> = text.flat_map(u16::to_le_bytes).collect();
    std::fs::write(repository.root.join("saved.yml"), bytes).unwrap();
    let done = repository.run(&["check", "saved.yml"]);
    assert_eq!(done.code, 0, "{}", done.err);
    assert_has(&done.err, "does not check steps");
}

#[test]
fn warnings_are_denied_only_where_the_change_brings_them() {
    let repository = Repository::of_samples();
    let odd = "{jobs: [build], project: cudax, cpu: mips}";
    repository.write(KnownPath::MATRIX, &sample_with("nightly", odd));
    assert_eq!(repository.run(&["review"]).code, 0);
    let denied = repository.run(&["review", "--deny-warnings"]);
    assert_eq!(denied.code, 1);
    assert_has(&denied.err, "fails on 1 warning");
    repository.commit("Odd");
    repository.write(THRUST_TEST, "edited");
    assert_eq!(
        repository
            .run(&["review", "--deny-warnings", "--base", "HEAD"])
            .code,
        0
    );
}

#[test]
fn a_branch_that_the_commits_were_pushed_to_is_no_base() {
    let repository = Repository::of_samples();
    repository.git("init -q --bare .git/origin.git");
    repository.git("remote add origin .git/origin.git");
    repository.git("push -q origin main main:theirs");
    for (branch, start, upstream) in [
        ("mine", "main", "renamed"),
        ("joined", "origin/theirs", "theirs"),
    ] {
        repository.git(&format!("checkout -q -b {branch} {start}"));
        repository.write("cub/first.cuh", branch);
        repository.commit("Pushed");
        repository.git(&format!("push -q -u origin HEAD:{upstream}"));
        repository.write("notes.md", branch);
        repository.commit("Not pushed");
        let done = repository.run(&["review"]);
        assert_has(
            &done.out.replace('\n', " "),
            "the merge base with origin/main.",
        );
    }
}

#[test]
fn a_copy_under_another_name_stays_no_base_when_others_push_to_it_or_its_remote_is_renamed() {
    let repository = Repository::of_samples();
    repository.git("init -q --bare .git/origin.git");
    repository.git("remote add fork .git/origin.git");
    repository.git("checkout -q -b mine");
    repository.write("cub/first.cuh", "Mine");
    repository.commit("Mine");
    repository.git("push -q -u fork HEAD:renamed");
    repository.git("checkout -q -b theirs");
    repository.write("cub/second.cuh", "Theirs");
    repository.commit("Theirs");
    repository.git("push -q .git/origin.git HEAD:renamed");
    repository.git("checkout -q mine");
    for step in ["fetch -q", "pull -q --ff-only", "remote rename fork other"] {
        repository.git(step);
        let done = repository.run(&["review"]);
        assert_has(&done.out.replace('\n', " "), "the merge base with main.");
    }
}

#[test]
fn a_forks_default_branch_is_no_base_for_the_commits_that_were_pushed_to_it() {
    let repository = Repository::of_samples();
    repository.git("init -q --bare .git/fork.git");
    repository.git("remote add origin .git/fork.git");
    repository.git("update-ref refs/remotes/upstream/main main");
    repository.write(THRUST_TEST, "edited");
    repository.commit("Mine");
    repository.git("push -q origin HEAD:main");
    assert_eq!(full_build(&repository), "FULL_BUILD=thrust");
    repository.git("switch -q -C main");
    assert_eq!(full_build(&repository), "FULL_BUILD=thrust");
}

#[test]
fn the_only_remote_gives_the_base_whatever_its_name() {
    let repository = on_top_of("hub/main");
    repository.git("remote rename origin hub");
    repository.git("branch -D main");
    assert_eq!(full_build(&repository), "FULL_BUILD=cudax");
}

#[test]
fn no_way_of_working_makes_the_branchs_own_commit_part_of_the_base() {
    const FORK: &str = "update-ref refs/remotes/upstream/main origin/main";
    const MORE: &str = "commit -q --allow-empty -m more";
    // The commit is made between the two lists.
    let ways: [(&[&str], &[&str]); 9] = [
        (&["switch -q main"], &["switch -q -c fix"]),
        (
            &["switch -q main"],
            &["switch -q -c fix", MORE, "push -q origin fix"],
        ),
        (
            &["switch -q main", FORK],
            &["push -q origin main", "switch -q -c fix", MORE],
        ),
        (
            &["switch -q main", FORK],
            &["push -q origin main", "switch -q --detach"],
        ),
        (
            &[],
            &["switch -q -c second", "push -q -u origin second:other"],
        ),
        (
            &["switch -q -c side", MORE, "switch -q topic"],
            &["merge -q --no-edit side", "push -q -u origin topic:other"],
        ),
        (
            &[],
            &[
                "switch -q main",
                "merge -q --no-ff --no-edit topic",
                "switch -q topic",
            ],
        ),
        (
            &["switch -q main", "remote rename origin hub"],
            &["remote add mine elsewhere"],
        ),
        (
            &[FORK],
            &[
                "push -q origin topic:main",
                "branch -f main origin/main",
                MORE,
            ],
        ),
    ];
    for (before, after) in ways {
        let repository = Repository::of_samples();
        repository.git("init -q --bare .git/origin.git");
        repository.git("remote add origin .git/origin.git");
        repository.git("push -q origin main");
        before.iter().for_each(|step| drop(repository.git(step)));
        repository.write(THRUST_TEST, "edited");
        repository.commit("Mine");
        after.iter().for_each(|step| drop(repository.git(step)));
        assert_eq!(full_build(&repository), "FULL_BUILD=thrust", "{after:?}");
    }
}

#[test]
fn a_branch_that_was_pushed_to_before_the_work_began_is_still_its_base() {
    let repository = Repository::of_samples();
    repository.git("init -q --bare .git/origin.git");
    repository.git("remote add origin .git/origin.git");
    repository.write(THRUST_TEST, "edited");
    repository.commit("Released");
    repository.git("push -q origin main topic:release");
    repository.git("switch -q -c backport origin/release");
    repository.git("commit -q --allow-empty -m undone");
    repository.git("reset -q --hard HEAD~");
    repository.write("cudax/a.cu", "");
    repository.commit("Mine");
    assert_eq!(full_build(&repository), "FULL_BUILD=cudax");
}

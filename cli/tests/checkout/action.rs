use std::fs;
use std::path::Path;

use fanout_engine::KnownPath;

use crate::repository::*;

/// A pull request as GitHub checks it out: merged into a `main` that has moved on, on no branch.
struct PullRequest {
    repository: Repository,
    base: String,
    head: String,
}

impl PullRequest {
    fn adding(entry: &str, message: &str) -> Self {
        let repository = Repository::of_samples();
        let base = repository.git("rev-parse main");
        repository.write(KnownPath::MATRIX, &sample_with("nightly", entry));
        repository.commit(message);
        let head = repository.git("rev-parse topic");
        repository.git("switch -q main");
        repository.write(".branch_notes/theirs.md", "Not of this pull request.");
        repository.commit("Later");
        repository.git("switch -q -c merged");
        repository.git("merge -q --no-ff -m Merge topic");
        Self {
            repository,
            base,
            head,
        }
    }

    /// What the step did, and the job's summary.
    fn review(&self, checkout: &Path) -> (Finished, String) {
        self.review_with(checkout, &[])
    }

    fn review_with(&self, checkout: &Path, variables: &[(&str, &str)]) -> (Finished, String) {
        let summary = self.repository.scratch.path().join("summary.md");
        fs::write(&summary, "").unwrap();
        let mut step = command("bash", checkout);
        step.arg(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../scripts/review-action"
        ));
        step.envs([
            ("FANOUT", FANOUT),
            ("BASE", ""),
            ("BASE_BRANCH", ""),
            ("PULL_REQUEST_BASE", &self.base),
            ("PULL_REQUEST_HEAD", &self.head),
        ]);
        step.envs(variables.iter().copied());
        (
            finish(step.env("GITHUB_STEP_SUMMARY", &summary)),
            fs::read_to_string(summary).unwrap(),
        )
    }
}

#[test]
fn the_summary_has_this_pull_request_alone_with_the_tags_of_its_last_commit() {
    let pull_request = PullRequest::adding(NEW_ENTRY, "[skip-docs]");
    // Two commits are enough, since the merge's first parent is the base.
    for checkout in [
        pull_request.repository.root.clone(),
        pull_request.repository.shallow_clone(2),
    ] {
        let (done, summary) = pull_request.review(&checkout);
        assert_eq!(done.code, 0, "{done:?}");
        assert_has(&summary, "- **nightly**: 1 added");
        assert_has(
            &summary,
            &format!("```yaml\n  override:\n    - {NEW_ENTRY}\n```"),
        );
        assert_has(&done.out, "::warning title=Merge::`[skip-docs]`");
        assert!(!summary.contains("branch"), "{summary}");
    }
}

#[test]
fn a_rejected_matrix_fails_the_step_after_it_is_annotated() {
    let pull_request = PullRequest::adding("{jobs: [biuld]}", "Add");
    let (done, summary) = pull_request.review(&pull_request.repository.root);
    assert_eq!(done.code, 1);
    assert_has(&done.out, "::error file=ci/matrix.yaml,line=");
    assert_has(&summary, "CI would reject the matrix");
}

#[test]
fn the_rules_count_only_if_github_gives_both_answers() {
    let pull_request = PullRequest::adding(NEW_ENTRY, "Add");
    let (repository, scratch) = (
        &pull_request.repository,
        pull_request.repository.scratch.path(),
    );
    repository.write(
        ".github/workflows/ci.yml",
        "on: workflow_dispatch\njobs: {unit: {runs-on: x, steps: [run: make]}}",
    );
    repository.write(
        "../gh",
        r#"#!/bin/sh
case $2 in
  repos/acme/widgets/rules/branches/main\?*) echo [] ;;
  repos/acme/*/branches/main) echo '{"protection": {"required_status_checks": {"contexts": ["unit"]}}}' ;;
  *) exit 1 ;;
esac
"#,
    );
    finish(command("chmod", scratch).args(["+x", "gh"]));
    let path = format!("{}:{}", scratch.display(), std::env::var("PATH").unwrap());
    for (name, words) in [
        ("acme/widgets", "never reports `unit`"),
        ("acme/private", "rules were not read"),
    ] {
        let variables = [
            ("PATH", &*path),
            ("BASE_BRANCH", "main"),
            ("GITHUB_REPOSITORY", name),
        ];
        assert_has(
            &pull_request.review_with(&repository.root, &variables).1,
            words,
        );
    }
}

#[test]
fn a_checkout_without_the_pull_request_gets_the_cure() {
    let pull_request = PullRequest::adding(NEW_ENTRY, "Add");
    let shallow = pull_request.repository.shallow_clone(1);
    pull_request.repository.git("switch -q main");
    for (checkout, cure) in [
        (&shallow, "`fetch-depth: 0`"),
        (&pull_request.repository.root, "Run actions/checkout first"),
    ] {
        let (done, summary) = pull_request.review(checkout);
        assert_eq!(done.code, 2);
        assert!(done.out.starts_with("::error title=Fanout::"), "{done:?}");
        assert_has(&done.out, cure);
        assert_has(&summary, cure);
    }
}

#[test]
fn the_head_is_judged_where_ci_builds_the_head_and_else_the_merge() {
    for (file, code) in [(".github/copy-pr-bot.yaml", 0), ("README.md", 1)] {
        let mut pull_request = PullRequest::adding(NEW_ENTRY, "Add");
        let repository = &pull_request.repository;
        // `main` moves on, and breaks in a way that only the merge has.
        repository.git("switch -q main");
        repository.write(file, "");
        repository.write(
            ".github/workflows/broken.yml",
            "on: push\njobs: {a: {needs: b}}",
        );
        repository.commit("Break");
        repository.git("switch -q -C merged");
        repository.git("merge -q --no-ff -m Merge topic");
        pull_request.base = repository.git("rev-parse main");
        let (done, summary) = pull_request.review(&pull_request.repository.root);
        assert_eq!(done.code, code, "{done:?}");
        assert_has(&summary, "- **nightly**: 1 added");
        assert_eq!(
            pull_request.repository.git("worktree list").lines().count(),
            1
        );
    }
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_release_is_used_only_if_it_matches_its_checksum_and_any_other_revision_is_compiled() {
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    let folder = Repository::bare_folder();
    let name = format!("fanout-{VERSION}-x86_64-unknown-linux-musl");
    let shell = |script: &str| finish(command("bash", &folder.root).args(["-c", script]));
    folder.write(&format!("v{VERSION}/{name}/fanout"), "released");
    folder.write("tools/cargo", "#!/bin/sh\necho compiling\n");
    shell(&format!(
        "chmod +x tools/cargo; cd v{VERSION}; tar -czf {name}.tar.gz {name}; sha256sum *.gz >SHA256SUMS"
    ));
    let install = |reference: &str| {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/install-for-action");
        shell(&format!(
            "rm -rf out; PATH=$PWD/tools:$PATH DESTINATION=$PWD/out RELEASES=file://$PWD REF={reference} bash '{script}' && cat out/bin/fanout"
        ))
    };
    let tag = format!("v{VERSION}");
    assert_eq!(install(&tag).out, "released");
    assert_eq!(install("main").out, "compiling\n");
    shell(&format!("echo more >>v{VERSION}/{name}.tar.gz"));
    let tampered = install(&tag);
    assert_eq!(tampered.code, 2);
    assert_has(&tampered.out, "does not match the release's SHA256SUMS");
    shell(&format!("rm -r v{VERSION}"));
    assert_eq!(install(&tag).out, "compiling\n");
}

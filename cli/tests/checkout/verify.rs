//! `review --verify`, against a stand-in for CCCL's expander that asks Fanout itself.

use fanout_engine::KnownPath;

use crate::repository::*;

/// The change replaces the expander with one that ends in this Python.
fn with_expander(ending: &str) -> Repository {
    let repository = Repository::of_samples();
    let script = format!(
        "import subprocess, sys\nsubprocess.run([{FANOUT:?}, 'expand', *sys.argv[1:], '--out-dir', 'workflow'], check=True)\n{ending}\n"
    );
    repository.write(KnownPath::EXPANDER, &script);
    repository
}

#[test]
fn an_edited_expander_is_unknown_until_it_has_run_and_agrees() {
    let repository = with_expander("");
    let unverified = repository.run(&["review"]);
    assert_eq!(unverified.code, 1);
    assert_has(&unverified.out, "`fanout review --verify` runs it");
    assert!(!unverified.out.contains("It may merge"));
    let verified = repository.run(&["review", "--verify"]);
    assert_eq!(verified.code, 0, "{verified:?}");
    assert_has(&verified.out, "It may merge");
    assert_has(&verified.out, "build-workflow.py, and Fanout agrees");
    assert_eq!(repository.git("status --short"), "?? .github/");
}

#[test]
fn an_expander_that_differs_leaves_the_verdict_unknown_and_says_how() {
    let moved = "path = 'workflow/workflow.json'\ntext = open(path).read()\nopen(path, 'w').write(text.replace('cpu16', 'cpu4'))";
    let done = with_expander(moved).run(&["review", "--verify", "--format", "json"]);
    assert_eq!(done.code, 1);
    assert_has(&done.out, r#""verdict": "unknown""#);
    assert_has(&done.out, "jobs another `runner`");
}

#[test]
fn an_expander_that_crashes_rejects_the_change() {
    let done = with_expander("raise KeyError('gpu')").run(&["review", "--verify"]);
    assert_eq!(done.code, 1);
    assert_has(&done.out, "CI would reject");
    assert_has(&done.out, "build-workflow.py fails: KeyError: 'gpu'.");
}

#[test]
fn what_this_machine_lacks_is_no_verdict() {
    for (repository, cure) in [
        (
            with_expander("import a_module_that_is_absent"),
            "Install that for python3",
        ),
        (Repository::of_samples(), "Leave the flag out."),
    ] {
        let done = repository.run(&["review", "--verify"]);
        assert_eq!(done.code, 2);
        assert_has(&done.err, cure);
    }
}

#[test]
fn an_edited_change_detector_is_tried_on_paths_beyond_the_change() {
    let repository = with_expander("");
    repository.write("cub/cub/cub.cuh", "");
    repository.commit("Add the expander and a header");
    let detector = |lite: &str| {
        format!(
            "import json, subprocess, sys\n\
            asked = [{FANOUT:?}, 'changes', *sys.argv[1:], '--format', 'json']\n\
            report = json.loads(subprocess.check_output(asked, cwd={:?}))\n\
            print('FULL_BUILD=' + ' '.join(report['full_build']))\n\
            print('LITE_BUILD=' + ' '.join({lite}))\n",
            repository.root
        )
    };
    repository.write(
        KnownPath::CHANGE_DETECTOR,
        &detector("report['lite_build']"),
    );
    let sound = repository.run(&["review", "--verify"]);
    assert_eq!(sound.code, 0, "{sound:?}");
    repository.write(KnownPath::CHANGE_DETECTOR, &detector("[]"));
    let broken = repository.run(&["review", "--verify"]);
    assert_eq!(broken.code, 1, "{broken:?}");
    assert_has(&broken.out, "for cub/cub/cub.cuh gives LITE_BUILD=``");
}

//! Any workflows, scenarios and rules, as a change to a small repository. One with an error is never accepted.
#![no_main]

use fanout_core::report::{Severity, Verdict};
use fanout_core::{RepositoryRequest, ReviewRequest, idle_paths, review};

/// The parts of the input between `¦` are these files in turn, and then an answer of GitHub's on the rules.
const PATHS: [&str; 3] = [
    ".github/workflows/ci.yml",
    ".github/workflows/called.yml",
    ".github/fanout.yml",
];
const BASE: &str = "on: pull_request\njobs:\n  test:\n    runs-on: x\n    steps: [{run: make}]\n";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split('¦').map(String::from);
    let mut request = ReviewRequest::default();
    request.files = PATHS
        .map(String::from)
        .into_iter()
        .zip(&mut parts)
        .collect();
    request.base = Some([(PATHS[0].into(), BASE.into())].into());
    request.changed_paths = Some(format!("{}\nsrc/lib.rs\n", PATHS[0]));
    request.message = Some("Change".into());
    request.repository.name = Some("owner/name".into());
    request.repository.default_branch = Some("main".into());
    request.repository.tracked_paths = Some(vec!["docs/guide.md".into(), "src/lib.rs".into()]);
    request.repository.rules = parts.collect();
    let report = review(&request).expect("a workflow is among the files");
    let is_workflow_error = |found: &fanout_core::report::DiagnosticReport| {
        found.severity == Severity::Error && found.file.contains("/workflows/")
    };
    assert!(
        report.verdict != Verdict::Accepted || !report.diagnostics.iter().any(is_workflow_error)
    );

    let mut whole = RepositoryRequest::default();
    (whole.files, whole.repository) = (request.files, request.repository);
    idle_paths(&whole).expect("the tracked paths are given");
});

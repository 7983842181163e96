use fanout_engine::KnownPath;

use crate::repository::*;

#[test]
fn changed_jobs_are_written_and_cleared_with_every_other_byte_kept() {
    let repository = Repository::of_samples();
    let edited = format!(
        "\u{feff}{}",
        sample_with("nightly", NEW_ENTRY).replace('\n', "\r\n")
    );
    repository.write(KnownPath::MATRIX, &edited);
    assert_eq!(
        repository.run(&["override", "--changed"]).out,
        format!("    - {NEW_ENTRY}\n")
    );
    assert_eq!(repository.matrix(), edited);

    let written = edited.replacen(
        "  override:\r\n",
        &format!("  override:\r\n    - {NEW_ENTRY}\r\n"),
        1,
    );
    for _ in 0..2 {
        assert_eq!(
            repository.run(&["override", "--changed", "--write"]).code,
            0
        );
        assert_eq!(repository.matrix(), written);
    }
    let review = repository.run(&["review"]).out;
    assert_has(&review, "The merge is blocked");
    assert!(!review.contains("Not tested"), "{review}");

    assert_has(
        &repository.run(&["override", "--clear"]).err,
        &format!("removed - {NEW_ENTRY}"),
    );
    assert_eq!(repository.matrix(), edited);
}

#[test]
fn jobs_that_the_pull_request_runs_are_left_out_unless_it_is_named() {
    let repository = Repository::of_samples();
    repository.write(KnownPath::MATRIX, &sample_with("pull_request", NEW_ENTRY));
    let done = repository.run(&["override", "--changed", "--write"]);
    assert_eq!((done.code, done.out.as_str()), (0, ""));
    assert_has(&done.err, "There are no jobs to run.");
    assert_has(
        &repository
            .run(&["override", "--changed", "--workflows", "pull_request"])
            .out,
        NEW_ENTRY,
    );
}

#[test]
fn a_filter_gives_the_jobs_that_expand_lists_for_it() {
    let repository = Repository::of_samples();
    let count = |args: &[&str]| {
        let report: serde_json::Value = serde_json::from_str(&repository.run(args).out).unwrap();
        let jobs = report["jobs"].as_array().unwrap().iter();
        jobs.filter(|job| job["project"] == "cudax").count()
    };
    let before = count(&["expand", "--format", "json"]);
    assert_eq!(
        repository
            .run(&["override", "--where", "cudax", "--write"])
            .code,
        0
    );
    assert_eq!(count(&["expand", "--format", "json"]), before);
    assert_has(
        &repository.run(&["expand"]).out,
        &format!("override: {before} jobs"),
    );
}

#[test]
fn a_base_narrows_a_filter_only_with_changed() {
    let repository = Repository::of_samples();
    repository.write(KnownPath::MATRIX, &sample_with("nightly", NEW_ENTRY));
    let filtered = ["override", "--where", "cudax", "--base", "main"];
    let refused = repository.run(&filtered);
    assert_eq!((refused.code, refused.out.as_str()), (2, ""));
    assert_has(&refused.err, "--base has no effect without --changed");
    assert_eq!(
        repository
            .run(&[&filtered[..], &["--changed"]].concat())
            .out,
        format!("    - {NEW_ENTRY}\n")
    );
}

#[test]
fn unknown_jobs_write_nothing() {
    let repository = Repository::of_samples();
    let broken = sample_with("nightly", "{jobs: [biuld]}");
    repository.write(KnownPath::MATRIX, &broken);
    assert_eq!(
        repository.run(&["override", "--changed", "--write"]).code,
        1
    );
    let done = repository.run(&["override", "--changed", "--workflows", "nigthly"]);
    assert_eq!(done.code, 2);
    assert_has(&done.err, "nightly");
    assert_eq!(repository.matrix(), broken);
}

#[test]
fn removed_entries_are_printed_as_written_and_a_read_only_file_is_left() {
    let repository = Repository::of_samples();
    let (entry, path) = (
        "{jobs: [test], project: python, py_version: 3.10}",
        repository.root.join(KnownPath::MATRIX),
    );
    let matrix = sample_with("override", entry);
    repository.write(KnownPath::MATRIX, &matrix);
    let writable = std::fs::metadata(&path).unwrap().permissions();
    let mut locked = writable.clone();
    locked.set_readonly(true);
    std::fs::set_permissions(&path, locked).unwrap();
    let refused = repository.run(&["override", "--clear"]);
    assert_has(&refused.err, "is read-only");
    assert_eq!((refused.code, repository.matrix()), (2, matrix));
    std::fs::set_permissions(&path, writable).unwrap();
    assert_has(&repository.run(&["override", "--clear"]).err, entry);
}

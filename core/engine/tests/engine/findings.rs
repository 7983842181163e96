//! Every kind of document gives its findings by path, each on the text at fault.

use fanout_engine::{Change, KnownPath, Repository, Review, Text};
use fanout_gates::{SAMPLE_CANDIDATE_LEGS, SAMPLE_IMPACT, SAMPLE_LANES, SAMPLE_TIER};
use fanout_matrix::SAMPLE;

/// Each finding's code, and the text that it underlines.
fn marked(repository: &Repository, path: &str) -> Vec<(&'static str, String)> {
    let text = &repository.text(path).unwrap().content;
    let found = repository.findings(path).into_iter();
    found
        .map(|one| (one.code.name(), text[one.span.range()].to_owned()))
        .collect()
}

fn with(files: &[(&str, &str)]) -> Repository {
    let add = |repository: Repository, (path, text): &(&str, &str)| {
        repository.with(path, Text::yours(path, *text))
    };
    files.iter().fold(Repository::default(), add)
}

#[test]
fn a_gate_files_fault_is_on_the_value_or_on_what_lacks_it() {
    for (text, expected) in [
        (
            r#"{"note": "é \" [", "a": [1, {}], "lanes": [{"workflow": 3.5}]}"#,
            "3.5",
        ),
        (
            r#"{"lanes": [{"workflow": "a.yml", "legs": {"x": null}}]}"#,
            "\"legs\"",
        ),
        (r#"{"lanes": [{"legs": []}]}"#, "{"),
        (r#"{"lanes": é}"#, "é"),
    ] {
        let found = marked(&with(&[(KnownPath::LANES, text)]), KnownPath::LANES);
        assert_eq!(
            found,
            [("invalid-gate-input", expected.to_owned())],
            "{text}"
        );
    }
}

#[test]
fn a_blind_spot_is_in_the_file_that_has_its_subject() {
    let lanes = r#"{"lanes": [{"workflow": "a.yml", "legs": [{"name": "x", "on": {"push": ["nosuch"]}}]}]}"#;
    let files = |lanes| {
        with(&[
            (KnownPath::TIER, SAMPLE_TIER),
            (KnownPath::IMPACT, SAMPLE_IMPACT),
            (KnownPath::LANES, lanes),
            (KnownPath::CANDIDATE_LEGS, SAMPLE_CANDIDATE_LEGS),
        ])
    };
    assert_eq!(
        marked(&files(lanes), KnownPath::LANES),
        [
            ("unwatched-leg", "\"x\"".to_owned()),
            ("unknown-selector", "\"nosuch\"".to_owned())
        ]
    );
    assert_eq!(
        marked(&files(lanes), KnownPath::CANDIDATE_LEGS)[0].0,
        "undefined-job"
    );
    assert_eq!(marked(&files(SAMPLE_LANES), KnownPath::CANDIDATE_LEGS), []);
}

#[test]
fn a_comment_in_the_project_map_dismisses_a_blind_spot_everywhere() {
    for (comment, count) in [("", 1), (" # fanout: ignore[unknown-dependency]", 0)] {
        let map = format!(
            "projects:\n  core:\n  a:\n    include_regexes: [a/]\n    full_dependencies: [gone]{comment}\n"
        );
        let repository = with(&[(KnownPath::PROJECT_MAP, &map)]);
        let expected = vec![("unknown-dependency", "gone".to_owned()); count];
        assert_eq!(marked(&repository, KnownPath::PROJECT_MAP), expected);
        assert_eq!(repository.map_blind_spots().unwrap().unwrap().len(), count);
    }
}

#[test]
fn a_matrix_and_a_workflow_answer_the_same_question() {
    let (matrix, workflow) = (
        SAMPLE.replacen(
            "\n  override:\n",
            "\n  override:\n    - {jobs: [biuld]}\n",
            1,
        ),
        ".github/workflows/a.yml",
    );
    let repository = with(&[
        (KnownPath::MATRIX, &matrix),
        (
            workflow,
            "on: push\njobs:\n  a:\n    needs: gone\n    runs-on: x\n    steps: [{run: x}]\n",
        ),
    ]);
    assert!(marked(&repository, KnownPath::MATRIX).contains(&("unknown-job", "biuld".to_owned())));
    assert_eq!(
        marked(&repository, workflow),
        [("invalid-needs", "gone".to_owned())]
    );
}

#[test]
fn a_comment_on_a_job_dismisses_its_blind_spot() {
    for (comment, count) in [("", 1), (" # fanout: ignore[after-merge]", 0)] {
        let old =
            "on: [push, pull_request]\njobs:\n  lint:\n    runs-on: x\n    steps: [{run: lint}]\n";
        let new = format!(
            "{old}  test:{comment}\n    if: github.event_name == 'push' && github.ref == 'refs/heads/main'\n    runs-on: x\n    steps: [{{run: pytest}}]\n"
        );
        let [base, head] = [old, &new].map(|text| with(&[(".github/workflows/ci.yml", text)]));
        assert_eq!(
            Review::of(&head, &Change::since(base)).blind_spots.len(),
            count
        );
    }
}

use fanout_engine::KnownPath;
use fanout_gates::SAMPLE_PROJECTS;
use fanout_matrix::SAMPLE;
use fanout_model::{
    ChangeField, FileOrigin, FileSide, InputSet, Intent, LoadedVersions, Mode, OpenFile, PageReview,
};
use fanout_syntax::Verdict;
use serde_json::json;

use crate::canned_github::{Files, Github, HEAD, LIMITED, MERGE_BASE, comparison, page_of_paths};

const ENTRY: &str = "{jobs: ['build'], project: 'cudax', args: '-v'}";
const BUILT_FOR_CUDAX: [&str; 3] = ["cudax", "python", "cccl_c_stf"];

fn sample_with(workflow: &str) -> String {
    let heading = format!("\n  {workflow}:\n");
    SAMPLE.replacen(&heading, &format!("{heading}    - {ENTRY}\n"), 1)
}

fn cccl(matrix: &str) -> Files {
    let files = [
        (KnownPath::MATRIX, matrix),
        (KnownPath::PROJECT_MAP, SAMPLE_PROJECTS),
    ];
    files.map(|(path, text)| (path.into(), text.into())).into()
}

/// A pull request that adds so many files to cudax.
fn with_paths(count: usize) -> Github {
    let mut head = cccl(SAMPLE);
    head.extend((0..count).map(|number| (format!("cudax/{number}.cu"), String::new())));
    Github::new(&cccl(SAMPLE), &head, "Test [skip-docs]")
}

fn with_nightly_job() -> Github {
    Github::new(&cccl(SAMPLE), &cccl(&sample_with("nightly")), "Test")
}

fn matrix_at(commit: &str) -> String {
    format!("{commit}/{}", KnownPath::MATRIX)
}

fn reviewed(inputs: &InputSet) -> PageReview {
    let (head, base) = inputs.repositories();
    inputs.review(&head, &base)
}

fn labels(inputs: &InputSet, id: &str) -> Vec<String> {
    let review = reviewed(inputs).review;
    let rows = review
        .section(id)
        .into_iter()
        .flat_map(|section| &section.rows);
    rows.map(|row| row.label.clone()).collect()
}

fn load(inputs: &mut InputSet, name: &str, text: &str) {
    let file = OpenFile::new(FileOrigin::Named(name.into()), text);
    inputs.apply(Intent::Load(
        FileSide::Head,
        vec![(KnownPath::MATRIX.into(), Some(file))],
    ));
}

#[test]
fn a_typed_path_to_a_ci_file_is_unknown_until_that_file_is_edited() {
    let verdict = |mut inputs: InputSet, paths: &str| {
        inputs.apply(Intent::type_change(ChangeField::Paths, Some(paths)));
        reviewed(&inputs).review.verdict
    };
    let unedited = || with_paths(1).inputs();
    assert_eq!(verdict(unedited(), "cudax/a.cu"), Verdict::Accepted);
    for paths in [
        "ci/matrix.yaml",
        "D\tci/matrix.yaml",
        "A\t.github/workflows/new.yml",
    ] {
        assert_eq!(verdict(unedited(), paths), Verdict::Unknown, "{paths}");
    }
    assert_eq!(
        verdict(with_nightly_job().inputs(), "ci/matrix.yaml"),
        Verdict::Accepted
    );
}

#[test]
fn a_usual_pull_request_takes_five_requests_and_is_compared_with_its_merge_base() {
    let github = with_nightly_job();
    let inputs = github.inputs();
    assert_eq!(*github.api_requests.borrow(), 5);
    assert_eq!(labels(&inputs, "workflows"), ["nightly"]);
    let review = reviewed(&inputs).review;
    assert_eq!(review.missing, [""; 0]);
    assert_eq!(review.untested_override.unwrap().entries, [ENTRY]);

    let inputs = with_paths(2).inputs();
    assert_eq!(labels(&inputs, "pull-request"), BUILT_FOR_CUDAX);
    assert!(reviewed(&inputs).review.blockers[0].starts_with("`[skip-docs]`"));
}

#[test]
fn paths_past_the_comparisons_300_are_paged_and_never_taken_in_part() {
    for (count, requests, is_known) in [
        (300, 5, true),
        (301, 6, true),
        (400, 6, true),
        (800, 10, true),
        (801, 6, false),
    ] {
        let github = with_paths(count);
        let paths = github.inputs().pull_request().unwrap().changed_paths;
        assert_eq!(
            paths.map(|paths| paths.lines().count()),
            is_known.then_some(count)
        );
        assert_eq!(*github.api_requests.borrow(), requests, "{count}");
    }
    let mut pushed_to = with_paths(350);
    pushed_to.set(&page_of_paths(4), "[]");
    for github in [pushed_to, with_paths(350).refusing(&[&page_of_paths(4)])] {
        let review = reviewed(&github.inputs()).review;
        assert!(
            review.missing[0].starts_with("The changed paths did not come."),
            "{:?}",
            review.missing
        );
        assert!(review.section("workflows").is_some());
    }
}

#[test]
fn each_part_that_does_not_come_is_named_and_the_rest_is_answered() {
    let (compare, message) = (comparison(), format!("git/commits/{HEAD}"));
    let (paths, base) = (page_of_paths(1), matrix_at(MERGE_BASE));
    let all = "The base, the changed paths and the commit message";
    for (refused, lost) in [
        (&[&*compare][..], "The base"),
        (&[&base], "The base"),
        (&[&compare, &message], "The base and the commit message"),
        (&[&compare, &paths, &message], all),
        (&["pulls/12"], all),
    ] {
        let mut github = with_nightly_job().refusing(refused);
        github.set(&matrix_at("refs/pull/12/head"), SAMPLE);
        let review = reviewed(&github.inputs()).review;
        assert_eq!(review.missing[0], format!("{lost} did not come. {LIMITED}"));
        assert!(review.section("workflows").is_none() && review.section("pull-request").is_some());
    }
}

#[test]
fn a_matrix_that_one_side_lacks_is_new_or_deleted_and_never_the_sample() {
    let (with, without) = (cccl(SAMPLE), Files::new());
    for (base, head, summary) in [
        (&without, &with, "The matrix is new."),
        (&with, &without, "The matrix is deleted."),
    ] {
        let review = reviewed(&Github::new(base, head, "").inputs()).review;
        assert_eq!(review.section("workflows").unwrap().summary, summary);
    }
    let refusal = |github: Github| github.load_into(InputSet::default(), "#12").unwrap_err();
    assert!(refusal(Github::new(&without, &without, "")).contains("has no workflow"));
    assert!(refusal(Github::default()).contains("did not find NVIDIA/cccl#12"));
}

#[test]
fn a_path_stays_one_path_whatever_it_holds() {
    let mut github = with_paths(1).refusing(&[&comparison()]);
    let odd = json!([{"filename": "cudax/a\nM\t\"b\".cu", "status": "renamed", "previous_filename": "cub/a.cu"}]);
    github.set(&page_of_paths(1), &odd);
    let change = github.inputs().change(&Default::default());
    let [only] = &change.read_paths().unwrap().unwrap().changes[..] else {
        panic!("not one path")
    };
    assert_eq!(only.path, odd[0]["filename"]);
}

#[test]
fn an_edit_counts_among_the_paths() {
    let mut inputs = with_paths(1).inputs();
    inputs.apply(Intent::Edit(
        KnownPath::MATRIX.into(),
        sample_with("pull_request_lite").into(),
    ));
    assert_eq!(labels(&inputs, "workflows"), ["pull_request_lite"]);
    assert!(labels(&inputs, "pull-request").contains(&"thrust".into()));
}

#[test]
fn a_link_carries_the_pull_request_and_another_matrix_ends_it() {
    let mut inputs = with_paths(1).inputs();
    let shared = InputSet::from_link(Mode::Playground, &inputs.to_link(Mode::Playground));
    assert_eq!(
        shared.pull_request().unwrap(),
        inputs.pull_request().unwrap()
    );
    load(&mut inputs, "mine.yaml", SAMPLE);
    assert_eq!((inputs.pull_request(), inputs.change_note()), (None, None));
    assert!(!inputs.has_repository() && inputs.file(KnownPath::PROJECT_MAP).is_none());
}

#[test]
fn any_version_that_was_loaded_can_be_the_base() {
    let (mut inputs, mut versions) = (InputSet::default(), LoadedVersions::default());
    for (name, text) in [
        ("a.yaml", sample_with("pull_request_lite")),
        ("b.yaml", sample_with("nightly")),
        ("c.yaml", SAMPLE.into()),
    ] {
        versions.remember(&inputs);
        load(&mut inputs, name, &text);
    }
    let offered = versions.other_bases(&inputs);
    assert_eq!(
        offered.iter().map(|(label, _)| label).collect::<Vec<_>>(),
        ["b.yaml", "a.yaml"]
    );
    for ((_, intent), workflow) in offered.into_iter().zip(["nightly", "pull_request_lite"]) {
        inputs.apply(intent);
        assert_eq!(labels(&inputs, "workflows"), [workflow]);
    }
    assert!(
        reviewed(&inputs)
            .review
            .inputs
            .contains("The base is a.yaml.")
    );
    inputs.apply(inputs.base_of([]));
    assert_eq!(inputs.change_note(), None);
}

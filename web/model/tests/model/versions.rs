use std::cell::RefCell;
use std::collections::BTreeMap;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use fanout_engine::KnownPath;
use fanout_gates::SAMPLE_PROJECTS;
use fanout_matrix::SAMPLE;
use fanout_model::{
    Address, FileOrigin, FileSide, GateField, GithubFailure, GithubFile, GithubReader, InputSet,
    Intent, LoadedVersions, Mode, OpenFile, PageReview, PullRequestAddress,
};
use serde_json::{Value, json};

const HEAD: &str = "1111111111111111111111111111111111111111";
const TIP: &str = "2222222222222222222222222222222222222222";
const MERGE_BASE: &str = "3333333333333333333333333333333333333333";
const ENTRY: &str = "{jobs: ['build'], project: 'cudax', args: '-v'}";
const BUILT_FOR_CUDAX: [&str; 3] = ["cudax", "python", "cccl_c_stf"];
const LIMITED: &str = "GitHub refused.";

fn sample_with(workflow: &str) -> String {
    let heading = format!("\n  {workflow}:\n");
    SAMPLE.replacen(&heading, &format!("{heading}    - {ENTRY}\n"), 1)
}

/// Answers by the end of an address. None is a refusal, and an unknown address a 404.
#[derive(Default)]
struct Github {
    answers: BTreeMap<String, Option<String>>,
    api_requests: RefCell<usize>,
}

impl Github {
    /// A pull request that adds a nightly job and changes so many paths, while main has gained a lite job.
    fn with_paths(count: usize) -> Self {
        let file = |number| json!({"filename": format!("cudax/{number}.cu"), "status": "added"});
        let files: Vec<Value> = (0..count).map(file).collect();
        let commit = |sha, message| json!({"sha": sha, "commit": {"message": message}});
        let mut github = Self::default();
        github.set("pulls/12", json!({"title": "Test more", "head": {"sha": HEAD}, "base": {"sha": TIP, "ref": "main"}, "changed_files": count}));
        github.set(
            &comparison(),
            json!({
                "merge_base_commit": commit(MERGE_BASE, ""),
                "commits": [commit(TIP, "[skip-matrix]"), commit(HEAD, "Test [skip-docs]")],
                "files": files[..count.min(300)],
            }),
        );
        github.set(
            &format!("git/commits/{HEAD}"),
            json!({"message": "Test [skip-docs]"}),
        );
        for (page, files) in (1..).zip(files.chunks(100)) {
            github.set(&page_of_paths(page), json!(files));
        }
        for (commit, matrix) in [
            (HEAD, sample_with("nightly")),
            (TIP, sample_with("pull_request_lite")),
            (MERGE_BASE, SAMPLE.into()),
        ] {
            github.set(&matrix_at(commit), matrix);
            github.set(
                &format!("{commit}/{}", KnownPath::PROJECT_MAP),
                SAMPLE_PROJECTS,
            );
        }
        github
    }

    fn set(&mut self, address: &str, answer: impl ToString) {
        self.answers
            .insert(address.into(), Some(answer.to_string()));
    }

    fn refusing(mut self, addresses: &[&str]) -> Self {
        self.answers
            .extend(addresses.iter().map(|address| (address.to_string(), None)));
        self
    }

    fn without(mut self, address: &str) -> Self {
        self.answers.remove(address).unwrap();
        self
    }

    fn answer(&self, address: &str) -> Result<String, GithubFailure> {
        let answer = self.answers.get(address).ok_or(GithubFailure::NotFound)?;
        answer.clone().ok_or(GithubFailure::Other(LIMITED.into()))
    }

    fn load_into(&self, mut inputs: InputSet) -> Result<InputSet, String> {
        let address = PullRequestAddress::of(&Address::parse("#12").unwrap()).unwrap();
        let polled =
            pin!(address.load(self, &inputs)).poll(&mut Context::from_waker(Waker::noop()));
        let Poll::Ready(intents) = polled else {
            panic!("every answer is at hand")
        };
        intents?.into_iter().for_each(|intent| inputs.apply(intent));
        Ok(inputs)
    }

    fn inputs(&self) -> InputSet {
        self.load_into(InputSet::default()).unwrap()
    }
}

impl GithubReader for Github {
    async fn api(&self, url: &str) -> Result<String, GithubFailure> {
        *self.api_requests.borrow_mut() += 1;
        self.answer(
            url.strip_prefix("https://api.github.com/repos/NVIDIA/cccl/")
                .unwrap(),
        )
    }

    async fn file(&self, file: GithubFile) -> Result<OpenFile, GithubFailure> {
        let text = self.answer(
            file.file_url()
                .strip_prefix("https://raw.githubusercontent.com/NVIDIA/cccl/")
                .unwrap(),
        )?;
        Ok(OpenFile::new(FileOrigin::Github(file), &text))
    }
}

fn comparison() -> String {
    format!("compare/{TIP}...{HEAD}")
}

fn page_of_paths(page: usize) -> String {
    format!("pulls/12/files?per_page=100&page={page}")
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
fn a_usual_pull_request_takes_two_requests_and_is_compared_with_its_merge_base() {
    let github = Github::with_paths(2);
    let inputs = github.inputs();
    assert_eq!(*github.api_requests.borrow(), 2);
    assert_eq!(labels(&inputs, "workflows"), ["nightly"]);
    assert_eq!(labels(&inputs, "pull-request"), BUILT_FOR_CUDAX);
    let PageReview { review, graph, .. } = reviewed(&inputs);
    assert_eq!(review.missing, [""; 0]);
    assert!(
        review.blockers[0].starts_with("`[skip-docs]`"),
        "{:?}",
        review.blockers
    );
    assert_eq!(review.untested_override.unwrap().entries, [ENTRY]);
    assert_eq!(
        graph.unwrap().text("paths"),
        "A\tcudax/0.cu\nA\tcudax/1.cu\n"
    );
}

#[test]
fn paths_past_the_comparisons_300_are_paged_and_never_taken_in_part() {
    for (count, requests, is_known) in [
        (300, 2, true),
        (301, 6, true),
        (400, 6, true),
        (500, 7, true),
        (501, 2, false),
    ] {
        let github = Github::with_paths(count);
        let paths = github.inputs().pull_request().unwrap().changed_paths;
        assert_eq!(
            paths.map(|paths| paths.lines().count()),
            is_known.then_some(count)
        );
        assert_eq!(*github.api_requests.borrow(), requests, "{count}");
    }
    let mut pushed_to = Github::with_paths(350);
    pushed_to.set(&page_of_paths(4), "[]");
    for github in [
        pushed_to,
        Github::with_paths(350).refusing(&[&page_of_paths(3)]),
    ] {
        let PageReview { review, graph, .. } = reviewed(&github.inputs());
        assert!(
            review.missing[0].starts_with("The changed paths did not come."),
            "{:?}",
            review.missing
        );
        assert!(graph.is_none() && review.section("workflows").is_some());
    }
}

#[test]
fn each_part_that_does_not_come_is_named_and_the_rest_is_answered() {
    let (compare, message) = (comparison(), format!("git/commits/{HEAD}"));
    let (paths, base) = (page_of_paths(1), matrix_at(MERGE_BASE));
    for (refused, lost, projects_are_known) in [
        (&[&*compare][..], "The base", true),
        (&[&base], "The base", true),
        (
            &[&compare, &message],
            "The base and the commit message",
            true,
        ),
        (
            &[&compare, &paths, &message],
            "The base, the changed paths and the commit message",
            false,
        ),
        (
            &["pulls/12"],
            "The base, the changed paths and the commit message",
            false,
        ),
    ] {
        let mut github = Github::with_paths(1).refusing(refused);
        github.set(&matrix_at("refs/pull/12/head"), SAMPLE);
        let PageReview { review, graph, .. } = reviewed(&github.inputs());
        assert_eq!(review.missing[0], format!("{lost} did not come. {LIMITED}"));
        assert!(review.section("workflows").is_none() && review.summary.starts_with("CI accepts"));
        assert_eq!(graph.is_some(), projects_are_known, "{lost}");
    }
}

#[test]
fn a_matrix_that_one_side_lacks_is_new_or_deleted_and_never_the_sample() {
    let without = |commit| Github::with_paths(1).without(&matrix_at(commit));
    for (commit, summary) in [
        (MERGE_BASE, "The matrix is new."),
        (HEAD, "The matrix is deleted."),
    ] {
        let review = reviewed(&without(commit).inputs()).review;
        assert_eq!(review.section("workflows").unwrap().summary, summary);
    }
    let refusal = |github: Github| github.load_into(InputSet::default()).unwrap_err();
    assert!(
        refusal(without(HEAD).without(&matrix_at(MERGE_BASE))).contains("has no ci/matrix.yaml")
    );
    assert!(refusal(Github::default()).contains("did not find NVIDIA/cccl#12"));
    assert_eq!(
        refusal(Github::with_paths(1).refusing(&[&matrix_at(HEAD)])),
        LIMITED
    );
}

#[test]
fn a_path_stays_one_path_whatever_it_holds() {
    let mut github = Github::with_paths(1).refusing(&[&comparison()]);
    let odd = json!([{"filename": "cudax/a\nM\t\"b\".cu", "status": "renamed", "previous_filename": "cub/a.cu"}]);
    github.set(&page_of_paths(1), odd);
    assert_eq!(labels(&github.inputs(), "pull-request"), BUILT_FOR_CUDAX);
}

#[test]
fn an_edit_counts_among_the_paths_and_typed_paths_are_kept_apart() {
    let mut inputs = InputSet::default();
    inputs.apply(Intent::gate(GateField::PATHS, "cub/mine.cu"));
    let mut inputs = Github::with_paths(1).load_into(inputs).unwrap();
    assert_eq!(inputs.form(Mode::Gates).text("paths"), "cub/mine.cu");
    assert_eq!(labels(&inputs, "pull-request"), BUILT_FOR_CUDAX);
    inputs.apply(Intent::Edit(
        KnownPath::MATRIX.into(),
        sample_with("pull_request_lite").into(),
    ));
    assert_eq!(labels(&inputs, "workflows"), ["pull_request_lite"]);
    assert!(labels(&inputs, "pull-request").contains(&"thrust".into()));
}

#[test]
fn a_link_carries_the_pull_request_and_another_matrix_ends_it() {
    let mut inputs = Github::with_paths(1).inputs();
    let shared = InputSet::from_link(Mode::Playground, &inputs.to_link(Mode::Playground));
    assert_eq!(
        shared.pull_request().unwrap(),
        inputs.pull_request().unwrap()
    );
    assert_eq!(
        shared
            .all_files()
            .filter(|(.., file)| file.is_awaited())
            .count(),
        4
    );
    load(&mut inputs, "mine.yaml", SAMPLE);
    assert_eq!((inputs.pull_request(), inputs.change_note()), (None, None));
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
    assert_eq!(
        reviewed(&inputs).review.inputs,
        "Read c.yaml, against a.yaml."
    );
    inputs.apply(inputs.base_of([]));
    assert_eq!(inputs.change_note(), None);
}

#[test]
fn workflows_that_were_not_fetched_are_named_and_others_on_the_inputs_are_not_new() {
    let mut github = Github::with_paths(1);
    let files = json!([{"filename": ".github/workflows/ci.yml"}]);
    github.set(
        &comparison(),
        json!({"merge_base_commit": {"sha": MERGE_BASE}, "files": files}),
    );
    let mut inputs = InputSet::default();
    let own = OpenFile::pasted("on: push\njobs:\n  a:\n    runs-on: ubuntu-latest\n");
    inputs.apply(Intent::Load(
        FileSide::Head,
        vec![(".github/workflows/own.yml".into(), Some(own))],
    ));
    let review = reviewed(&github.load_into(inputs).unwrap()).review;
    assert!(review.section("legs").is_none());
    assert!(review.blockers.concat().contains("ci.yml` was not read"));
}

#[test]
fn a_pull_request_says_that_its_scripts_were_not_checked() {
    let review = reviewed(&Github::with_paths(1).inputs()).review;
    assert!(review.inputs.ends_with("checked only in a checkout."));
}

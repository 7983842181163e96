//! Whole repositories, from GitHub and from a dropped folder.

use fanout_engine::{KnownPath, Review};
use fanout_matrix::SAMPLE;
use fanout_model::{DroppedFolder, FileOrigin, InputSet, Intent, Mode, OpenFile};
use fanout_syntax::Verdict;
use serde_json::json;

use crate::canned_github::{Files, Github, HEAD, LIMITED, ready, tree};

const CI: &str = ".github/workflows/ci.yml";
const BUILD: &str = ".github/workflows/build.yml";
const CALLER: &str = "on: pull_request\njobs:\n  build:\n    uses: ./.github/workflows/build.yml\n";
const CALLEE: &str =
    "on: workflow_call\njobs:\n  compile:\n    runs-on: ubuntu-latest\n    steps: [{run: make}]\n";

fn files(changes: &[(&str, &str)]) -> Files {
    let usual = [(CI, CALLER), (BUILD, CALLEE), ("src/a.c", "")];
    usual
        .iter()
        .chain(changes)
        .map(|&(path, text)| (path.into(), text.into()))
        .collect()
}

fn editing_the_callee() -> Github {
    Github::new(
        &files(&[]),
        &files(&[(BUILD, &CALLEE.replace("ubuntu", "macos"))]),
        "Move",
    )
}

fn review(inputs: &InputSet) -> Review {
    let (head, base) = inputs.repositories();
    inputs.review(&head, &base).review
}

#[test]
fn a_repository_comes_with_its_facts_and_without_the_samples() {
    let github = editing_the_callee();
    let inputs = github
        .load_into(InputSet::default(), "NVIDIA/cccl")
        .unwrap();
    let head = inputs.repository();
    assert_eq!(
        (*github.api_requests.borrow(), inputs.open_workflow()),
        (5, Some(CI))
    );
    assert_eq!(head.facts().default_branch.as_deref(), Some("main"));
    assert_eq!(
        head.facts().tracked.as_deref().unwrap(),
        [BUILD, CI, "src/a.c"]
    );
    assert_eq!(
        [KnownPath::MATRIX, KnownPath::PROJECT_MAP].map(|path| head.has(path)),
        [Some(false); 2]
    );
    assert_eq!(inputs.contents(Mode::Playground), ["NVIDIA/cccl@1111111"]);
    assert_eq!(
        github.inputs().contents(Mode::Playground),
        ["NVIDIA/cccl#12 Test more"]
    );
}

#[test]
fn it_opens_on_a_workflow_that_the_change_starts() {
    const WHEELS: &str = ".github/workflows/wheels.yml";
    let wheels = "on: {pull_request: {paths: [setup.py]}}\njobs: {a: {runs-on: x, steps: [run: make]}, b: {runs-on: x, steps: [run: make]}}\n";
    for (changed, shown) in [("src/a.c", CI), ("setup.py", WHEELS)] {
        let head = files(&[(WHEELS, wheels), (changed, "new")]);
        let inputs = Github::new(&files(&[(WHEELS, wheels)]), &head, "").inputs();
        assert_eq!(inputs.open_workflow(), Some(shown));
    }
}

#[test]
fn deleting_a_called_workflow_is_rejected() {
    let mut head = files(&[]);
    head.remove(BUILD);
    assert_eq!(
        review(&Github::new(&files(&[]), &head, "").inputs()).verdict,
        Verdict::Rejected
    );
}

#[test]
fn a_changed_file_that_does_not_come_is_never_accepted() {
    assert_eq!(
        review(&editing_the_callee().inputs()).verdict,
        Verdict::Accepted
    );
    let folder = tree(&format!("{HEAD}:.github"));
    let with_matrix = |callee| files(&[(KnownPath::MATRIX, SAMPLE), (BUILD, callee)]);
    let emptied = Github::new(&with_matrix(CALLEE), &with_matrix(""), "");
    for (github, lost) in [
        (
            editing_the_callee().refusing(&[&format!("{HEAD}/{BUILD}")]),
            format!("The file `{BUILD}`"),
        ),
        (
            emptied.refusing(&[&tree(HEAD), &folder]),
            "The list of tracked files and the workflows".into(),
        ),
    ] {
        let review = review(&github.inputs());
        assert_eq!(review.missing[0], format!("{lost} did not come. {LIMITED}"));
        assert_eq!(review.verdict, Verdict::Unknown);
    }
}

#[test]
fn a_listing_that_is_cut_hides_no_fault_of_the_workflows() {
    const SCENARIOS: &str = "version: 1\nscenarios: [{name: It builds, runs: [ubuntu]}]\n";
    let with = |changes: &[_]| files(&[&[(KnownPath::SCENARIOS, SCENARIOS)], changes].concat());
    let mut deleted = with(&[]);
    deleted.remove(BUILD);
    for (head, verdict) in [
        (with(&[("src/a.c", "int a;")]), Verdict::Accepted),
        (deleted, Verdict::Rejected),
        (
            with(&[(CI, &CALLER.replace("build.yml", "bild.yml"))]),
            Verdict::Rejected,
        ),
        (
            with(&[(BUILD, &CALLEE.replace("ubuntu", "macos"))]),
            Verdict::Rejected,
        ),
    ] {
        let mut github = Github::new(&with(&[]), &head, "");
        github.set(&tree(HEAD), json!({"tree": [], "truncated": true}));
        let inputs = github.inputs();
        assert_eq!(inputs.repository().facts().tracked, None);
        let review = review(&inputs);
        assert!(review.missing[0].contains("GitHub cuts it short"));
        assert_eq!(review.verdict, verdict, "{head:?}");
    }
}

#[test]
fn a_link_holds_only_the_edits_and_opens_whole_with_one_request() {
    let github = editing_the_callee();
    let mut inputs = github.inputs();
    inputs.apply(Intent::Edit(
        CI.into(),
        CALLER.replace("  build:", "  make:").into(),
    ));
    let link = inputs.to_link(Mode::Playground);
    assert!(
        link.iter()
            .all(|(name, text)| !name.contains(BUILD) && !text.contains("runs-on"))
    );
    let mut shared = InputSet::from_link(Mode::Playground, &link);
    assert!(shared.awaits_repository());
    github.api_requests.take();
    github.complete(&mut shared);
    assert_eq!(*github.api_requests.borrow(), 1);
    assert_eq!(
        review(&shared).markdown(true),
        review(&inputs).markdown(true)
    );
}

#[test]
fn nothing_of_other_work_is_taken_into_a_repository() {
    let mut inputs = InputSet::default();
    let own = (
        ".github/workflows/own.yml".into(),
        Some(OpenFile::pasted(CALLEE)),
    );
    inputs.apply(Intent::Load(fanout_model::FileSide::Head, vec![own]));
    inputs.apply(Intent::Type(
        Mode::Playground,
        "set.vars.DEPLOY".into(),
        Some("yes".into()),
    ));
    assert!(inputs.would_lose_text(&Intent::close_repository()));
    let inputs = editing_the_callee().load_into(inputs, "#12").unwrap();
    assert_eq!(Vec::from_iter(inputs.workflow_paths()), [BUILD, CI]);
    assert_eq!(inputs.form(Mode::Playground).get("set.vars.DEPLOY"), None);
}

#[test]
fn the_scripts_of_a_matrix_are_checked_or_said_not_to_be() {
    let head = files(&[(KnownPath::MATRIX, SAMPLE), ("ci/build_cub.sh", "")]);
    let github = || Github::new(&files(&[]), &head, "");
    let whole = review(&github().inputs());
    assert!(whole.markdown(true).contains("thrust.sh") && !whole.summary.contains("jobs' scripts"));
    let partial = review(
        &github()
            .refusing(&[&format!("{HEAD}/ci/build_cub.sh")])
            .inputs(),
    );
    assert!(
        !partial.markdown(true).contains("thrust.sh") && partial.summary.contains("jobs' scripts")
    );
}

#[test]
fn a_dropped_checkout_has_its_name_its_default_branch_and_its_paths() {
    let texts = files(&[
        (
            ".git/config",
            "[remote \"origin\"]\n\turl = https://me:secret@github.com/a/b.git\n",
        ),
        (
            ".git/refs/remotes/origin/HEAD",
            "ref: refs/remotes/origin/trunk\n",
        ),
    ]);
    let folder = DroppedFolder {
        name: "b".into(),
        paths: texts.keys().cloned().collect(),
        is_whole: true,
    };
    let read = async |path: &str| {
        Ok(OpenFile::new(
            FileOrigin::Named(format!("b/{path}")),
            &texts[path],
        ))
    };
    let mut inputs = InputSet::default();
    for intent in ready(folder.load(read)).intents() {
        inputs.apply(intent);
    }
    let facts = inputs.repository().facts().clone();
    assert_eq!(*facts.tracked.unwrap(), [BUILD, CI, "src/a.c"]);
    assert_eq!(
        [facts.name.unwrap(), facts.default_branch.unwrap()],
        ["a/b", "trunk"]
    );
    assert!(!format!("{inputs:?}").contains("secret"));
}

//! Where GitHub's workflows go, which is on show, and what a link carries of them.

use fanout_matrix::SAMPLE;
use fanout_model::{FileOrigin, InputSet, Intent, Mode, OpenFile, is_read_from_folder};

const CALLER: &str = "on: push\njobs: {build: {uses: ./.github/workflows/matrix.yml}}";
const CALLEE: &str = "on: workflow_call\njobs: {wheel: {runs-on: linux, steps: [run: make]}}";
const OTHER: &str = "on: push\njobs: {lint: {runs-on: linux, steps: [run: make]}}";

fn drop_files(inputs: &mut InputSet, files: &[(&str, &str)]) {
    let open = |(name, text): &(&str, &str)| OpenFile::new(FileOrigin::Named((*name).into()), text);
    let placement = inputs.place(Mode::Playground, files.iter().map(open).collect(), None);
    assert_eq!(placement.trouble, None);
    placement
        .intents
        .into_iter()
        .for_each(|intent| inputs.apply(intent));
}

fn names(inputs: &InputSet) -> Vec<&str> {
    inputs
        .workflow_paths()
        .filter_map(|path| path.rsplit('/').next())
        .collect()
}

#[test]
fn a_link_carries_the_workflow_on_show_and_those_that_it_calls() {
    let mut inputs = InputSet::default();
    drop_files(
        &mut inputs,
        &[("repo/ci/matrix.yaml", SAMPLE), ("lint.yml", OTHER)],
    );
    assert_eq!(inputs.open_workflow(), None);
    assert!(
        names(&InputSet::from_link(
            Mode::Playground,
            &inputs.to_link(Mode::Playground)
        ))
        .is_empty()
    );
    drop_files(&mut inputs, &[("ci.yml", CALLER)]);
    drop_files(&mut inputs, &[("matrix.yml", CALLEE)]);
    let opened = InputSet::from_link(Mode::Playground, &inputs.to_link(Mode::Playground));
    assert_eq!(opened.open_workflow(), Some(".github/workflows/ci.yml"));
    assert_eq!(names(&opened), ["ci.yml", "matrix.yml"]);
    assert_eq!(opened.all_files().count(), 2);
}

#[test]
fn the_sample_outlives_a_link_and_gives_way_to_the_users_workflow() {
    let mut inputs = InputSet::default();
    inputs.apply(Intent::load_sample_workflow());
    let mut inputs = InputSet::from_link(Mode::Playground, &inputs.to_link(Mode::Playground));
    assert!(
        inputs
            .repository()
            .text(inputs.open_workflow().unwrap())
            .unwrap()
            .is_sample()
    );
    drop_files(&mut inputs, &[("Pasted", OTHER)]);
    assert_eq!(names(&inputs), ["pasted.yml"]);
}

#[test]
fn a_dropped_folder_gives_its_workflows_alone() {
    assert!(is_read_from_folder("repo/.github/workflows/ci.yml"));
    assert!(!is_read_from_folder("repo/.github/workflows/README.md"));
    assert!(!is_read_from_folder("repo/.github/dependabot.yml"));
}

use fanout_engine::{Completions, Hover, Repository, Text};

const PATH: &str = ".github/workflows/ci.yml";
const CALLEE: &str =
    "on:\n  workflow_call:\n    inputs: {level: {type: number}}\n    outputs: {wheel: {}}\n";
const JOBS: &str = "\
on: push
jobs:
  plan:
    outputs: {big: x}
  build:
    uses: ./.github/workflows/build.yml
  test:
    strategy:
      matrix:
        os: [linux, windows]
        include:
          - {os: macos, arch: arm}
";

/// `‸` marks the cursor.
fn at(text: &str) -> (Repository, usize) {
    let repository = Repository::default()
        .with(PATH, Text::yours(PATH, text.replace('‸', "")))
        .with(
            ".github/workflows/build.yml",
            Text::yours("build.yml", CALLEE),
        );
    (repository, text.find('‸').unwrap())
}

fn offered(text: &str) -> String {
    let (repository, offset) = at(text);
    let items =
        Completions::in_workflow(&repository, (repository.source_id(PATH).unwrap(), offset))
            .into_iter()
            .flat_map(|found| found.items);
    Vec::from_iter(items.map(|item| item.insert)).join("|")
}

#[test]
fn the_names_of_the_file_and_of_its_callees_are_offered() {
    for (more, expected) in [
        ("    runs-on: ${{ matrix.‸", "os|arch"),
        ("        exclude:\n          - o‸", "os: |arch: "),
        ("    needs: [plan, b‸", "plan|build"),
        ("    needs:\n      - ‸", "plan|build"),
        ("    needs: plan\n    if: needs.‸", "plan"),
        (
            "    if: >-\n      always() &&\n      needs.plan.outputs.‸",
            "big",
        ),
        ("    if: ${{ needs.build.outputs.‸ }}", "wheel"),
        ("    if: needs.plan.‸", "result|outputs"),
        ("    uses: ./.g‸", "./.github/workflows/build.yml"),
        (
            "    uses: ./.github/workflows/build.yml\n    with:\n      l‸",
            "level: ",
        ),
        ("    if: github.ref == 'refs.‸", ""),
        ("    # matrix.‸", ""),
        ("    steps:\n      - run: |\n          na‸", ""),
    ] {
        assert_eq!(offered(&format!("{JOBS}{more}")), expected, "{more}");
    }
}

#[test]
fn keys_and_contexts_follow_the_place() {
    assert!(offered("on:\n  push:\n    t‸").ends_with("tags: |tags-ignore: "));
    assert!(!offered("on:\n  pull_request:\n    t‸").contains("tags"));
    assert!(offered("on: [push, m‸").contains("|merge_group|"));
    assert!(offered(&format!("{JOBS}    name: ${{{{ m‸")).contains("matrix"));
    assert!(!offered(&format!("{JOBS}    if: m‸")).contains("matrix"));
}

#[test]
fn hover_says_what_a_key_means_and_what_a_matrix_key_holds() {
    let said = |more: &str| {
        let (repository, offset) = at(&format!("{JOBS}{more}"));
        let hover = Hover::in_workflow(&repository, (repository.source_id(PATH)?, offset))?;
        Some(format!("{}: {}", hover.title, hover.lines[0]))
    };
    assert_eq!(
        said("    runs-on: ${{ matrix.o‸s }}").unwrap(),
        "matrix.os: `linux`, `windows` or `macos`"
    );
    assert_eq!(
        said("    runs‸-on: x").unwrap(),
        "runs-on: The runner's labels."
    );
    assert_eq!(said("    runs-on: na‸me"), None);
}

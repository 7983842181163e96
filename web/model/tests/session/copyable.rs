//! What is copied and saved from the page.

use fanout_engine::{KnownPath, Repository};
use fanout_matrix::SAMPLE;
use fanout_model::{InputSet, Intent, Mode};
use fanout_model::{copyable_override, matrix_with_override};

use crate::model::load;

const COMMENTED: &str = "# why
- {jobs: [build], args: 'a # b'}  # quick

# slow
- jobs: [test] # inside
  args: |
    x
";
const ITEMS: &str = "    # why
    - {jobs: [build], args: 'a # b'}  # quick
    # slow
    - jobs: [test] # inside
      args: |
        x
";

fn repository(matrix: &str, entry: &str) -> Repository {
    let mut inputs = InputSet::default();
    inputs.apply(load(KnownPath::MATRIX, matrix));
    inputs.apply(Intent::entry(entry));
    inputs.repository()
}

fn with_items(items: &str) -> String {
    SAMPLE.replacen("\n  override:\n", &format!("\n  override:\n{items}"), 1)
}

#[test]
fn every_comment_goes_along_into_the_block_and_the_file() {
    let repository = repository(SAMPLE, COMMENTED);
    let block = copyable_override(&repository).unwrap().text;
    assert_eq!(block, format!("  override:\n{ITEMS}"));
    let joined = matrix_with_override(&repository).unwrap();
    assert_eq!(joined.text, with_items(ITEMS));
}

#[test]
fn the_entry_replaces_the_files_own_override() {
    let (old, new) = ("    - {jobs: [test]}\n", "    - {jobs: [build]}\n");
    let joined = matrix_with_override(&repository(&with_items(old), new)).unwrap();
    assert_eq!((joined.text, joined.warning), (with_items(new), None));
    assert!(matrix_with_override(&repository(&with_items(old), "")).is_err());
}

fn saved(matrix: &str) -> fanout_model::CopyableText {
    let mut inputs = InputSet::default();
    inputs.apply(load(KnownPath::MATRIX, matrix));
    InputSet::from_link(Mode::Playground, &inputs.to_link(Mode::Playground)).matrix_to_save()
}

#[test]
fn a_matrix_is_saved_with_its_own_line_endings_even_from_a_link() {
    for text in [SAMPLE.to_owned(), SAMPLE.replace('\n', "\r\n")] {
        assert_eq!(saved(&text).text, text);
    }
}

#[test]
fn the_examples_invitation_is_left_out() {
    let block = copyable_override(&InputSet::default().repository())
        .unwrap()
        .text;
    assert!(block.starts_with("  override:\n    - {jobs"), "{block}");
}

#[test]
fn what_ci_would_reject_comes_with_a_warning() {
    let wrong = repository(SAMPLE, "- {jobs: [biuld]}");
    let warnings = [
        copyable_override(&wrong),
        matrix_with_override(&wrong),
        Ok(saved(SAMPLE)),
        Ok(saved("workflows: [")),
    ]
    .map(|copyable| copyable.unwrap().warning.unwrap_or_default());
    let matrix = "CI would reject this matrix: 1 error.";
    assert_eq!(
        warnings,
        [
            "CI would reject this override: 1 error.",
            matrix,
            "",
            matrix
        ]
    );
    assert!(copyable_override(&repository(SAMPLE, "- {jobs: [")).is_err());
}

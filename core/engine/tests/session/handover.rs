//! What is copied and saved from the page.

use fanout_engine::{Desk, Engine, Intent, KnownPath};
use fanout_matrix::SAMPLE;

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

fn engine(matrix: &str, entry: &str) -> Engine {
    let mut desk = Desk::default();
    desk.apply(load(KnownPath::MATRIX, matrix));
    desk.apply(Intent::entry(entry));
    desk.engine()
}

fn with_items(items: &str) -> String {
    SAMPLE.replacen("\n  override:\n", &format!("\n  override:\n{items}"), 1)
}

#[test]
fn every_comment_goes_along_into_the_block_and_the_file() {
    let engine = engine(SAMPLE, COMMENTED);
    let block = engine.override_handover().unwrap().text;
    assert_eq!(block, format!("  override:\n{ITEMS}"));
    let joined = engine.matrix_with_override_handover().unwrap();
    assert_eq!(joined.text, with_items(ITEMS));
    assert_eq!(engine.matrix_handover().unwrap().text, SAMPLE);
}

#[test]
fn the_entry_replaces_the_files_own_override() {
    let (old, new) = ("    - {jobs: [test]}\n", "    - {jobs: [build]}\n");
    for (entry, items) in [(new, new), ("", old)] {
        let joined = engine(&with_items(old), entry).matrix_with_override_handover();
        let joined = joined.unwrap();
        assert_eq!((joined.text, joined.warning), (with_items(items), None));
    }
}

#[test]
fn the_examples_invitation_is_left_out() {
    let block = Desk::default().engine().override_handover().unwrap().text;
    assert!(block.starts_with("  override:\n    - {jobs"), "{block}");
}

#[test]
fn what_ci_would_reject_comes_with_a_warning() {
    let wrong = engine(SAMPLE, "- {jobs: [biuld]}");
    let warnings = [
        wrong.override_handover(),
        wrong.matrix_with_override_handover(),
        wrong.matrix_handover(),
        engine("workflows: [", "").matrix_handover(),
    ]
    .map(|handover| handover.unwrap().warning.unwrap_or_default());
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
    assert!(engine(SAMPLE, "- {jobs: [").override_handover().is_err());
}

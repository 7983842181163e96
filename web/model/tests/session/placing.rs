//! Where pasted and dropped files go.

use fanout_engine::KnownPath;
use fanout_gates::{MENDED_COMMIT, SAMPLE_CANDIDATE_LEGS, SAMPLE_PROJECTS, SAMPLE_RUNS_ALLOWED};
use fanout_matrix::SAMPLE;
use fanout_model::{GateField, InputSet, Intent, Mode, is_read_from_folder, pasted_file};

use crate::model::named;

fn own_matrix() -> String {
    let code = SAMPLE.lines().filter(|line| !line.starts_with('#'));
    format!(
        "# Ours\n{}\n# The end\n",
        code.collect::<Vec<_>>().join("\n")
    )
}

fn dropped(inputs: &mut InputSet, mode: Mode, files: &[(&str, &str)]) -> Option<String> {
    let files = files.iter().map(|(name, text)| named(name, text));
    let placement = inputs.place(mode, files.collect(), None);
    for intent in placement.intents {
        inputs.apply(intent);
    }
    placement.trouble
}

#[test]
fn a_pasted_file_is_found_whole_wherever_the_cursor_was() {
    let broken = own_matrix().replacen('}', "", 1);
    for file in [own_matrix(), broken] {
        let expected = Some((KnownPath::MATRIX.to_owned(), &*file));
        for before in ["", "- {jobs: [build]}\n", SAMPLE] {
            for at in [0, before.len().min(2), before.len()] {
                let after = [&before[..at], &file, &before[at..]].concat();
                assert_eq!(pasted_file(before, &after, Some(at)), expected);
            }
            assert_eq!(pasted_file(before, &file, None), expected);
        }
    }
}

#[test]
fn pasted_entries_are_an_edit() {
    let entries = "    - {jobs: ['build'], project: 'thrust'}\n".repeat(20);
    let after = SAMPLE.replacen("  override:\n", &format!("  override:\n{entries}"), 1);
    assert_eq!(pasted_file(SAMPLE, &after, None), None);
    assert_eq!(pasted_file("", &entries, None), None);
}

#[test]
fn each_dropped_file_finds_its_place_or_is_named() {
    let (mut inputs, matrix) = (InputSet::default(), own_matrix());
    let files = [
        ("b.yml", SAMPLE_PROJECTS),
        ("notes.txt", "hello"),
        ("a.yml", &matrix),
    ];
    let trouble = dropped(&mut inputs, Mode::Playground, &files).unwrap();
    assert!(trouble.starts_with("Not loaded: notes.txt."), "{trouble}");
    assert_eq!(inputs.file(KnownPath::MATRIX).unwrap().label(), "a.yml");
    assert_eq!(
        inputs.file(KnownPath::PROJECT_MAP).unwrap().label(),
        "b.yml"
    );
}

#[test]
fn runs_and_jobs_that_are_dropped_together_allow_the_cut() {
    let mut inputs = InputSet::default();
    inputs.apply(Intent::gate(GateField::VIEW, "cut"));
    inputs.apply(Intent::gate(GateField::SHA, MENDED_COMMIT));
    let jobs_at = SAMPLE_RUNS_ALLOWED.rfind("{\"total_count\"").unwrap();
    let (runs, jobs) = SAMPLE_RUNS_ALLOWED.split_at(jobs_at);
    let files = [
        ("runs.json", runs),
        ("jobs.json", jobs),
        ("candidate-legs.json", SAMPLE_CANDIDATE_LEGS),
    ];
    assert_eq!(dropped(&mut inputs, Mode::Gates, &files), None);
    assert!(inputs.repository().cut().unwrap().green);
}

#[test]
fn only_known_files_are_read_from_a_folder() {
    assert!(is_read_from_folder("cccl/ci/matrix.yaml"));
    assert!(is_read_from_folder("ci/matrix.yaml"));
    assert!(!is_read_from_folder("cccl/docs/matrix.yaml"));
}

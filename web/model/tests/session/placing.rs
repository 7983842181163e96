//! Where pasted and dropped files go.

use fanout_engine::KnownPath;
use fanout_gates::{MENDED_COMMIT, SAMPLE_CANDIDATE_LEGS, SAMPLE_PROJECTS, SAMPLE_RUNS_ALLOWED};
use fanout_matrix::SAMPLE;
use fanout_model::{
    ChangeField, GateField, InputSet, Intent, Mode, is_read_from_folder, public_address,
};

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
fn entries_and_diffs_leave_the_matrix_alone() {
    let diff = "diff --git a/cub/a.yml b/cub/a.yml\n     runs-on: a\n     steps:\n";
    for entries in [
        "# why\n- {jobs: [build]}\n",
        "  override:\n    - jobs: [test]\n",
    ] {
        for paths in [diff, "M\tcub/a.cu\nREADME.md\n"] {
            let mut inputs = InputSet::default();
            dropped(&mut inputs, Mode::Playground, &[("Pasted", entries)]);
            dropped(&mut inputs, Mode::Playground, &[("my.diff", paths)]);
            assert_eq!(
                (inputs.entry(), inputs.typed(ChangeField::Paths)),
                (entries, Some(paths))
            );
            assert_eq!(inputs.all_files().count(), 0);
        }
    }
}

#[test]
fn a_gate_file_is_known_by_its_text() {
    for field in GateField::FILES {
        assert_eq!(
            fanout_model::path_by_content(field.sample).as_deref(),
            field.path
        );
    }
}

#[test]
fn a_link_keeps_no_secret_of_a_fetched_address() {
    let mut inputs = InputSet::default();
    let address = "https://me:p@ss@example.org/a@b/matrix.yaml?token=1#key";
    dropped(&mut inputs, Mode::Playground, &[(address, SAMPLE)]);
    assert_eq!(
        inputs.to_link(Mode::Playground).text("name"),
        "https://example.org/a@b/matrix.yaml"
    );
    assert_eq!(public_address("../matrix.yaml?token=1"), "../matrix.yaml");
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

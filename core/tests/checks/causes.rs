//! A message names the true cause, once, and claims no more about CI than Fanout knows.

use fanout_core::report::{CheckReport, Severity, Verdict};
use fanout_core::{CheckRequest, check};
use fanout_matrix::SAMPLE;

fn checked(matrix: &str, entry: Option<&str>) -> CheckReport {
    let mut request = CheckRequest::default();
    (request.matrix, request.entry) = (Some(matrix.into()), entry.map(Into::into));
    check(&request)
}

fn codes(entry: &str) -> Vec<String> {
    let found = checked(SAMPLE, Some(entry)).diagnostics.into_iter();
    let in_entry = found.filter(|found| found.file == "entry");
    in_entry.map(|found| found.code).collect()
}

#[test]
fn a_compiler_that_the_toolkit_refuses_gets_one_warning_at_its_definition() {
    let matrix = SAMPLE.replacen("      16:", "      17: {stds: [17, 20, 23]}\n      16:", 1);
    let mut found = checked(&matrix, None).diagnostics;
    found.retain(|found| found.severity != Severity::Note);
    let [only] = &found[..] else {
        panic!("{found:#?}")
    };
    assert!(
        only.message.starts_with("GCC17 is newer") && only.message.ends_with(" entries)"),
        "{only:?}"
    );
    assert!(
        matrix
            .lines()
            .nth(only.line as usize - 1)
            .unwrap()
            .starts_with("      17:")
    );
}

#[test]
fn a_misspelt_definition_gets_one_error_at_the_definition() {
    for (sound, misspelt) in [
        ("thrust", "thrsut"),
        ("cudax", "cudx"),
        ("gcc", "gccc"),
        ("build", "biuld"),
        ("t4", "t44"),
    ] {
        let line = format!("  {misspelt}:");
        let matrix = SAMPLE.replacen(&format!("\n  {sound}:"), &format!("\n{line}"), 1);
        let mut found = checked(&matrix, None).diagnostics;
        found.retain(|found| found.severity != Severity::Note);
        let [only] = &found[..] else {
            panic!("{found:#?}")
        };
        let place = matrix.lines().nth(only.line as usize - 1).unwrap();
        assert!(place.starts_with(&line), "{only:?}");
        assert!(only.message.ends_with(" entries)"), "{only:?}");
        assert!(only.help.ends_with(&format!("change it to `{sound}`.")));
    }
}

#[test]
fn a_retired_pool_is_not_taken_for_a_slip() {
    let matrix = SAMPLE.replace("\n  t4:", "\n  retired:").replace(
        "\n  override:",
        "\n  override:\n  other: [{jobs: [test], gpu: retired}]",
    );
    let found = checked(&matrix, None).diagnostics;
    let error = found
        .iter()
        .find(|found| found.code == "unknown-gpu")
        .unwrap();
    assert!(
        error.help.starts_with("Put it back under `gpus`"),
        "{error:?}"
    );
}

#[test]
fn an_unknown_toolkit_lists_the_aliases_too() {
    let report = checked(SAMPLE, Some("{jobs: [build], ctk: newest}"));
    let help = &report.diagnostics[0].help;
    for name in ["`13.4`", "`12.X`", "`13.X`"] {
        assert_eq!(help.matches(name).count(), 1, "{help}");
    }
}

#[test]
fn what_a_script_does_with_a_tag_is_said() {
    for (tags, expected) in [
        (
            "jobs: [run_cpu], project: target, sm: 90",
            &["refused-tag"][..],
        ),
        (
            "jobs: [run_cpu], project: target, std: 20",
            &["refused-tag"],
        ),
        (
            "jobs: [run_cpu], project: target, args: '--preset cub'",
            &[],
        ),
        (
            "jobs: [build], project: stdpar, ctk: nvhpc, cxx: nvhpc, sm: 90",
            &["refused-tag"],
        ),
        (
            "jobs: [build], project: stdpar, ctk: nvhpc, cxx: nvhpc, std: 20",
            &[],
        ),
        (
            "jobs: [test], project: python, cxx: gcc13, sm: 75",
            &["ignored"],
        ),
        (
            "jobs: [nvrtc, verify_codegen], project: libcudacxx, sm: gpu",
            &[],
        ),
        (
            "jobs: [build], environment: ['CXXFLAGS=-O2 -g']",
            &["environment-split"],
        ),
        ("jobs: [build], environment: ['A=1', 'B=2']", &[]),
        ("jobs: [build], sm: 107", &[]),
        (
            "jobs: [build], ctk: '13.0', cxx: gcc15, sm: 107",
            &["unsupported-sm"],
        ),
    ] {
        assert_eq!(codes(&format!("{{{tags}}}")), expected, "{tags}");
    }
}

#[test]
fn a_format_that_is_not_read_is_named_and_gets_no_verdict() {
    for (matrix, words) in [
        (
            "devcontainer_version: '25.12'\npull_request:\n  nvcc: []\n",
            "nvbench and cuCollections",
        ),
        (
            "devcontainer_version: '24.06'\ngcc12: &gcc12 {name: gcc}\nworkflows:\n  pull_request:\n    - {jobs: [build], cxx: *gcc12}\ntags: {}\n",
            "mid-2024",
        ),
        (&SAMPLE.replace("alias:", "aka:"), "before September 2025"),
    ] {
        let report = checked(matrix, None);
        assert_eq!(
            (report.verdict, report.diagnostics.len()),
            (Verdict::Unknown, 1),
            "{words}"
        );
        assert!(report.diagnostics[0].message.contains(words), "{report:?}");
    }
}

#[test]
fn an_answer_from_the_sample_says_so_and_fix_never_returns_it() {
    let nothing = CheckRequest::default();
    assert!(check(&nothing).sample_date.is_some());
    assert_eq!(checked(SAMPLE, None).sample_date, None);
    let diff = fanout_core::diff(&fanout_core::DiffRequest::default());
    assert!(diff.sample_date.is_some() && diff.summary.contains("built-in sample"));
    let fixed = fanout_core::fix(&nothing);
    assert_eq!(
        (&*fixed.text, &*fixed.diagnostics[0].code),
        ("", "not-a-matrix")
    );
}

#[test]
fn a_retired_pool_is_one_error_that_points_at_every_use() {
    let matrix = SAMPLE.replacen("\n  rtx4090:", "\n  other:", 1);
    let uses = "    - {jobs: [test], project: cudax, gpu: rtx4090}\n".repeat(8);
    let matrix = matrix.replacen("  nightly:\n", &format!("  nightly:\n{uses}"), 1);
    let found = checked(&matrix, None).diagnostics;
    let errors: Vec<_> = found
        .iter()
        .filter(|found| found.code == "unknown-gpu")
        .collect();
    assert!(
        matches!(errors[..], [only] if only.related.len() >= 8),
        "{errors:?}"
    );
}

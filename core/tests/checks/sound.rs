use fanout_core::report::Severity;
use fanout_core::{CheckRequest, check};
use fanout_matrix::SAMPLE;

fn complaints(matrix: &str, entry: &str) -> Vec<String> {
    let mut request = CheckRequest::default();
    (request.matrix, request.entry) = (Some(matrix.into()), Some(entry.into()));
    check(&request)
        .diagnostics
        .into_iter()
        .filter(|found| found.severity != Severity::Note)
        .map(|found| found.code)
        .collect()
}

#[test]
fn sound_entries_get_no_warning() {
    for entry in [
        "",
        "{jobs: [test], project: python, ctk: '12.0', cxx: gcc13, py_version: [3.14, '3.10']}",
        "{jobs: [test_py_compute_minimal], project: python, cxx: gcc13}",
        "{jobs: [build], cudacxx: clang, ctk: clang-cuda, cxx: clang-cuda, sm: 70}",
        "{jobs: [build], project: cudax, cxx: msvc, std: [17, 20]}",
        "{jobs: [build], ctk: '12.0', cxx: msvc14.39, sm: [90a, all, native]}",
        "{jobs: [build], gpu: t4, sm: 90}",
        "{jobs: [test_cpu], project: thrust, gpu: t4, sm: 100f}",
        "{jobs: [test], ctk: '12.0', cxx: gcc12, gpu: rtxpro6000}",
        "{jobs: [test], gpu: [t4, l4], environment: []}",
        "devcontainers:\n  - {jobs: [dc], ctk: 12.X, cxx: gcc, cpu: riscv}",
    ] {
        assert_eq!(complaints(SAMPLE, entry), [""; 0], "{entry}");
    }
}

#[test]
fn a_toolkit_without_a_table_gets_no_warning_from_it() {
    let matrix = SAMPLE.replacen(
        "\nctk_versions:\n",
        "\nctk_versions:\n  '14.0': {stds: [17, 20]}\n",
        1,
    );
    assert_eq!(
        complaints(
            &matrix,
            "nightly:\n  - {jobs: [build], ctk: '14.0', cxx: clang_preview, sm: [70, 130]}"
        ),
        [""; 0]
    );
}

#[test]
fn the_edges_of_each_table_are_warned_of() {
    for (tags, code) in [
        ("ctk: '12.0', cxx: msvc2022", "host-too-new"),
        ("ctk: '13.0', cxx: msvc2026", "host-too-new"),
        ("ctk: '12.0', cxx: gcc13", "host-too-new"),
        ("sm: 90f", "unsupported-sm"),
        ("sm: 101", "unsupported-sm"),
        ("sm: 'native;90'", "malformed-sm"),
        ("sm: ", "malformed-sm"),
        (
            "project: nvbench_helper, jobs: [test], std: 20",
            "unsupported-std",
        ),
        (
            "project: python, jobs: [test], cxx: gcc10",
            "no-devcontainer",
        ),
    ] {
        let jobs = if tags.contains("jobs") {
            ""
        } else {
            "jobs: [build], "
        };
        assert_eq!(
            complaints(SAMPLE, &format!("{{{jobs}{tags}}}")),
            [code],
            "{tags}"
        );
    }
}

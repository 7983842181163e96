use fanout_core::report::Severity;
use fanout_core::{CheckRequest, fix};

/// The text with its safe fixes, which must leave no error or warning.
fn mended(entry: &str) -> String {
    let mut request = CheckRequest::default();
    request.entry = Some(entry.into());
    let report = fix(&request);
    let left: Vec<_> = report
        .diagnostics
        .iter()
        .filter(|found| found.severity != Severity::Note)
        .map(|found| &found.message)
        .collect();
    assert_eq!(left, [""; 0], "{entry}");
    report.text
}

#[test]
fn each_safe_fix_removes_its_diagnostic_and_nothing_else() {
    for (wrong, right) in [
        ("project: CUB", "project: cub"),
        ("project: \"libcu++\"", "project: \"libcudacxx\""),
        ("project: ‘thrust’", "project: 'thrust'"),
        ("Project: cub", "project: cub"),
        ("gpus: h100", "gpu: h100"),
        ("cxx:gcc12", "cxx: gcc12"),
        ("cxx: [gcc-12, g++-13, GCC]", "cxx: [gcc12, gcc13, gcc]"),
        ("cxx: 'cl14.44'", "cxx: 'msvc14.44'"),
        ("cxx: msvc-2022", "cxx: msvc2022"),
        ("ctk: '13.x'", "ctk: '13.X'"),
        ("ctk: 13.4", "ctk: '13.4'"),
        (
            "cudacxx: clang, cxx: [clang20]",
            "cudacxx: ['clang'], cxx: [clang20]",
        ),
        (
            "cudacxx: clang21, cxx: clang21",
            "cudacxx: clang, cxx: clang21",
        ),
        ("args: yes", "args: 'yes'"),
        ("args: 2026-01-01", "args: '2026-01-01'"),
        ("py_version: [3.10, 3.11]", "py_version: ['3.10', 3.11]"),
        ("std: [c++17, '20', MAX]", "std: [17, 20, max]"),
        ("sm: '75, 8.0'", "sm: '75;80'"),
        ("sm: compute_90", "sm: '90-virtual'"),
        ("sm: ALL-CCCL", "sm: all-cccl"),
        ("cpu: x86_64", "cpu: amd64"),
        ("environment: A=1", "environment: ['A=1']"),
        ("std: 17, std: 17", "std: 17"),
        ("py_version: ‘3.13’", "py_version: '3.13'"),
        ("py_version: ’3.13'", "py_version: '3.13'"),
        ("sm: “75;80”, cpu: ‘arm64’", "sm: '75;80', cpu: 'arm64'"),
        ("‘project’: cub", "'project': cub"),
        (
            "args: ‘-a, b’, cmake_options: ‘-DA: b’",
            "args: '-a, b', cmake_options: '-DA: b'",
        ),
        ("args: '-t “a b”'", "args: '-t \"a b\"'"),
        (
            "environment: [‘A=1,2’, ‘B=3’]",
            "environment: ['A=1,2', 'B=3']",
        ),
        (
            "cudacxx: nvcc12.9, ctk: 12.X, cxx: gcc12",
            "cudacxx: nvcc, ctk: 12.X, cxx: gcc12",
        ),
    ] {
        let entry =
            |tags| format!("# é🏃\r\n- {{jobs: [build],  # keep\r\n   {tags}}}  # and this\r\n");
        assert_eq!(mended(&entry(wrong)), entry(right));
    }
}

#[test]
fn fixes_reach_lists_in_block_style_and_exclusions() {
    assert_eq!(
        mended("- jobs:\n    - test\n    - test\n  project: cub\n"),
        "- jobs:\n    - test\n  project: cub\n"
    );
    assert_eq!(
        mended("exclude:\n  - {project: CUB, std: '17', py_version: 3.14}\n"),
        "exclude:\n  - {project: cub, std: 17, py_version: '3.14'}\n"
    );
}

#[test]
fn one_fix_repairs_the_entry_of_a_failed_jobs_log() {
    let log = "2026-08-22T10:00:00.1234567Z \u{1b}[1;34mOverride matrix entry:\u{1b}[0m\n\
        2026-08-22T10:00:00.1234568Z \u{1b}[1;34m    - {project: 'cub', jobs: ['test_lid0'], ctk: '13.4', gpu: 'h100', std: 20, cpu: 'amd64', cxx: 'gcc15', cudacxx: 'nvcc13.4'}\u{1b}[0m\n";
    assert_eq!(mended(log), log.replace("nvcc13.4", "nvcc"));
}

#[test]
fn a_fault_of_syntax_on_every_line_is_mended_in_one_go() {
    let entries = |between| -> String {
        let entry =
            |number| format!("- {{jobs: [build]{between}project: thrust, args: '-{number}'}}\n");
        (0..200).map(entry).collect()
    };
    assert_eq!(mended(&entries(" ")), entries(", "));
}

#[test]
fn a_guess_is_never_applied_unseen() {
    let mut request = CheckRequest::default();
    request.entry = Some("{jobs: [build], project: libcudaxx}".into());
    let report = fix(&request);
    assert_eq!(
        (
            report.applied,
            report.diagnostics[0]
                .fix
                .as_ref()
                .map(|fix| fix.title.as_str())
        ),
        (0, Some("Change to libcudacxx"))
    );
}

//! `compile_time` and `sass`, and the file that a repository holds.

use fanout_matrix::{Analysis, SAMPLE, Selection, Workspace};
use fanout_syntax::{Severity, Verdict};

const SECTIONS: &str = "
compile_time:
  pull_request:
    - {id: headers, name: Headers, gpu: t4, launch_args: --cuda 13.0 --host llvm20, baseline_ref: main,
       preset: all, targets: [a], slices: [{id: total, title: T, filter: f, timing: inclusive, sort: max,
       top: 5, threshold: 0.5, children: [{id: part, title: P, filter: f, timing: exclusive, sort: avg, top: 1, threshold: 0}]}]}
sass:
  pull_request:
    - {id: benchmarks, ctk: '13.X', cxx: gcc13, preset: bench, archs: all, target_filters: [a]}
";

fn analysed(name: &str, text: &str) -> Analysis {
    Analysis::new(&Workspace::read(Some((name, text)), None))
}

fn with_edit(old: &str, new: &str) -> Analysis {
    assert!(SECTIONS.contains(old), "{old}");
    analysed("m.yaml", &(SECTIONS.replacen(old, new, 1) + SAMPLE))
}

#[test]
fn each_fault_is_reported_once_at_its_value() {
    let (error, warning) = ("invalid-section", "undefined-in-section");
    for (old, new, expected) in [
        ("top: 5", "top: 6, scope_filter: ''", None),
        ("top: 5", "top: true", Some((error, "true"))),
        ("0.5", "'3'", Some((error, "'3'"))),
        ("sort: max", "sort: most", Some((error, "most"))),
        ("id: part", "id: total", Some((error, "total"))),
        ("id: headers", "id: Headers", Some((error, "Headers"))),
        ("targets: [a]", "targets: []", Some((error, "[]"))),
        ("name: Headers, ", "", Some((error, "id"))),
        ("preset: bench", "presets: bench", Some((error, "presets"))),
        ("'13.X'", "13.0", Some((error, "13.0"))),
        ("gcc13", "llvm20", Some((error, "llvm20"))),
        ("gcc13", "gcc99", Some((warning, "gcc99"))),
        ("gpu: t4", "gpu: t5", Some((warning, "t5"))),
        (
            "13.0 --",
            "11.0 --",
            Some((warning, "--cuda 11.0 --host llvm20")),
        ),
        (
            "    - {id: benchmarks",
            "    # {id: benchmarks",
            Some((error, "")),
        ),
    ] {
        let analysis = with_edit(old, new);
        let found = analysis.diagnostics.iter();
        let found: Vec<_> = found
            .filter(|found| found.severity() != Severity::Note)
            .map(|found| (found.code.name(), analysis.workspace.slice(found.span)))
            .collect();
        assert_eq!(found, Vec::from_iter(expected), "{new}");
        assert!(analysis.workspace.plan(&Selection::default()).is_accepted());
    }
}

#[test]
fn items_under_a_misspelt_workflow_are_not_passed_over() {
    let analysis = with_edit("pull_request:", "pull_requests:");
    let marked = analysis
        .not_judged()
        .map(|found| analysis.workspace.slice(found.span));
    assert_eq!(Vec::from_iter(marked), ["pull_requests"]);
}

#[test]
fn a_version_that_yaml_reads_as_a_number_is_told_to_take_quotes() {
    let analysis = with_edit("'13.X'", "13.0");
    let error = analysis.diagnostics.iter().find(|found| found.is_error());
    assert!(error.unwrap().help.starts_with("Put it in quotes"));
}

#[test]
fn an_item_of_the_later_form_is_counted_and_not_judged() {
    let analysis = with_edit("preset: all, targets: [a]", "project: pytorch");
    assert_eq!(Verdict::of(&analysis.diagnostics), Verdict::Accepted);
    assert_eq!(analysis.not_judged().count(), 1);
    let jobs = analysis.workspace.matrix.section_jobs();
    let jobs: Vec<_> = (jobs.iter())
        .map(|job| (&*job.runner, job.project.as_deref(), job.is_judged))
        .collect();
    let (gpu, cpu) = ("linux-amd64-gpu-t4-latest-1", "linux-amd64-cpu32m");
    assert_eq!(jobs, [(gpu, None, false), (cpu, Some("cub"), true)]);
}

#[test]
fn the_sample_never_stands_in_for_a_broken_matrix() {
    let block = "workflows:\n  pull_request:\n    - {jobs: [build]}\n";
    let fenced = format!("```yaml\n{SAMPLE}```\n");
    let verdict = |name, text| Verdict::of(&analysed(name, text).diagnostics);
    for text in [block, &fenced] {
        assert_eq!(verdict("pasted.yaml", text), Verdict::Accepted);
        for name in [
            "ci/matrix.yaml",
            "main:ci/matrix.yaml",
            r"..\ci\matrix.yaml",
        ] {
            assert_eq!(verdict(name, text), Verdict::Rejected, "{name}");
            assert!(!analysed(name, text).workspace.uses_sample());
        }
    }
    let without_definitions = format!("{SECTIONS}{block}");
    assert_eq!(
        verdict("pasted.yaml", &without_definitions),
        Verdict::Rejected
    );
    let error_page = Some(("matrix.yaml", r#"{"message":"Not Found"}"#));
    let plan = Workspace::read(error_page, Some("{jobs: [build]}")).plan(&Selection::default());
    assert_eq!((plan.verdict(), plan.job_count()), (Verdict::Unknown, 0));
}

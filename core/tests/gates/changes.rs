use fanout_core::ChangesRequest;
use fanout_core::report::{ChangesReport, GateError};
use fanout_gates::SAMPLE_PROJECTS;
use fanout_gates::graph_layout;
use fanout_matrix::SAMPLE;

use crate::support::{assert_mentions, file};

const MAP: &str = r"
ignore_regexes: ['.+\.md$']
projects:
  core:
  api: {include_regexes: lib/api/, lite_dependencies: [ring]}
  ring: {include_regexes: ring/, lite_dependencies: [api]}
  lib: {matrix_project: L, include_regexes: [lib/], exclude_regexes: [lib/old/],
        exclude_project_files: [api], full_dependencies: [api]}
  app: {matrix_project: A, include_regexes: [app/, shared/], full_dependencies: [lib]}
  alone: {matrix_project: Z, include_regexes: [shared/]}
";

fn preview(
    map: &str,
    diff: &str,
    message: &str,
    matrix: Option<&str>,
) -> Result<ChangesReport, GateError> {
    let mut request = ChangesRequest::default();
    (request.projects, request.diff) = (file(map), file(diff));
    (request.message, request.matrix) = (message.to_owned(), matrix.map(file));
    fanout_core::changes(&request)
}

fn with_matrix(diff: &str, message: &str, matrix: &str) -> ChangesReport {
    preview(SAMPLE_PROJECTS, diff, message, Some(matrix)).unwrap()
}

#[test]
fn paths_make_projects_full_or_lite_in_file_order() {
    for (diff, full, lite) in [
        ("", "", ""),
        ("lib/README.md", "", ""),
        ("app/a", "A", ""),
        ("shared/a", "A Z", ""),
        ("lib/a", "L A", ""),
        ("lib/api/a", "L", "A"),
        ("ring/a", "", "L A"),
        ("ring/a\napp/a", "A", "L"),
        ("lib/old/a", "L A Z", ""),
        ("x/app/a", "L A Z", ""),
        ("R100\tlib/a\tapp/a", "A", ""),
    ] {
        let report = preview(MAP, diff, "", None).unwrap();
        assert_eq!(
            [report.full_build.join(" "), report.lite_build.join(" ")],
            [full, lite],
            "{diff}"
        );
    }
}

#[test]
fn each_project_has_the_path_or_the_chain_that_caused_it() {
    let report = preview(MAP, "ring/b\nring/a\na.md", "", None).unwrap();
    assert_eq!(report.ignored, ["a.md"]);
    assert_eq!(report.projects[2].paths, ["ring/a", "ring/b"]);
    assert_eq!(report.projects[4].chain, ["app", "lib", "api", "ring"]);
    assert_eq!(
        report.projects[4].reason,
        "Depends on `lib → api → ring`, which owns `ring/a` and 1 more."
    );
    let orphaned = preview(MAP, "Makefile", "", None).unwrap();
    assert_mentions(
        &orphaned.projects[5].reason,
        &["No project owns `Makefile`"],
    );
}

#[test]
fn the_graph_puts_a_cycle_in_one_column_and_dependents_to_the_right() {
    let places = graph_layout(&preview(MAP, "", "", None).unwrap().projects)
        .unwrap()
        .places;
    assert_eq!(places, [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0), (0, 3)]);
}

#[test]
fn an_invalid_map_names_the_place_and_the_value() {
    for (old, new, parts) in [
        (
            "ring/,",
            "'ring/(',",
            &["projects.yaml:6:27", "`ring/(`", "cannot be compiled"][..],
        ),
        ("ring/,", "'ring/(?!x)',", &["look-ahead", "CI accepts"]),
        ("ring/,", "12,", &["`include_regexes` has `12`"]),
        ("ring/,", "[],", &["6:3", "`ring` has no `include_regexes`"]),
        ("  core:\n", "", &["no `core`"]),
        (r"['.+\.md$']", "docs/", &["`ignore_regexes` is not a list"]),
        ("projects:", "project:", &["`projects`"]),
        ("  core:", "\tcore:", &["projects.yaml:4:1"]),
    ] {
        assert_mentions(
            preview(&MAP.replacen(old, new, 1), "", "", None).unwrap_err(),
            parts,
        );
    }
}

#[test]
fn tags_match_anywhere_in_any_case_and_some_block_the_merge() {
    let merge = |message: &str| preview(MAP, "", message, None).unwrap().merge;
    for tag in ["skip-matrix", "skip-vdc", "skip-docs", "bench-only"] {
        let verdict = merge(&format!("Title\n\nbody[{}]x", tag.to_uppercase()));
        assert!(verdict.blocked, "{tag}");
        assert_eq!(
            verdict.matrix_runs,
            ["skip-vdc", "skip-docs"].contains(&tag)
        );
    }
    for tag in [
        "tpt",
        "third-party-testing",
        "rapids",
        "matx",
        "pytorch",
        "sass-diff",
        "compile-time-bench",
    ] {
        let verdict = merge(&format!("[skip-{tag}]"));
        assert_eq!(
            (verdict.blocked, verdict.matrix_runs, verdict.tags.len()),
            (false, true, 1),
            "{tag}"
        );
    }
    assert!(merge("skip-matrix [skip matrix]").tags.is_empty());
}

#[test]
fn an_override_blocks_the_merge_and_is_never_filtered() {
    assert!(!with_matrix("docs/a", "", SAMPLE).merge.blocked);
    let matrix = SAMPLE.replace(
        "  override:\n",
        "  override:\n    - {jobs: [build], project: thrust, std: 17}\n",
    );
    let report = with_matrix("docs/a", "", &matrix);
    assert_mentions(&report.merge.reasons[0], &["`override`"]);
    assert_eq!(
        report.summary,
        "No project builds, but the override runs instead: 1 job."
    );
}

#[test]
fn full_and_lite_projects_filter_the_matrix() {
    let report = with_matrix("test/stdpar/a", "", SAMPLE);
    assert_eq!(report.summary, "1 project in full: 1 job.");
    assert_eq!(
        with_matrix("Makefile", "", SAMPLE).summary,
        "14 projects in full: 114 jobs."
    );
    assert_eq!(
        with_matrix("Makefile", "[skip-matrix]", SAMPLE).summary,
        "14 projects in full."
    );
    assert!(with_matrix("Makefile", "", "workflows: [").merge.blocked);
}

#[test]
fn holes_between_the_map_and_the_matrix_are_reported() {
    let map = SAMPLE_PROJECTS
        .replace("matrix_project: stdpar", "matrix_project: gone")
        .replace("[c_parallel, c_stf]", "[c_paralel]")
        .replace("[examples/,", "['examples/|demos/',");
    let spots = preview(&map, "", "", Some(SAMPLE)).unwrap().blind_spots;
    let subjects = |code| {
        spots
            .iter()
            .filter(|spot| spot.code == code)
            .map(|spot| &*spot.subject)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        subjects("unmapped-project"),
        ["stdpar", "cuda_coop_python", "target", "bisect"]
    );
    assert!(
        spots
            .iter()
            .all(|spot| !spot.serious || spot.subject != "bisect")
    );
    assert_eq!(subjects("missing-project"), ["gone"]);
    assert_eq!(subjects("no-lite-entry"), ["python_tsan"]);
    assert_eq!(subjects("unknown-dependency"), ["python"]);
    assert_eq!(subjects("loose-pattern"), ["examples/|demos/"]);
    assert_eq!(subjects("scheduled-only"), ["cub"]);
    assert_mentions(
        &spots
            .iter()
            .find(|spot| spot.subject == "cub")
            .unwrap()
            .message,
        &["`limited`"],
    );
}

#[test]
fn a_pasted_commit_brings_its_tags() {
    let commit = "commit 1a2b3c4d\nAuthor: A\n\n    Try it [skip-matrix]\n\nM\tapp/a\n";
    let report = preview(MAP, commit, "", None).unwrap();
    assert!(report.merge.blocked && !report.merge.matrix_runs);
    assert_eq!(report.full_build, ["A"]);
}

#[test]
fn branch_notes_block_the_merge_and_the_bench_file_makes_it_unknown() {
    let merge = |diff| preview(MAP, diff, "", None).unwrap().merge;
    assert!(merge(".branch_notes/a.md").blocked);
    let bench = merge("ci/bench.yaml");
    assert!(bench.unknown && !bench.blocked && !bench.summary.starts_with("It may merge"));
}

#[test]
fn a_doubtful_path_never_builds_everything_in_silence() {
    for path in ["/home/me/app/a", "C:\\app\\a", "../app/a", "~/app/a"] {
        let error = preview(MAP, &format!("app/a\n{path}"), "", None).unwrap_err();
        assert_mentions(error, &["diff:2:1", "absolute"]);
    }
    let prose = preview(MAP, "mend the scan", "", None).unwrap();
    assert_mentions(&prose.notes[0], &["`mend the scan`", "one path"]);
}

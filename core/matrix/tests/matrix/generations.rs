use fanout_matrix::{Generation, SAMPLE, diagnose};

use crate::support::*;

const TEST: &str = "{jobs: [test], project: cudax, gpu: h100_2gpu}";

#[test]
fn without_runners_a_gpus_key_gives_its_name_and_runner() {
    let plan = plan_in(&SUMMER.replace("runner:", "pool:"), TEST);
    assert_eq!(plan.matrix().generation, Generation::GpuKeys);
    assert_eq!(names(&plan)[1], "[CTK13.3 GCC15] Test(amd64, H100_2GPU)");
    assert_eq!(
        plan.job(1.into()).runner(),
        "linux-amd64-gpu-h100_2gpu-latest-1"
    );
}

#[test]
fn templates_give_runners_and_images() {
    let templates = "runner_labels: {gpu: '{{{os}}} {gpu_id}x{gpu_count}'}\ndevcontainer_image: images/dc\ndevcontainer_image_includes_version: false\n";
    let plan = plan_in(
        &format!("{SUMMER}{templates}"),
        &format!("- {TEST}\n- {{jobs: [build], project: thrust, cxx: msvc}}"),
    );
    assert_eq!(
        each(&plan, |job| job.runner()),
        [
            "linux-amd64-cpu16",
            "{linux} h100_2gpux1",
            "windows-amd64-cpu16"
        ]
    );
    assert_eq!(plan.job(2.into()).image(), "images/dc:cl14.50-cuda13.3");
    assert_eq!(
        codes(&plan_in(
            &format!("{SUMMER}runner_labels: {{cpu: '{{gpu_id}}'}}\n"),
            TEST
        )),
        ["invalid-definition"]
    );
}

#[test]
fn only_the_latest_format_merges_a_standalone_job_into_a_consumer() {
    let entry = "{jobs: [test, test_nobuild], project: cudax}";
    assert_eq!(keys(&plan(entry)), ["test_nobuild", "build", "test"]);
    assert_eq!(
        keys(&plan_in(&format!("{SUMMER}runner_labels: {{}}\n"), entry)),
        ["build", "test"]
    );
}

#[test]
fn a_codegen_target_names_its_job_and_extends_its_command() {
    let matrix = edited(&[
        ("\njobs:\n", "\njobs:\n  codegen_filecheck: {name: Check}\n"),
        (
            "\ntags:\n",
            "\ncodegen_targets: {ptx: {name: PTX, cmake_target: t.ptx}}\ntags:\n  codegen_target: {}\n",
        ),
    ]);
    let plan = plan_in(
        &matrix,
        "{jobs: [codegen_filecheck], project: cudax, codegen_target: ptx, args: -v}",
    );
    assert_eq!(names(&plan), ["[CTK13.3 GCC15] Check PTX(amd64): -v"]);
    assert!(plan.job(0.into()).command().ends_with(
        r#".sh" -target "t.ptx" -cmake-options "-DLIBCUDACXX_CODEGEN_FILECHECK_TESTS=ptx" -v"#
    ));
    for entry in [
        "{jobs: [codegen_filecheck]}",
        "{jobs: [build], codegen_target: ptx}",
    ] {
        assert_eq!(codes(&plan_in(&matrix, entry)), ["codegen-target"]);
    }
}

#[test]
fn a_newer_file_expands_with_a_note_for_each_unknown_key() {
    let matrix = edited(&[
        (
            "\nprojects:\n",
            "\nshards: 2\nprojects:\n  fresh: {tidy_ext: true}\n",
        ),
        ("\ntags:\n", "\ntags:\n  shard: {}\n"),
    ]);
    let plan = plan_in(&matrix, "{jobs: [build], project: thrust, shard: [1, 2]}");
    assert_eq!(keys(&plan), ["build"]);
    let mut noted: Vec<_> = diagnose(&plan)
        .iter()
        .map(|note| plan.workspace.slice(note.span).to_string())
        .collect();
    noted.sort();
    assert_eq!(noted, ["shard", "shards", "tidy_ext"]);
}

#[test]
fn a_jobs_extensions_replace_its_projects() {
    let with_build = |keys: &str| {
        let matrix = SAMPLE.replacen(
            "  build: {gpu: false",
            &format!("  build: {{gpu: false{keys}"),
            1,
        );
        plan_in(&matrix, "{jobs: [build], project: tidy}")
    };
    for (keys, ending) in [
        ("", "-cuda13.4tidy"),
        (", cuda_ext: true", "-cuda13.4tidy"),
        (", ext: []", "-cuda13.4"),
        (", ext: [cuda]", "-cuda13.4ext"),
        (", ext: [tidy, cuda]", "-cuda13.4exttidy"),
    ] {
        let plan = with_build(keys);
        assert_eq!(plan.matrix().generation, Generation::Extensions);
        let images = each(&plan, |job| job.image());
        assert!(images[0].ends_with(ending), "{keys}: {images:?}");
    }
    assert_eq!(codes(&with_build(", ext: [lint]")), ["invalid-definition"]);
    assert!(!with_build(", ext: cuda").is_accepted());
}

#[test]
fn only_the_format_with_extensions_needs_its_toolkits_quoted() {
    let is_accepted =
        |matrix: &str| plan_in(&matrix.replacen("  '12.0':", "  12.0:", 1), TEST).is_accepted();
    assert_eq!([SUMMER, SAMPLE].map(is_accepted), [true, false]);
}

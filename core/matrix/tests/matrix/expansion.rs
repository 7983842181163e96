use fanout_matrix::{Role, SAMPLE, Tag};

use crate::support::*;

const ANNOTATED_EXAMPLE: &str = include_str!("../../../../static/lessons/annotated-example.yaml");

#[test]
fn the_annotated_example_gives_six_jobs_and_two_on_an_h100() {
    let plan = plan(ANNOTATED_EXAMPLE);
    assert_eq!(
        keys(&plan),
        [
            "build", "test_cpu", "test_gpu", "build", "test_cpu", "test_gpu"
        ]
    );
    let (cpu, h100) = ("linux-amd64-cpu16", "linux-amd64-gpu-h100-latest-1");
    assert_eq!(
        each(&plan, |job| job.runner()),
        [cpu, cpu, h100, cpu, cpu, h100]
    );
    assert!(
        plan.jobs()
            .all(|job| (job.text(Tag::Std), job.text(Tag::Sm)) == (Some("20"), Some("90")))
    );
    assert_eq!(
        each(&plan, |job| job.producer().map(|job| job.index.index())),
        [None, Some(0), Some(0), None, Some(3), Some(3)]
    );
    let job = plan.job(5.into());
    assert_eq!(job.group().name, "Thrust nvcc GCC");
    assert_eq!(
        job.name(),
        r#"[CTK13.3 GCC15 C++20] TestGPU(amd64, H100): sm{90} -DCMAKE_CUDA_FLAGS="-lineinfo""#
    );
    assert_eq!(
        job.image(),
        "rapidsai/devcontainers:26.10-cpp-gcc15-cuda13.3"
    );
    assert_eq!(
        job.command(),
        r#""./ci/test_thrust.sh" -gpu-only -std "20" -arch "90" -cmake-options "-DCMAKE_CUDA_FLAGS="-lineinfo"""#
    );
}

#[test]
fn aliases_and_bare_families_find_their_version() {
    let plan = plan(
        "{jobs: [build], project: thrust, ctk: 12.X, cxx: [msvc2019, [nvhpc-prev, clang-cuda], gcc]}",
    );
    assert_eq!(
        each(&plan, |job| job.host_tag()),
        ["llvm21", "gcc15", "cl14.29", "nvhpc26.3"]
    );
    assert!(plan.jobs().all(|job| job.cuda() == "12.9"));
    assert_eq!(
        plan.job(2.into()).image(),
        "rapidsai/devcontainers:26.10-cuda12.9-cl14.29"
    );
    assert_eq!(
        plan.job(2.into()).command(),
        r#""./ci/windows/build_thrust.ps1""#
    );
    assert_eq!(
        plan.job(3.into()).image(),
        "rapidsai/devcontainers:26.10-cpp-nvhpc26.3"
    );
}

#[test]
fn keywords_choose_among_the_common_standards() {
    let stds = |tags: &str| {
        each(&plan(&format!("{{jobs: [build], {tags}}}")), |job| {
            job.text(Tag::Std).unwrap().to_string()
        })
    };
    assert_eq!(stds("project: thrust, std: all"), ["17", "20"]);
    assert_eq!(stds("project: thrust, std: minmax, cxx: gcc9"), ["17"]);
    assert_eq!(stds("project: cccl_c_stf, std: min"), ["20"]);
    assert_eq!(stds("project: thrust, std: 20, cxx: gcc9"), ["20"]);
    assert_eq!(stds("project: thrust, std: "), ["None"]);
}

#[test]
fn exclusion_takes_jobs_from_a_list_and_leaves_their_producer() {
    assert_eq!(
        keys(&plan("{jobs: [test], project: libcudacxx, cxx: msvc}")),
        ["build"]
    );
    assert_eq!(
        plan("{jobs: [build], project: cudax, cxx: msvc, std: 17}").job_count(),
        0
    );
    assert_eq!(
        plan("{jobs: [build], project: cudax, cxx: msvc, std: '17'}").job_count(),
        1
    );
}

#[test]
fn exclusion_takes_items_from_the_environment() {
    let matrix = edited(&[(
        "\n  exclude:\n",
        "\n  exclude:\n    - {environment: [A=1]}\n",
    )]);
    let environments = |list| {
        each(
            &plan_in(
                &matrix,
                &format!("{{jobs: [build], project: thrust, environment: {list}}}"),
            ),
            |job| job.environment().to_string(),
        )
    };
    assert_eq!(environments("[A=1, B=é]"), [r#"["B=\u00e9"]"#]);
    assert_eq!(environments("[A=1]"), [""; 0]);
}

#[test]
fn a_producer_takes_the_forced_toolkit_and_drops_the_mode() {
    let plan = plan(
        "{jobs: [test_headers], project: python, cxx: gcc13, ctk: ['13.0', 13.X], py_ctk_mode: latest}",
    );
    assert_eq!(
        names(&plan),
        [
            "[CTK12.9 GCC13] Build cuda.cccl(amd64)",
            "[CTK13.0 GCC13 ctk-latest] Test cuda.cccl.headers(amd64)",
            "[CTK13.3 GCC13 ctk-latest] Test cuda.cccl.headers(amd64)",
        ]
    );
}

#[test]
fn a_merged_job_knows_all_its_entries_and_keeps_the_producers_origin() {
    let plan = plan(
        "- {jobs: [build], project: thrust}\n- {jobs: [test_gpu], project: thrust, gpu: [t4, l4]}\n- {jobs: [test_gpu], project: thrust, gpu: t4}",
    );
    assert_eq!(
        each(&plan, |job| job.role),
        [Role::Producer, Role::Consumer, Role::Consumer]
    );
    assert_eq!(
        each(&plan, |job| job.entry_indices()),
        [vec![1, 0, 2], vec![1, 2], vec![1]]
    );
    assert_eq!(each(&plan, |job| job.id()), ["E", "I", "M"]);
    assert_eq!(plan.jobs_of(0.into()), [0]);
}

#[test]
fn jobs_are_in_natural_order_with_standalone_ones_first() {
    let plan = plan(
        "- {jobs: [test_cpu], project: thrust, cxx: gcc7}\n- {jobs: [build], project: [thrust, cudax], cxx: [gcc10, gcc9]}",
    );
    let hosts = each(&plan, |job| {
        format!("{} {}", job.project().key, job.host_tag())
    });
    assert_eq!(
        hosts,
        [
            "cudax gcc9",
            "cudax gcc10",
            "thrust gcc9",
            "thrust gcc10",
            "thrust gcc7",
            "thrust gcc7"
        ]
    );
}

#[test]
fn a_bad_entry_has_all_its_errors_and_leaves_the_others() {
    let plan = plan(
        "- {jobs: [build], project: thrust}\n- {jobs: [tset], projects: cub, ctk: 13.0, cxx: llvm20, gpu: H100, cudacxx: nvcc13.3, args: yes}",
    );
    let expected = [
        "unknown-job",
        "unknown-tag",
        "unknown-toolkit",
        "unknown-compiler",
        "unknown-gpu",
        "unknown-device-compiler",
        "wrong-type",
    ];
    assert_eq!(codes(&plan), expected);
    assert_eq!(plan.workspace.locate(plan.errors[0].span), "entry:2:11");
    assert_eq!((plan.job_count(), plan.is_accepted()), (1, false));
}

#[test]
fn a_definition_is_checked_only_when_an_entry_uses_it() {
    let matrix = with_lines("gpus", "  spare: {sm: 80}");
    assert_eq!(
        keys(&plan_in(
            &matrix,
            "{jobs: [build], project: thrust, gpu: spare}"
        )),
        ["build"]
    );
    assert_eq!(
        codes(&plan_in(
            &matrix,
            "{jobs: [test], project: thrust, gpu: spare}"
        )),
        ["invalid-definition"]
    );
    assert_eq!(
        codes(&plan("{jobs: [build], project: nothing, cxx: []}")),
        [""; 0]
    );
}

#[test]
fn a_cycle_in_needs_gives_two_stages() {
    let matrix = with_lines("jobs", "  ping: {needs: pong}\n  pong: {needs: ping}");
    assert_eq!(
        keys(&plan_in(&matrix, "{jobs: [ping], project: cudax}")),
        ["ping", "pong", "pong", "ping"]
    );
}

#[test]
fn a_jobs_list_that_entries_share_is_changed_for_both() {
    let shared = plan("- &a {jobs: [test], project: thrust}\n- {<<: *a, project: cudax}");
    assert_eq!(
        keys(&shared),
        [
            "build", "test_cpu", "test_gpu", "build", "test_cpu", "test_gpu"
        ]
    );
    let copied = plan("- &a {jobs: [test], project: [thrust]}\n- {<<: *a, project: cudax}");
    assert_eq!(
        keys(&copied),
        ["build", "test", "build", "test_cpu", "test_gpu"]
    );
}

#[test]
fn an_empty_group_is_an_error_unless_another_entry_fills_it() {
    assert_eq!(
        codes(&plan("{jobs: [build], project: packaging}")),
        ["empty-group"]
    );
    assert_eq!(
        keys(&plan(
            "- {jobs: [build], project: packaging}\n- {jobs: [install], project: packaging}"
        )),
        ["install"]
    );
}

#[test]
fn the_samples_workflows_are_sound() {
    assert_eq!(
        ["pull_request", "pull_request_lite", "nightly"]
            .map(|name| names(&workflow(SAMPLE, name)).len()),
        [114, 28, 365]
    );
}

#[test]
fn jobs_and_gpus_take_no_nested_list() {
    let plan = plan("{jobs: [[build]], gpu: [[t4]]}");
    let messages: Vec<_> = plan
        .errors
        .iter()
        .map(|error| error.message.as_str())
        .collect();
    assert_eq!(
        messages,
        [
            "this is a list, not the name of one job",
            "this is a list, not the name of one GPU"
        ]
    );
}

use fanout_matrix::{Certainty, Targets};

use crate::support::*;

/// Machine code, PTX, and whether the GPU runs them.
fn targets(tags: &str) -> (String, String, Option<bool>) {
    let targets =
        Targets::of(&plan(&format!("{{jobs: [run_gpu], project: target, {tags}}}")).job(0.into()));
    let joined = |list: &[_]| {
        list.iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    };
    (
        joined(&targets.machine_code[..]),
        joined(&targets.ptx[..]),
        targets.runs,
    )
}

#[test]
fn keywords_resolve_for_the_toolkit() {
    for (tags, machine_code, ptx) in [
        ("sm: gpu, gpu: l4", "89", "89"),
        ("sm: all-cccl, ctk: '12.0'", "75 80 86 87 89 90", "90"),
        (
            "sm: all-cccl",
            "75 80 86 87 88 89 90 100 103 110 120 121",
            "121",
        ),
        ("sm: all-major-cccl, ctk: 12.X", "75 80 90 100 120", "120"),
        ("gpu: h100", "75 80 90 100 110 120", "120"),
        ("sm: all-major, ctk: '12.0'", "50 60 70 80 90", "90"),
        ("sm: '75-real;80-virtual;90a'", "75 90a", "80 90a"),
    ] {
        assert_eq!(
            targets(tags),
            (machine_code.into(), ptx.into(), Some(true)),
            "{tags}"
        );
    }
}

#[test]
fn a_gpu_runs_machine_code_of_its_major_and_any_older_ptx() {
    for (sm, gpu, runs) in [
        ("80-real", "l4", true),
        ("89-real", "rtxa6000", false),
        ("80-real", "h100", false),
        ("80-virtual", "h100", true),
        ("90", "t4", false),
        ("90a", "h100", true),
        ("90a", "rtxpro6000", false),
        ("120f", "rtxpro6000", true),
        ("100f", "rtxpro6000", false),
    ] {
        assert_eq!(
            targets(&format!("sm: {sm}, gpu: {gpu}")).2,
            Some(runs),
            "{sm} on {gpu}"
        );
    }
}

#[test]
fn what_cannot_be_known_is_said_to_be_unknown() {
    let matrix = with_lines("ctk_versions", "  '14.0': {stds: [20]}");
    for (tags, certainty) in [
        ("ctk: '14.0'", Certainty::Unknown),
        ("sm: native", Certainty::Unknown),
        (
            "sm: all-cccl, cudacxx: clang, cxx: clang",
            Certainty::Unknown,
        ),
        ("sm: sm_90", Certainty::Malformed),
        ("std: 20", Certainty::UsualDefault),
    ] {
        assert_eq!(
            Targets::of(
                &plan_in(
                    &matrix,
                    &format!("{{jobs: [build], project: thrust, {tags}}}")
                )
                .job(0.into())
            )
            .certainty,
            certainty,
            "{tags}"
        );
    }
}

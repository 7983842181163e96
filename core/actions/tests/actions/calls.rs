use fanout_actions::UsualEvent::Push;

use crate::support::{facts, folder_of, rows, workflow};

const CALLEE: &str = "
on:
  workflow_call:
    inputs:
      os: {type: string, required: true}
      slow: {type: boolean, default: false}
    outputs:
      tag: {value: '${{ jobs.build.outputs.tag }}'}
jobs:
  build: {runs-on: '${{ inputs.os }}', outputs: {tag: '${{ steps.s.outputs.tag }}'}}
  test: {name: Test, runs-on: x, needs: build, if: inputs.slow}
";

fn calling(jobs: &[&str]) -> fanout_actions::WorkflowFolder {
    folder_of(&[("ci.yml", &workflow(jobs)), ("b.yml", CALLEE)])
}

#[test]
fn each_leg_runs_the_called_jobs_with_its_own_inputs() {
    let caller = "c: uses: ./.github/workflows/b.yml, strategy: {matrix: {os: [x, y]}}, with: {os: '${{ matrix.os }}', slow: \"${{ matrix.os == 'y' }}\"}";
    let folder = calling(&[caller, "d: needs: c, if: needs.c.outputs.tag"]);
    let run = folder.run(&facts(Push, &[]));
    assert_eq!(
        rows(&run),
        [
            "runs c (x) / build",
            "skipped c (x) / Test",
            "runs c (y) / build",
            "runs c (y) / Test",
            "unknown d"
        ]
    );
    let jobs = &run.workflows[0].jobs;
    assert_eq!((&*jobs[2].id, jobs[2].runner()), ("c/build", "y".into()));
    assert_eq!(jobs[4].needs, ["c/build", "c/test"]);
    assert_eq!(run.awaited(), [("needs.c.outputs.tag", 1)]);
    assert_eq!(
        rows(&folder.run(&facts(Push, &[("needs.c/build.outputs.tag", "v1")])))[4],
        "runs d"
    );
}

#[test]
fn a_workflow_that_is_not_here_is_unknown() {
    let folder = calling(&[
        "a: uses: o/r/.github/workflows/b.yml@v1",
        "b: uses: ./.github/workflows/gone.yml",
    ]);
    assert_eq!(
        rows(&folder.run(&facts(Push, &[]))),
        ["unknown a", "unknown b"]
    );
}

#[test]
fn a_call_must_fit_what_the_workflow_declares() {
    for (rest, wanted) in [
        ("b.yml", "`b.yml` requires the input `os`"),
        (
            "b.yml, with: {os: x, slw: true}",
            "`b.yml` has no input `slw`",
        ),
        (
            "b.yml, with: {os: x, slow: 'true'}",
            "the input `slow` takes true or false, not `\"true\"`",
        ),
        (
            "ci.yml",
            "the calls from here go round, or past GitHub's 10 levels",
        ),
    ] {
        assert_eq!(
            calling(&[&format!("c: uses: ./.github/workflows/{rest}")]).check()[0].message,
            wanted
        );
    }
}

use fanout_actions::UsualEvent::Push;

use crate::support::{all_of, facts, folder_of, rows, workflow};

const CALLEE: &str = "
on:
  workflow_call:
    inputs:
      os: {type: string, required: true}
      slow: {type: boolean, default: false}
    outputs:
      tag: {value: '${{ jobs.build.outputs.tag }}'}
jobs:
  build: {runs-on: '${{ inputs.os }}', outputs: {tag: '${{ steps.s.outputs.tag }}'}, steps: [{id: s, run: make}]}
  test: {name: Test, runs-on: x, steps: [run: make], needs: build, if: inputs.slow}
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

fn errors(files: &[(&str, &str)]) -> Vec<String> {
    all_of(files)
        .check()
        .into_iter()
        .map(|found| found.message)
        .collect()
}

#[test]
fn a_folder_that_is_known_whole_must_have_the_called_file() {
    let caller = workflow(&["a: uses: ./.github/workflows/buidl.yml"]);
    let found = all_of(&[("ci.yml", &caller), ("build.yml", CALLEE)]).check();
    assert_eq!(
        found[0].message,
        "the repository has no workflow `buidl.yml`"
    );
    assert_eq!(found[0].help, "Did you mean `build.yml`?");
    assert_eq!(folder_of(&[("ci.yml", &caller)]).check(), []);
}

#[test]
fn a_call_must_pass_and_grant_what_is_asked_for() {
    const KEY: &str = "{secrets: {key: {required: true}}}";
    const PAGES: &str = "`b.yml` asks for `pages: write`, and this call grants `none`";
    for (declared, callee, call, wanted) in [
        (
            "{inputs: {n: {type: string, required: true, default: a}}}",
            "",
            "",
            Some("`b.yml` requires the input `n`"),
        ),
        (KEY, "", "", Some("`b.yml` requires the secret `key`")),
        (KEY, "", "secrets: {KEY: x}", None),
        (KEY, "", "secrets: inherit", None),
        (
            KEY,
            "",
            "secrets: {key: x, kye: x}",
            Some("`b.yml` has no secret `kye`"),
        ),
        (
            "",
            "permissions: {pages: write}",
            "permissions: {contents: write}",
            Some(PAGES),
        ),
        (
            "",
            "permissions: {pages: write}",
            "permissions: write-all",
            None,
        ),
        ("", "permissions: {pages: write}", "", None),
        ("", "permissions: {metadata: read}", "permissions: {}", None),
        ("", "permissions: {id-token: write}", "", None),
        (
            "",
            "permissions: {pages: read, issues: none}",
            "permissions: {pages: write}",
            None,
        ),
        (
            "",
            "permissions: read-all",
            "permissions: {}",
            Some("`b.yml` asks for `actions: read`, and this call grants `none`"),
        ),
    ] {
        let caller = workflow(&[&format!("a: uses: ./.github/workflows/b.yml, {call}")]);
        let called = format!(
            "on: {{workflow_call: {declared}}}\njobs: {{b: {{runs-on: x, steps: [run: make], {callee}}}}}"
        );
        let wanted = Vec::from_iter(wanted);
        assert_eq!(
            errors(&[("ci.yml", &caller), ("b.yml", &called)]),
            wanted,
            "{callee} {call}"
        );
    }
    let nested = [
        (
            "ci.yml",
            "on: push\npermissions: {}\njobs: {a: {uses: ./.github/workflows/b.yml}}",
        ),
        (
            "b.yml",
            "on: workflow_call\njobs: {b: {uses: ./.github/workflows/c.yml}}",
        ),
        (
            "c.yml",
            "on: workflow_call\npermissions: {pages: write}\njobs: {c: {runs-on: x, steps: [run: make]}}",
        ),
    ];
    assert_eq!(errors(&nested), [PAGES]);
}

#[test]
fn check_finds_what_fails_whenever_it_is_reached() {
    let slip =
        workflow(&["a: if: vars.A, runs-on: '${{ matrix.oss }}', strategy: {matrix: {os: [x]}}"]);
    assert_eq!(
        errors(&[("ci.yml", &slip)]),
        ["`runs-on` names no runner: `matrix.oss` is empty"]
    );
    assert_eq!(
        errors(&[("ci.yml", &slip.replace("vars.A", "false"))]),
        [""; 0]
    );
    let caller = workflow(&["c: uses: ./.github/workflows/b.yml, with: {os: ''}"]);
    assert_eq!(
        errors(&[("ci.yml", &caller), ("b.yml", CALLEE)]),
        ["`runs-on` names no runner: `inputs.os` is empty"]
    );
}

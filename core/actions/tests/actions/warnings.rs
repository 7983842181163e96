use crate::support::{codes, folder, workflow};

#[test]
fn sound_jobs_get_no_warning() {
    let tolerant = "b: needs: a, if: always()";
    for jobs in [
        &[
            "a: if: always()",
            "b: if: true",
            "c: if: '${{ vars.A }}${{ vars.B }}'",
        ][..],
        &["a: if: false", "b: needs: a"],
        &["a:", "b: needs: a, if: failure()", "c: if: cancelled()"],
        &["a: strategy: {matrix: {n: [3.9, '3.10', 22.04]}}"],
        &[
            "a: strategy: {matrix: {n: [1], m: ['${{ vars.M }}'], exclude: [{m: 2}, {n: \"${{ vars.A && 1 }}\"}]}}",
        ],
        &["a:", tolerant, "c: needs: b"],
        &["a: if: vars.A", tolerant, "c: needs: b, if: '!cancelled()'"],
        &["a: if: vars.A", tolerant, "c: needs: [a, b]"],
        &[
            "a: if: vars.A",
            tolerant,
            "c: needs: b, if: vars.A && vars.B",
        ],
        &[
            "a: if: \"github.event_name == 'push'\"",
            tolerant,
            "c: needs: b, if: \"github.event_name != 'pull_request'\"",
        ],
        &[
            "a: if: \"vars.A == 'x' || vars.B\"",
            "b: needs: a, if: \"always() && !(vars.a != 'x')\"",
            "c: needs: b",
        ],
        &[
            "z:",
            "a: needs: z, if: '!cancelled()'",
            tolerant,
            "c: needs: b",
        ],
    ] {
        assert_eq!(codes(&folder(&workflow(jobs))), [""; 0], "{jobs:?}");
    }
}

#[test]
fn each_mistake_gets_one_warning() {
    for (jobs, code) in [
        (
            &["a: if: \"github.ref_name == 'a' || 'b'\""][..],
            "always-true",
        ),
        (&["a: if: \"${{ vars.A }}\\n\""], "always-true"),
        (
            &["a: if: \"github.event_name == 'release'\"", "b: needs: a"],
            "never-runs",
        ),
        (
            &[
                "a: if: \"github.event_name == 'push'\"",
                "b: needs: a, if: \"github.event_name != 'push'\"",
            ],
            "never-runs",
        ),
        (
            &[
                "a: if: vars.A",
                "b: needs: a",
                "c: needs: b, if: always()",
                "d: needs: c",
                "e: needs: d",
            ],
            "skipped-by-ancestor",
        ),
        (
            &["a: strategy: {matrix: {n: [1], include: [{n: 2}], exclude: [{n: 2}]}}"],
            "dead-exclusion",
        ),
        (
            &["a: strategy: {matrix: {include: [{ruby: 3.0}]}}"],
            "number-changed",
        ),
    ] {
        assert_eq!(codes(&folder(&workflow(jobs))), [code], "{jobs:?}");
    }
}

#[test]
fn a_called_workflow_may_meet_any_event() {
    assert_eq!(
        codes(&folder(
            "on: workflow_call\njobs: {a: {runs-on: x, steps: [run: make], if: \"github.event_name == 'push'\"}}"
        )),
        [""; 0]
    );
}

#[test]
fn a_slip_in_a_key_is_an_error_and_a_new_key_only_a_note() {
    assert_eq!(
        codes(&folder(&workflow(&["a: need: b"]))),
        ["workflow-syntax"]
    );
    assert_eq!(
        codes(&folder(&workflow(&["a: hologram: b"]))),
        ["unknown-key"]
    );
    assert_eq!(
        codes(&folder(&workflow(&["a:", "A:"]))),
        ["workflow-syntax"]
    );
}

#[test]
fn a_text_that_is_no_whole_workflow_is_told_so() {
    let job = "  test:\n    runs-on: linux\n    steps: []\n";
    assert!(fanout_actions::is_github_workflow(job));
    for (text, words) in [
        (job, "has no `on`"),
        ("```yaml\non: push\njobs: {}\n```\n", "Markdown fence"),
        ("workflows: {nightly: []}\n", "no GitHub workflow"),
    ] {
        let found = folder(text).check();
        assert!(
            found.iter().any(|one| one.message.contains(words)),
            "{found:?}"
        );
    }
}

#[test]
fn a_setting_that_github_rejects_is_an_error_in_a_job_and_above_it() {
    let (syntax, expression) = (&["workflow-syntax"][..], &["invalid-expression"][..]);
    for (setting, wanted) in [
        ("permissions: read-all", &[][..]),
        ("permissions: {}", &[]),
        ("cache-mode: read", &[]),
        ("env: {A: '${{ secrets.A }}'}", &[]),
        ("permissions: {holograms: read}", &["unknown-key"]),
        ("permissions: read", syntax),
        ("permissions: {content: read}", syntax),
        ("permissions: {contents: reed}", syntax),
        ("concurrency: {grop: a}", syntax),
        ("env: [A]", syntax),
        ("env: {A: '${{ env.B }}'}", expression),
        ("concurrency: 'ci-${{ github.ref }'", expression),
    ] {
        let in_job = workflow(&[&format!("a: {setting}")]);
        for text in [in_job, format!("{setting}\n{}", workflow(&["a:"]))] {
            assert_eq!(codes(&folder(&text)), wanted, "{text}");
        }
    }
    for (job, wanted) in [
        (
            "a: timeout-minutes: '${{ vars.T }}', outputs: {o: '${{ env.O }}'}",
            &[][..],
        ),
        ("a: timeout-minutes: five", syntax),
        ("a: steps: []", syntax),
        ("a: steps: ~", syntax),
        ("a: steps: [~]", syntax),
        ("a: steps: [make]", syntax),
        ("a: steps: [name: Build, run: make]", syntax),
        (
            "a: runs-on: linux, steps: [{uses: a/b@v1, run: make}]",
            syntax,
        ),
        (
            "a: steps: [{name: Wait, newer-kind: all}]",
            &["unknown-key"],
        ),
        (
            "a: steps: [{run: make, background: true}, wait-all: true]",
            &[],
        ),
        ("a: steps: [runs: make]", syntax),
        ("a: steps: [{run: make, wait-all: true}]", syntax),
        (
            "a: runs-on: linux, steps: [{uses: a/b@v1, newer-key: 1, run: make}]",
            &["unknown-key", "workflow-syntax"],
        ),
        ("a: steps: [{run: make, with: {a: b}}]", syntax),
        (
            "a: runs-on: linux, steps: [{uses: a/b@v1, shell: bash}]",
            syntax,
        ),
        ("a: runs-on: linux, steps: [{uses: ''}]", syntax),
        ("a: steps: [{run: make, <<: {name: Build}}]", syntax),
        ("a: steps: {run: make}", syntax),
        ("a: strategy: {fail-fast: nope, matrix: {n: [1]}}", syntax),
        ("a: outputs: {o: '${{ steps.a.outputs.o( }}'}", expression),
    ] {
        assert_eq!(codes(&folder(&workflow(&[job]))), wanted, "{job}");
    }
}

#[test]
fn an_activity_that_no_pull_request_has_is_noted() {
    let text = "on: {pull_request: {types: [opened, synchronise]}}\njobs: {a: {runs-on: x, steps: [run: make]}}";
    let found = folder(text).check();
    assert_eq!(found[0].message, "unknown activity type `synchronise`");
    assert!(found[0].help.contains("synchronize") && !found[0].is_error());
}

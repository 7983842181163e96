use fanout_actions::{RunFacts, UsualEvent};

use crate::support::{facts, folder, on_push, rows, workflow};

#[test]
fn a_skipped_job_skips_its_descendants_past_one_that_always_runs() {
    let jobs = [
        "a: if: false",
        "b: needs: a, if: always()",
        "c: needs: b",
        "d: needs: b, if: '!cancelled()'",
    ];
    let run = on_push(&jobs, &[]);
    assert_eq!(rows(&run), ["skipped a", "runs b", "skipped c", "runs d"]);
    assert_eq!(
        &*run.workflows[0].jobs[2].cause().unwrap().text,
        "It needs `b`, whose ancestor `a` is skipped."
    );
}

#[test]
fn a_failure_is_seen_at_any_distance() {
    let jobs = ["c: needs: b, if: failure()", "a:", "b: needs: a"];
    assert_eq!(
        rows(&on_push(&jobs, &[])),
        ["skipped c", "runs a", "runs b"]
    );
    assert_eq!(
        rows(&on_push(&jobs, &[("needs.a.result", "failure")])),
        ["runs c", "runs a", "skipped b"]
    );
}

#[test]
fn doubt_passes_down_but_an_unknown_job_does_not_fail() {
    let jobs = [
        "a: if: vars.GO",
        "b: needs: a",
        "c: needs: b, if: \"always() && !contains(needs.*.result, 'failure')\"",
    ];
    let run = on_push(&jobs, &[]);
    assert_eq!(rows(&run), ["unknown a", "unknown b", "runs c"]);
    assert_eq!(run.awaited(), [("vars.GO", 2)]);
    assert_eq!(run.summary(), "1 job runs, 2 are unknown");
}

#[test]
fn an_output_that_needs_no_step_is_worked_out() {
    let jobs = [
        "a: outputs: {go: \"${{ github.event_name == 'push' }}\"}",
        "b: needs: a, if: \"needs.a.outputs.go == 'true'\"",
        "c: needs: a, if: needs.a.outputs.undeclared",
    ];
    assert_eq!(
        rows(&on_push(&jobs, &[])),
        ["runs a", "runs b", "skipped c"]
    );
}

#[test]
fn a_dispatch_has_typed_inputs_and_their_defaults() {
    let on = "on: {push: , workflow_dispatch: {inputs: {go: {type: boolean, default: true}, who: {required: true}}}}";
    let jobs = workflow(&[
        "a: if: inputs.go",
        "b: if: \"github.event.inputs.go == 'true'\"",
        "c: if: inputs.who",
    ]);
    let folder = folder(&jobs.replace("on: [push, pull_request]", on));
    let run = |event, given| rows(&folder.run(&facts(event, given)));
    assert_eq!(
        run(UsualEvent::Dispatch, &[]),
        ["runs a", "runs b", "unknown c"]
    );
    assert_eq!(
        run(
            UsualEvent::Dispatch,
            &[("inputs.go", "false"), ("inputs.who", "me")]
        ),
        ["skipped a", "skipped b", "runs c"]
    );
    assert_eq!(
        run(UsualEvent::Push, &[]),
        ["skipped a", "skipped b", "skipped c"]
    );
}

#[test]
fn what_a_context_lacks_is_unknown_unless_it_is_assumed_empty() {
    let folder = folder(&workflow(&["a: if: '!github.event.forced'"]));
    let mut facts = RunFacts::default();
    facts
        .add_context(r#"{"github": {"event_name": "push", "event": {"after": "0"}}}"#)
        .unwrap();
    assert_eq!(folder.run(&facts).awaited(), [("github.event.forced", 1)]);
    facts.assume_empty = true;
    assert_eq!(rows(&folder.run(&facts)), ["runs a"]);
    assert!(
        facts
            .add_context(r#"{"gitub": {}}"#)
            .unwrap_err()
            .contains("`gitub`")
    );
}

#[test]
fn a_broken_job_leaves_the_others_on_show() {
    let run = on_push(&["a: if: 'x ='", "b:", "c: needs: d", "d: needs: c"], &[]);
    let states: Vec<_> = run.jobs().map(|job| job.state.name()).collect();
    assert_eq!(states, ["unknown", "runs", "unknown", "unknown"]);
    assert_eq!(
        (run.errors.len(), run.workflows[0].verdict.name()),
        (2, "rejected")
    );
}

#[test]
fn success_and_failure_may_name_jobs() {
    let jobs = [
        "a:",
        "b:",
        "c: needs: [a, b], if: \"Success('a') && 'success(1)' != ''\"",
        "d: needs: [a, b], if: \"(success ('a', 'b'))\"",
        "e: needs: [a, b], if: \"failure('b') && !failure('a')\"",
    ];
    let run = on_push(&jobs, &[("needs.b.result", "failure")]);
    assert_eq!(rows(&run)[2..], ["runs c", "skipped d", "runs e"]);
}

#[test]
fn a_false_condition_names_the_clause_that_is_false() {
    for (condition, clause) in [
        ("true && !always() && vars.A", "!always()"),
        (
            "vars.A && (github.ref_type == 'tag' || false)",
            "(github.ref_type == 'tag' || false)",
        ),
        ("true && (1 == 2) && (3 == 4)", "(1 == 2)"),
        ("true && ((1 == 2) || (3 == 4))", "((1 == 2) || (3 == 4))"),
    ] {
        let run = on_push(&[&format!("a: if: \"{condition}\"")], &[]);
        let cause = run.jobs().next().and_then(|job| job.cause()).unwrap();
        assert_eq!(*cause.text, format!("In its `if`, `{clause}` is false."));
    }
}

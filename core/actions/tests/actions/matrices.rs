use crate::support::{on_push, rows};

fn legs(matrix: &str) -> Vec<String> {
    let run = on_push(&[&format!("t: strategy: {{matrix: {matrix}}}")], &[]);
    assert_eq!(run.errors, []);
    let leg = |job: &fanout_actions::ActionsJob| {
        format!(
            "{} {}",
            job.name,
            serde_json::to_string(&job.matrix).unwrap()
        )
    };
    run.jobs().map(leg).collect()
}

#[test]
fn the_first_list_varies_slowest_and_exclusion_compares_loosely() {
    assert_eq!(
        legs("{os: [a, B], n: [010, on], exclude: [{os: b, n: '10'}]}"),
        [
            r#"t (a, 10) {"os":"a","n":10}"#,
            r#"t (a, on) {"os":"a","n":"on"}"#,
            r#"t (B, on) {"os":"B","n":"on"}"#
        ]
    );
}

#[test]
fn an_inclusion_extends_what_it_fits_or_else_is_a_new_leg() {
    assert_eq!(
        legs("{os: [a, b], include: [{x: 1}, {os: b, x: 2}, {os: c, y: ''}, {os: c, z: [3, 4]}]}"),
        [
            r#"t (a) {"os":"a","x":1}"#,
            r#"t (b) {"os":"b","x":2}"#,
            r#"t (c) {"os":"c","y":""}"#,
            r#"t (c, 3, 4) {"os":"c","z":[3,4]}"#
        ]
    );
}

#[test]
fn a_long_name_is_cut_and_one_that_uses_the_matrix_has_no_brackets() {
    let long = format!("t: strategy: {{matrix: {{a: [{}]}}}}", "x".repeat(97));
    assert_eq!(
        rows(&on_push(&[&long], &[])),
        [format!("runs t ({}...", "x".repeat(94))]
    );
    let named = "t: name: 'On ${{ matrix.a }}', strategy: {matrix: {a: [1], b: [2]}}";
    assert_eq!(rows(&on_push(&[named], &[])), ["runs On 1"]);
}

#[test]
fn a_matrix_that_a_step_builds_is_unknown_until_it_is_given() {
    let jobs = [
        "plan: outputs: {m: '${{ steps.s.outputs.m }}'}",
        "t: needs: plan, strategy: {matrix: '${{ fromJSON(needs.plan.outputs.m) }}'}",
    ];
    let run = on_push(&jobs, &[]);
    assert_eq!(rows(&run), ["runs plan", "unknown t"]);
    assert_eq!(run.awaited(), [("needs.plan.outputs.m", 1)]);
    let given = |json| on_push(&jobs, &[("needs.plan.outputs.m", json)]);
    assert_eq!(
        rows(&given(r#"{"z": [1, 2], "a": ["x"]}"#)),
        ["runs plan", "runs t (1, x)", "runs t (2, x)"]
    );
    assert_eq!(given(r#"{"z": []}"#).errors[0].message, "`z` has no values");
}

#[test]
fn an_unknown_exclusion_leaves_only_its_own_legs_in_doubt() {
    let job =
        "t: strategy: {matrix: {os: [a, b], n: [1], exclude: [{os: b, n: '${{ vars.SKIP }}'}]}}";
    assert_eq!(
        rows(&on_push(&[job], &[])),
        ["runs t (a, 1)", "unknown t (b, 1)"]
    );
    assert_eq!(
        rows(&on_push(&[job], &[("vars.SKIP", "1")])),
        ["runs t (a, 1)"]
    );
}

#[test]
fn github_allows_256_legs_after_the_exclusions() {
    let sixteen = format!("{:?}", (0..16).collect::<Vec<_>>());
    let matrix = |more: &str| {
        format!("{{a: {sixteen}, b: {sixteen}, c: [1, 2], exclude: [{{c: 2}}]{more}}}")
    };
    assert_eq!(legs(&matrix("")).len(), 256);
    let job = format!("t: strategy: {{matrix: {}}}", matrix(", include: [{a: x}]"));
    assert_eq!(
        on_push(&[&job], &[]).errors[0].message,
        "the matrix has 257 legs, and GitHub allows 256"
    );
}

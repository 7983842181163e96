use fanout_actions::UsualEvent::Push;

use crate::support::{facts, folder_of, workflow};

fn refusal(files: &[(&str, &str)]) -> String {
    let run = folder_of(files).run(&facts(Push, &[]));
    run.errors
        .first()
        .map_or("none".into(), |error| error.message.clone())
}

#[test]
fn each_limit_is_refused_by_name() {
    let condition = |text: String| workflow(&[&format!("a: if: {text:?}")]);
    let lists: String = (0..70).map(|key| format!("k{key}: [1, 2], ")).collect();
    let doubled = (0..30).fold("'ab'".to_owned(), |inner, _| {
        format!("format('{{0}}{{0}}', {inner})")
    });
    for (text, wanted) in [
        (workflow(&["a:"]) + &"#".repeat(1 << 20), "1,048,576 bytes"),
        (
            condition(format!("'{}'", "a".repeat(21_000))),
            "21,000 characters",
        ),
        (condition("!".repeat(50) + "1"), "depth of 50"),
        (condition("(".repeat(10_000)), "depth of 50"),
        (condition("1<".repeat(1_000) + "1"), "depth of 50"),
        (condition("1<".repeat(10_000) + "1"), "1,000 operators"),
        (condition(doubled), "524,288 bytes"),
        (
            workflow(&[&format!("a: strategy: {{matrix: {{{lists}}}}}")]),
            "65,536 combinations",
        ),
    ] {
        let message = refusal(&[("ci.yml", &text)]);
        assert!(message.contains(wanted), "{message} lacks {wanted}");
    }
}

#[test]
fn calls_that_multiply_stop_at_the_limit_on_legs() {
    let values: Vec<_> = (0..256).collect();
    let file = |next: u32| {
        format!(
            "on: [push, workflow_call]\njobs: {{a: {{uses: ./.github/workflows/{next}.yml, strategy: {{matrix: {{n: {values:?}}}}}}}}}"
        )
    };
    let texts: Vec<_> = (0..8)
        .map(|number| (format!("{number}.yml"), file(number + 1)))
        .collect();
    let files: Vec<_> = texts
        .iter()
        .map(|(name, text)| (&**name, &**text))
        .collect();
    assert!(refusal(&files).contains("20,000 legs"));
}

#[test]
fn a_workflow_that_calls_itself_from_many_jobs_ends() {
    let jobs: String = (0..20)
        .map(|id| format!("  j{id}: {{uses: ./.github/workflows/ci.yml}}\n"))
        .collect();
    assert!(
        refusal(&[(
            "ci.yml",
            &format!("on: [push, workflow_call]\njobs:\n{jobs}")
        )])
        .contains("go round")
    );
}

#[test]
fn a_grid_stops_at_the_first_event_that_passes_a_limit() {
    let patterns = Vec::from_iter((0..1000).map(|n| format!("{}{n}/**", "x".repeat(200))));
    let on = format!("{{paths: {patterns:?}}}");
    let text = format!(
        "on: {{pull_request: {on}, push: {on}}}\njobs: {{a: {{runs-on: x, steps: [run: make]}}}}"
    );
    let mut facts = fanout_actions::RunFacts::default();
    let paths = Vec::from_iter((0..3000).map(|n| format!("{}/{n}", "y".repeat(200))));
    facts.give("paths", &paths.join(",")).unwrap();
    let grid = crate::support::folder(&text).grid(&facts);
    assert!(grid.is_cut_short && grid.legs.is_empty());
    assert_eq!(grid.errors.len(), 1, "{:?}", grid.errors);
}

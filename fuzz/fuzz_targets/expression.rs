//! Any text is read as an expression or refused with a sound place. A job that is said to run or to
//! be skipped while its variables are unknown does the same once they are given.
#![no_main]

use fanout_actions::{RunFacts, RunState, UsualEvent};
use fanout_engine::{Repository, Text};
use fanout_fuzz::check_diagnostic;
use fanout_syntax::yaml_quote;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // What follows a `¦` is the value of `vars.A`.
    let (expression, value) = text.split_once('¦').unwrap_or((text, ""));
    let workflow = format!(
        "on: push\njobs:\n  a:\n    runs-on: x\n    steps: [run: make]\n    if: {}\n",
        yaml_quote(expression)
    );
    let repository = Repository::default().with("ci.yml", Text::yours("ci.yml", workflow.as_str()));
    let folder = repository.github_workflows(&["ci.yml"]);
    let mut facts = RunFacts::of(UsualEvent::Push);
    let unknown = folder.run(&facts);
    facts
        .give("vars.A", value)
        .expect("a variable can be any text");
    let given = folder.run(&facts);
    for diagnostic in folder.check().iter().chain(&given.errors) {
        check_diagnostic(&workflow, diagnostic);
    }
    for (before, after) in unknown.jobs().zip(given.jobs()) {
        assert!(
            before.state == RunState::Unknown
                || before.state == after.state
                || !given.errors.is_empty()
        );
    }
});

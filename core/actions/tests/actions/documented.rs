use fanout_actions::{MergeRules, ScenarioFile};
use fanout_syntax::{Code, Diagnostic, Source, SourceId};

use crate::merge::findings;

const PAGE: &str = include_str!("../../../../docs/workflow-checks.md");

/// Each section's code, its example, and the message that it quotes.
fn examples() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    PAGE.split("\n### ").skip(1).map(|section| {
        let (before, rest) = section.split_once("```yaml\n").unwrap();
        let (example, after) = rest.split_once("```").unwrap();
        (
            before.lines().next().unwrap(),
            example,
            after.trim().split("\n\n").next().unwrap(),
        )
    })
}

#[test]
fn the_page_has_every_code_of_a_workflow() {
    for code in Code::OF_WORKFLOWS {
        assert!(
            examples().any(|example| example.0 == code.name()),
            "{}",
            code.name()
        );
    }
}

fn diagnostics(code: &str, example: &str) -> Vec<Diagnostic> {
    let source = Source::new(SourceId::default(), "example", example);
    let old_lines = example.lines().filter(|line| !line.ends_with("# new"));
    let base = old_lines.collect::<Vec<_>>().join("\n");
    match code {
        "invalid-rules" => vec![*MergeRules::read(&source, "main").unwrap_err()],
        "invalid-scenario" => vec![*ScenarioFile::read(&source).unwrap_err()],
        _ => findings(&[("ci.yml", example)], Some(&[("ci.yml", &base)])),
    }
}

#[test]
fn each_example_gives_only_the_message_below_it() {
    let mut wrong = String::new();
    for (code, example, quote) in examples() {
        let say = |found: &Diagnostic| {
            format!(
                "{}\n> {}\\\n> {}",
                found.code.name(),
                found.message,
                found.help
            )
        };
        let said: Vec<_> = diagnostics(code, example).iter().map(say).collect();
        if said != [format!("{code}\n{quote}")] {
            wrong += &format!("### {code} gives\n{}\n\n", said.join("\n"));
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

use fanout_syntax::Code;

use crate::support::folder;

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

#[test]
fn each_example_gives_only_the_message_below_it() {
    for (code, example, quote) in examples() {
        let found = folder(example).check();
        let said: Vec<_> = found
            .iter()
            .map(|found| {
                (
                    found.code.name(),
                    format!("> {}\\\n> {}", found.message, found.help),
                )
            })
            .collect();
        assert_eq!(said, [(code, quote.to_owned())]);
    }
}

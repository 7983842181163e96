use fanout_matrix::{Analysis, Input, MATRIX_ID, ReadingFault, SAMPLE, Selection, Workspace};
use fanout_syntax::{Code, Diagnostic, Source, apply_fixes};

const PAGE: &str = include_str!("../../../docs/checks.md");

struct Example {
    code: &'static str,
    /// After the fence's language: `utf-16`, or `workflow=NAME`.
    option: &'static str,
    text: String,
    quote: &'static str,
}

fn examples() -> impl Iterator<Item = Example> {
    PAGE.split("\n### ").skip(1).map(|section| {
        let [before, block, after] = section.splitn(3, "```").collect::<Vec<_>>()[..] else {
            panic!("no example in {section}")
        };
        let (info, body) = block.split_once('\n').unwrap();
        let (language, option) = info.split_once(' ').unwrap_or((info, ""));
        let text = if language == "diff" {
            added_to_sample(body)
        } else {
            body.into()
        };
        Example {
            code: before.lines().next().unwrap(),
            option,
            text,
            quote: after.trim().split("\n\n").next().unwrap(),
        }
    })
}

fn added_to_sample(diff: &str) -> String {
    let (mut lines, mut at): (Vec<_>, _) = (SAMPLE.lines().collect(), 0);
    for line in diff.lines() {
        match line.split_at(1) {
            ("+", added) => lines.insert(at, added),
            (_, context) => {
                at = lines
                    .iter()
                    .position(|line| *line == context)
                    .unwrap_or_else(|| panic!("no line {context:?}"))
            }
        }
        at += 1;
    }
    lines.join("\n")
}

fn found(example: &Example, text: &str) -> Vec<Diagnostic> {
    let source = Source::new(MATRIX_ID, "matrix.yaml", text);
    let input = match example.option {
        "utf-16" => Input::read_faulty(source, ReadingFault::Utf16),
        _ => Input::read(source),
    };
    let workspace = Workspace::new(Some(input), None);
    let mut all = match example.option.strip_prefix("workflow=") {
        Some(name) => workspace.plan(&Selection::workflow(name)).errors,
        None => Analysis::new(&workspace).diagnostics,
    };
    all.retain(|diagnostic| diagnostic.code.name() == example.code);
    all
}

fn quoted(diagnostic: &Diagnostic) -> String {
    let fix = diagnostic.fix.as_ref().map_or("", |fix| {
        if fix.safe {
            " (Safe fix.)"
        } else {
            " (Fix: a guess.)"
        }
    });
    format!("> {}\\\n> {}{fix}", diagnostic.message, diagnostic.help)
}

#[test]
fn the_page_lists_every_code_under_its_severity() {
    let codes = || {
        Code::ALL
            .iter()
            .filter(|code| !Code::OF_GATES.contains(code))
            .filter(|code| !Code::OF_WORKFLOWS.contains(code) && !Code::OF_CHECKOUTS.contains(code))
    };
    assert_eq!(
        examples().map(|example| example.code).collect::<Vec<_>>(),
        codes().map(|code| code.name()).collect::<Vec<_>>()
    );
    for code in codes() {
        let before = PAGE
            .split(&format!("\n### {}\n", code.name()))
            .next()
            .unwrap();
        assert!(
            before
                .rsplit("\n## ")
                .next()
                .unwrap()
                .to_lowercase()
                .starts_with(code.severity().name()),
            "{}",
            code.name()
        );
    }
}

#[test]
fn each_example_gives_the_message_below_it() {
    let said = |example: &Example| {
        found(example, &example.text)
            .first()
            .map_or("nothing".into(), quoted)
    };
    let wrong: Vec<_> = examples()
        .map(|example| (said(&example), example))
        .filter(|(said, example)| said != example.quote)
        .collect();
    let listed: String = wrong
        .iter()
        .map(|(said, example)| format!("\n### {}\n{said}\n", example.code))
        .collect();
    assert!(wrong.is_empty(), "docs/checks.md should say:\n{listed}");
}

#[test]
fn each_examples_fix_removes_its_diagnostic() {
    let mut fixed = 0;
    for example in examples() {
        if let Some(fix) = found(&example, &example.text)
            .first()
            .and_then(|diagnostic| diagnostic.fix.clone())
        {
            assert_eq!(
                found(&example, &apply_fixes(&example.text, [&fix]).0),
                [],
                "{}",
                example.code
            );
            fixed += 1;
        }
    }
    assert_eq!(
        fixed,
        PAGE.matches("(Safe fix.)").count() + PAGE.matches("(Fix: a guess.)").count()
    );
}

use fanout_actions::UsualEvent::{self, Branch, Fork, PullRequest, Push, Tag};

use crate::support::{facts, folder, workflow};

fn state(event: UsualEvent, condition: &str) -> &'static str {
    let run = folder(&workflow(&[&format!("a: if: {condition:?}")])).run(&facts(event, &[]));
    if run.errors.is_empty() {
        run.workflows[0].jobs[0].state.name()
    } else {
        "error"
    }
}

fn value(expression: &str) -> String {
    let run = folder(&workflow(&[&format!(
        "a: name: {:?}",
        format!("<${{{{ {expression} }}}}>")
    )]))
    .run(&facts(Push, &[]));
    assert_eq!(run.errors, []);
    run.workflows[0].jobs[0].name.clone()
}

#[test]
fn values_are_compared_and_written_as_github_does() {
    for (expression, wanted) in [
        ("'Ab' == 'aB' && '0x10' == 16 && null == 0", "<true>"),
        ("'false' && 'kept' || 'lost'", "<kept>"),
        ("format('{0}{{{1}}}', 3.10, 1e21)", "<3.1{1E+21}>"),
        (
            "join(fromJSON('[{\"n\": 1}, {}, {\"N\": 2}]').*.n, '+')",
            "<1+2>",
        ),
        ("fromJSON('{a: [''x'', 2,]}').a[0]", "<x>"),
        ("case(1 > 2, 'a', 'b' > 'A', 'b', 'c')", "<b>"),
        ("'}}'", "<}}>"),
        ("vars.OS || 'linux'", "<${{ vars.OS || 'linux' }}>"),
    ] {
        assert_eq!(value(expression), wanted, "{expression}");
    }
}

#[test]
fn an_unknown_decides_nothing_that_does_not_depend_on_it() {
    for (event, condition, wanted) in [
        (Push, "vars.A == 'x'", "unknown"),
        (Push, "false && vars.A", "skipped"),
        (Push, "vars.A && false", "skipped"),
        (Push, "vars.A || true", "runs"),
        (Push, "!(vars.A && false)", "runs"),
        (Push, "(vars.A || 'x') == 'x'", "unknown"),
        (Push, "vars.A && fromJSON('')", "unknown"),
        (Push, "contains(toJSON(github.event), 'x')", "unknown"),
        (
            Push,
            "contains(github.event.pull_request.labels.*.name, 'x')",
            "skipped",
        ),
        (
            PullRequest,
            "contains(github.event.pull_request.labels.*.name, 'x')",
            "unknown",
        ),
        (
            PullRequest,
            "github.event.pull_request.head.repo.full_name == github.repository",
            "runs",
        ),
        (
            Fork,
            "github.event.pull_request.head.repo.full_name == github.repository",
            "skipped",
        ),
        (Tag, "startsWith(github.ref, 'refs/tags/')", "runs"),
        (Tag, "startsWith(github.ref, 'refs/tags/v')", "unknown"),
        (Tag, "github.ref == 'refs/heads/main'", "skipped"),
        (Branch, "github.ref == 'refs/heads/main'", "skipped"),
        (Branch, "github.ref == 'refs/heads/next'", "unknown"),
    ] {
        assert_eq!(state(event, condition), wanted, "{condition} on {event:?}");
    }
}

#[test]
fn what_github_cannot_read_is_an_error() {
    for condition in [
        "a = 1",
        "env.A",
        "matrix.os",
        "hashFiles('a')",
        "startWith('a', 'b')",
        "join(1, )",
        "${{ true",
        "${{ }}",
        "\"a\"",
        "fromJSON('[a]')",
    ] {
        assert_eq!(state(Push, condition), "error", "{condition}");
    }
}

#[test]
fn an_error_points_at_its_word() {
    let text = "on: push\njobs:\n  a:\n    runs-on: x\n    steps: [run: make]\n    name: ${{ github.ref }} é ${{ github.ref || env.A }}\n";
    for text in [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
    ] {
        assert_eq!(&text[folder(&text).check()[0].span.range()], "env");
    }
}

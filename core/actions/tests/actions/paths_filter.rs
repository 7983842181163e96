use fanout_actions::UsualEvent::{PullRequest, Push};
use fanout_actions::{ChangedFile, CheckoutFacts, FileChange, RunFacts, WorkflowFolder};

use crate::support::{facts, folder, rows};

/// `step` holds more keys of the step, and `with` more of its inputs.
fn scanning(filters: &str, step: &str, with: &str) -> WorkflowFolder {
    folder(&format!(
        "on: [push, pull_request]
jobs:
  scan:
    runs-on: x
    outputs:
      code: ${{{{ steps.f.outputs.code }}}}
      all: ${{{{ steps.f.outputs.changes }}}} ${{{{ steps.f.outputs.code_count }}}}
    steps: [{{id: f, uses: dorny/paths-filter@v3, with: {{filters: {filters:?}, {with}}}, {step}}}]
  unit:
    needs: scan
    name: ${{{{ needs.scan.outputs.all }}}}
    if: needs.scan.outputs.code == 'true'
    runs-on: x
    steps: [run: make]"
    ))
}

fn state(folder: &WorkflowFolder, facts: &RunFacts) -> &'static str {
    folder.run(facts).jobs().last().unwrap().state.name()
}

#[test]
fn patterns_are_picomatchs() {
    for (pattern, path, wanted) in [
        ("src/**", "src/.a/b.c", "runs"),
        ("./src/*.{c,h}", "src/b.h", "runs"),
        ("src", "src/b.c", "skipped"),
        ("?rc/**", "src/b.c", "runs"),
        ("*.md", "docs/a.md", "skipped"),
        ("**.md", "docs/a.md", "runs"),
        ("docs/**.md", "docs/a/b.md", "skipped"),
        ("!**/*.md", "src/b.c", "runs"),
        ("!(docs)/**", "src/b.c", "unknown"),
        ("src/!(*.md)", "docs/b.c", "skipped"),
        ("v{1..3}", "v2", "unknown"),
    ] {
        let folder = scanning(&format!("code: '{pattern}'"), "", "");
        assert_eq!(
            state(&folder, &facts(PullRequest, &[("paths", path)])),
            wanted,
            "{pattern}"
        );
    }
}

#[test]
fn a_step_gives_its_matches_their_counts_and_their_names() {
    let folder = scanning(
        "shared: &s [lib/**]\ndocs: docs/**\ncode: [*s, src/**]",
        "",
        "",
    );
    let run = folder.run(&facts(PullRequest, &[("paths", "lib/a,src/b,c")]));
    assert_eq!(rows(&run)[1], r#"runs ["shared","code"] 2"#);
    let waiting = folder.run(&facts(PullRequest, &[]));
    assert_eq!(waiting.workflows[0].jobs[1].waits_for[..1], ["paths"]);
}

#[test]
fn the_quantifier_the_kind_of_change_and_the_steps_condition_count() {
    const NO_DOCS: &str = "code: ['src/**', '!**/*.md']";
    let mut changed = facts(PullRequest, &[]);
    let file = ChangedFile {
        path: "src/a.md".into(),
        change: Some(FileChange::Modified),
    };
    changed.checkout = Some(CheckoutFacts {
        files: Some([file].into()),
        ..CheckoutFacts::default()
    });
    for (filters, step, with, wanted) in [
        (NO_DOCS, "", "", "runs"),
        (NO_DOCS, "", "predicate-quantifier: every", "skipped"),
        (
            NO_DOCS,
            "if: github.event_name == 'schedule'",
            "",
            "skipped",
        ),
        (NO_DOCS, "if: env.SCAN", "", "unknown"),
        ("code: [added|deleted: src/**]", "", "", "skipped"),
        ("code: [modified: [lib/**, src/**]]", "", "", "runs"),
        (".github/not-given.yml", "", "", "unknown"),
    ] {
        assert_eq!(
            state(&scanning(filters, step, with), &changed),
            wanted,
            "{filters} {step} {with}"
        );
    }
    assert_eq!(
        state(&scanning(NO_DOCS, "", ""), &changed.under(Push)),
        "unknown"
    );
}

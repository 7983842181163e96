use fanout_actions::UsualEvent::{self, Fork, PullRequest};
use fanout_actions::{CheckoutFacts, FolderRun};

use crate::support::{facts, folder, rows, workflow};

fn topic() -> CheckoutFacts {
    CheckoutFacts {
        repository: Some("acme/widgets".into()),
        head_branch: Some("topic".into()),
        message: Some("Mend it".into()),
        files: Some(["src/a.c".into()].into()),
        ..CheckoutFacts::default()
    }
}

fn run(
    text: &str,
    event: UsualEvent,
    checkout: CheckoutFacts,
    given: &[(&str, &str)],
) -> FolderRun {
    let mut facts = facts(event, given);
    facts.checkout = Some(checkout);
    folder(text).run(&facts)
}

/// Each way in which the workflow starts.
fn starts(on: &str, event: UsualEvent, checkout: CheckoutFacts) -> Vec<String> {
    let run = run(
        &format!("on: {on}\njobs: {{a: {{runs-on: x, steps: [run: make]}}}}"),
        event,
        checkout,
        &[],
    );
    let started = run
        .workflows
        .into_iter()
        .filter(|run| run.starts == Some(true));
    started
        .filter_map(|run| run.side_event.or(run.event))
        .collect()
}

#[test]
fn a_checkout_fills_in_what_was_not_given() {
    let text = workflow(&[
        "own: if: github.repository_owner == 'acme' && github.head_ref == 'topic'",
        "full: if: \"contains(github.event.pull_request.labels.*.name, 'full')\"",
        "bot: if: \"github.actor == 'dependabot[bot]' || endsWith(github.event.pull_request.user.login, '[bot]')\"",
        "ann: if: github.actor == 'ann'",
    ])
    .replace("[push, pull_request]", "{pull_request: {paths: [src/**]}}");
    assert_eq!(
        rows(&run(&text, PullRequest, topic(), &[])),
        ["runs own", "skipped full", "skipped bot", "unknown ann"]
    );
    let given = [
        ("github.repository", "other/widgets"),
        ("github.event.pull_request.labels", "full"),
        ("github.actor", "dependabot[bot]"),
    ];
    assert_eq!(
        rows(&run(&text, PullRequest, topic(), &given)),
        ["skipped own", "runs full", "runs bot", "skipped ann"]
    );
    assert!(!run(&text, PullRequest, topic(), &[("paths", "docs/a.md")]).may_start());
}

#[test]
fn a_pull_request_is_also_a_push_to_its_branch() {
    const BOTH: &str = "[push, pull_request]";
    assert_eq!(
        starts(BOTH, PullRequest, topic()),
        ["on the push to topic", "pull_request"]
    );
    assert_eq!(starts(BOTH, Fork, topic()), ["pull_request"]);
    assert_eq!(
        starts(
            "{push: {branches: [main]}, pull_request: }",
            PullRequest,
            topic()
        ),
        ["pull_request"]
    );
    let copied = CheckoutFacts {
        copies_pull_requests: true,
        ..topic()
    };
    assert_eq!(
        starts("{push: {branches: ['pull-request/[0-9]+']}}", Fork, copied),
        ["on the push to pull-request/1"]
    );
}

#[test]
fn a_marker_stops_all_but_pull_request_target() {
    let skipping = CheckoutFacts {
        message: Some("Mend it [no ci]".into()),
        ..topic()
    };
    assert_eq!(
        starts(
            "[push, pull_request, pull_request_target]",
            PullRequest,
            skipping
        ),
        ["pull_request_target"]
    );
}

use fanout_actions::FilterPattern;
use fanout_actions::UsualEvent::{self, Branch, PullRequest, Push, Release, Schedule, Tag};

use crate::support::{facts, folder};

fn starts(on: &str, event: UsualEvent, given: &[(&str, &str)]) -> Vec<Option<bool>> {
    let run = folder(&format!(
        "on: {on}\njobs: {{a: {{runs-on: x, steps: [run: make]}}}}"
    ))
    .run(&facts(event, given));
    assert_eq!(run.errors, []);
    run.workflows
        .iter()
        .map(|workflow| workflow.starts)
        .collect()
}

#[test]
fn patterns_match_as_github_documents() {
    for (pattern, fits, misses) in [
        ("a/*", "a/b", "a/b/c"),
        ("a/**", "a/b/c", "b/a/c"),
        ("**/a.md", "a.md", "ba.md"),
        ("d/**/*.md", "d/e/f/a.md", "e/a.md"),
        ("**.js", "a/b.js", "a.jsx"),
        ("*.jsx?", "a.js", "a.jsxx"),
        ("v[1-9]+.[0x]", "v12.x", "v.0"),
        ("a\\*é", "a*é", "abé"),
        ("Main", "Main", "main"),
    ] {
        let compiled = FilterPattern::new(pattern).unwrap();
        assert!(
            compiled.matches(fits) && !compiled.matches(misses),
            "{pattern}"
        );
    }
    assert!(
        ["", "!", "[a", "[]", "[z-a]"]
            .iter()
            .all(|pattern| FilterPattern::new(pattern).is_err())
    );
    assert!(
        !FilterPattern::new(&("**a".repeat(200) + "b"))
            .unwrap()
            .matches(&"a".repeat(400))
    );
}

#[test]
fn an_event_must_pass_every_filter() {
    let tag = [("github.ref_name", "1.10")];
    for (on, event, given, wanted) in [
        ("push", Schedule, &[][..], Some(false)),
        ("{push: {branches: [master]}}", Push, &[], Some(true)),
        ("{push: {branches: [master]}}", Branch, &[], Some(false)),
        ("{push: {branches: ['**']}}", Branch, &[], Some(true)),
        ("{push: {branches: ['**']}}", Tag, &[], Some(false)),
        (
            "{push: {branches: ['*', '!m*', '*n']}}",
            Push,
            &[],
            Some(true),
        ),
        ("{push: {branches-ignore: [main]}}", Push, &[], Some(false)),
        ("{push: {tags: ['*.10']}}", Push, &[], Some(false)),
        ("{push: {tags: ['*.10']}}", Tag, &[], None),
        ("{push: {tags: ['*.10']}}", Tag, &tag, Some(true)),
        ("{push: {paths: [src/**]}}", Tag, &[], Some(true)),
        ("{push: {paths: [src/**]}}", Push, &[], None),
        (
            "{push: {paths: [src/**, '!**.md']}}",
            Push,
            &[("paths", "src/a.md")],
            Some(false),
        ),
        (
            "{pull_request: {paths-ignore: [d/**]}}",
            PullRequest,
            &[("paths", "d/a\nb")],
            Some(true),
        ),
        (
            "{pull_request: {types: [labeled]}}",
            PullRequest,
            &[],
            Some(false),
        ),
        (
            "{pull_request: {branches: [next]}}",
            PullRequest,
            &[("github.base_ref", "next")],
            Some(true),
        ),
        (
            "pull_request",
            PullRequest,
            &[("github.event.action", "closed")],
            Some(false),
        ),
        ("{release: {types: [created]}}", Release, &[], Some(true)),
    ] {
        assert_eq!(starts(on, event, given), [wanted], "{on} for {event:?}");
    }
}

#[test]
fn a_pull_request_fires_both_of_its_events() {
    assert_eq!(
        starts("[pull_request, pull_request_target]", PullRequest, &[]),
        [Some(true); 2]
    );
}

#[test]
fn a_marker_or_a_trailer_skips_ci() {
    for (message, wanted) in [
        ("Mend a typo [Skip CI]", Some("[skip ci]")),
        (
            "Mend\n\nOnly docs. [actions skip]\n",
            Some("[actions skip]"),
        ),
        (
            "Mend\r\n\r\n\r\nskip-checks:true\r\n",
            Some("skip-checks: true"),
        ),
        ("Mend\n\nskip-checks: true\n\nis what not to write", None),
        ("Do not skip ci [skip-docs]", None),
    ] {
        assert_eq!(fanout_actions::skip_marker(message), wanted, "{message}");
    }
}

#[test]
fn a_cron_has_five_fields_within_their_ranges() {
    let is_sound = |cron: &str| {
        let text = format!(
            "on: {{schedule: [{{cron: '{cron}'}}]}}\ncache-mode: read\njobs: {{a: {{runs-on: x, steps: [run: make], cache-mode: none}}}}"
        );
        folder(&text).check().is_empty()
    };
    for cron in [
        "0 3 * * 1-5",
        "*/15 0,12 1 JAN-MAR sun",
        "20/15 * * * *",
        "00 07 * * 0",
    ] {
        assert!(is_sound(cron), "{cron}");
    }
    for cron in [
        "0 3 * *",
        "0 0 3 * * *",
        "@daily",
        "60 3 * * *",
        "0 24 * * *",
        "0 3 * * 8",
        "a b c d e",
    ] {
        assert!(!is_sound(cron), "{cron}");
    }
}

#[test]
fn the_merge_queue_also_pushes() {
    assert_eq!(starts("push", UsualEvent::MergeQueue, &[]), [Some(true)]);
    assert_eq!(
        starts("[push, merge_group]", UsualEvent::MergeQueue, &[]),
        [Some(true); 2]
    );
    assert_eq!(
        starts("{push: {branches: [main]}}", UsualEvent::MergeQueue, &[]),
        [Some(false)]
    );
}

#[test]
fn a_path_filter_sees_only_three_thousand_files() {
    for (others, wanted) in [(2_999, true), (3_000, false)] {
        let paths = "a,".repeat(others) + "src/a";
        assert_eq!(
            starts("{push: {paths: [src/**]}}", Push, &[("paths", &paths)]),
            [Some(wanted)]
        );
    }
}

#[test]
fn a_workflow_run_follows_names_and_patterns_three_deep() {
    let follower = |name: &str, leader: &str, condition: &str| {
        format!(
            "name: {name}\non: {{workflow_run: {{workflows: ['{leader}']}}}}\njobs: {{{name}: {{runs-on: x, steps: [run: make], if: {condition}}}}}"
        )
    };
    let folder = crate::support::all_of(&[
        (
            "ci.yml",
            "name: CI\non: pull_request\njobs: {a: {runs-on: x, steps: [run: make]}}",
        ),
        (
            "1.yml",
            &follower(
                "one",
                "C*",
                "github.event.workflow_run.event == 'pull_request'",
            ),
        ),
        (
            "2.yml",
            &follower(
                "two",
                "one",
                "github.event.workflow_run.conclusion == 'success'",
            ),
        ),
        (
            "3.yml",
            &follower("three", "two", "github.ref_name == 'main'"),
        ),
        ("4.yml", &follower("four", "three", "true")),
        (
            "5.yml",
            &follower(
                "red",
                "CI",
                "github.event.workflow_run.conclusion == 'failure'",
            ),
        ),
    ]);
    let run = folder.run(&facts(PullRequest, &[]));
    assert_eq!(
        crate::support::rows(&run),
        [
            "runs a",
            "runs one",
            "runs two",
            "runs three",
            "skipped four",
            "skipped red"
        ]
    );
    assert_eq!(run.workflows[1].side_event.as_deref(), Some("after CI"));
    assert!(!folder.run(&facts(Push, &[])).may_start());
}

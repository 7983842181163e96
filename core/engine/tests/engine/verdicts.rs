//! Green is earned: a change is accepted only when all that it touches was read.

use fanout_engine::{Change, KnownPath, Repository, Review, Text};
use fanout_gates::{SAMPLE_LANES, SAMPLE_PROJECTS};
use fanout_matrix::{ReadingFault, SAMPLE};
use fanout_syntax::{Verdict, limits};
use proptest::prelude::*;

const CALLER: &str = ".github/workflows/ci.yml";
const CALLEE: &str = ".github/workflows/tests.yml";
const FILES: [(&str, &str); 5] = [
    (KnownPath::MATRIX, SAMPLE),
    (KnownPath::PROJECT_MAP, SAMPLE_PROJECTS),
    (KnownPath::LANES, SAMPLE_LANES),
    (
        CALLER,
        "on: pull_request\njobs:\n  test:\n    uses: ./.github/workflows/tests.yml\n",
    ),
    (
        CALLEE,
        "on: workflow_call\njobs:\n  unit:\n    runs-on: linux\n    steps: [run: make]\n",
    ),
];

/// A change that adds an empty line to each of these files. With `lists_files`, the tracked paths are known.
fn accepted_change(edited: &[&str], lists_files: bool) -> (Repository, Change) {
    let mut base = Repository::default();
    let mut paths = FILES.map(|(path, _)| path.to_owned());
    paths.sort();
    base.facts_mut().tracked = lists_files.then(|| paths.into());
    (FILES.iter()).for_each(|(path, text)| base.set(path, Text::yours(path, *text)));
    let mut head = base.clone();
    for (path, text) in FILES.iter().filter(|file| edited.contains(&file.0)) {
        head.set(path, Text::yours(path, format!("{text}\n")));
    }
    let mut change = Change::since(base);
    change.paths = Some(Text::yours("paths", edited.join("\n")));
    change.message = Some("Edit".into());
    (head, change)
}

#[derive(Clone, Copy, Debug)]
enum Damage {
    Garbled,
    Emptied,
    Deleted,
    NotGiven,
    Unreadable,
    TooLarge,
    NotUtf8,
}

fn damage(head: &mut Repository, path: &str, damage: Damage) {
    let text = head.text(path).unwrap().clone();
    let faulty = |fault, text| {
        Some(Text {
            fault: Some(fault),
            ..text
        })
    };
    let replacement = match damage {
        Damage::Garbled => Some(Text::yours(path, format!("{}\n{{: [", text.content))),
        Damage::Emptied => Some(Text::yours(path, "")),
        Damage::TooLarge => faulty(ReadingFault::TooLarge, Text::yours(path, "")),
        Damage::NotUtf8 => faulty(ReadingFault::NotUtf8, text),
        Damage::Deleted | Damage::NotGiven | Damage::Unreadable => None,
    };
    *head = head.clone().with(path, replacement);
    let facts = head.facts_mut();
    match damage {
        Damage::Deleted => {
            let others = |all: &[String]| all.iter().filter(|one| *one != path).cloned().collect();
            facts.tracked = facts.tracked.as_deref().map(others);
        }
        Damage::Unreadable => _ = facts.unread.insert(path.into(), "it timed out".into()),
        _ => {}
    }
}

fn assert_not_green(review: &Review) {
    assert_ne!(review.verdict, Verdict::Accepted, "{}", review.summary);
    assert!(
        !review.summary.contains("It may merge"),
        "{}",
        review.summary
    );
    assert!(
        !(review.blockers.is_empty() && review.diagnostics.is_empty()),
        "no reason is given"
    );
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn no_change_is_accepted_once_an_input_that_it_touches_is_damaged(
        edited in prop::sample::subsequence(FILES.map(|file| file.0).to_vec(), 1..=FILES.len()),
        chosen: prop::sample::Index,
        how in prop::sample::select(vec![
            Damage::Garbled, Damage::Emptied, Damage::Deleted, Damage::NotGiven,
            Damage::Unreadable, Damage::TooLarge, Damage::NotUtf8,
        ]),
        lists_files: bool,
    ) {
        let (mut head, change) = accepted_change(&edited, lists_files);
        prop_assert_eq!(Review::of(&head, &change).verdict, Verdict::Accepted);
        let path = *chosen.get(&edited);
        // To delete a workflow that nothing calls is a sound change.
        let is_gone = matches!(how, Damage::Deleted) || matches!(how, Damage::NotGiven) && !lists_files;
        prop_assume!(!(path == CALLER && is_gone));
        damage(&mut head, path, how);
        assert_not_green(&Review::of(&head, &change));
    }
}

#[test]
fn changed_paths_that_cannot_be_read_are_never_green() {
    let many: String = (0..=limits::CHANGED_PATHS)
        .map(|at| format!("docs/{at}\n"))
        .collect();
    for listing in [many, "/outside/the/repository".into()] {
        let (head, mut change) = accepted_change(&[CALLEE], true);
        change.paths = Some(Text::yours("paths", listing));
        assert_not_green(&Review::of(&head, &change));
    }
}

#[test]
fn a_workflow_that_ci_asks_for_by_name_must_stay() {
    let (head, change) = accepted_change(&[KnownPath::MATRIX], true);
    let renamed = SAMPLE.replace("\n  nightly:", "\n  nightlies:");
    let review = Review::of(
        &head.with(KnownPath::MATRIX, Text::yours("m", renamed)),
        &change,
    );
    assert_eq!(review.verdict, Verdict::Rejected);
    assert!(review.blockers[0].contains("removes `nightly`"));
}

/// The head alone, with these keys in the one job of a file.
fn judged_whole(path: &str, event: &str, keys: &str) -> Review {
    let text = format!("on: {event}\njobs: {{a: {{runs-on: linux, {keys}}}}}");
    let head = accepted_change(&[], true).0;
    Review::of(
        &head.with(path, Text::yours(path, text)),
        &Change::default(),
    )
}

#[test]
fn a_workflow_that_ci_names_and_the_matrix_lacks_needs_no_base_to_show() {
    for (names, lacked) in [
        ("nightly pull_request", false),
        ("nightly wheels", true),
        ("${{ vars.A == 'b' && 'pull_request' || 'of_fork' }}", false),
    ] {
        let step =
            format!("uses: ./.github/actions/workflow-build, with: {{workflows: \"{names}\"}}");
        let review = judged_whole(CALLER, "push", &format!("steps: [{{{step}}}]"));
        assert_eq!(review.verdict == Verdict::Rejected, lacked, "{names}");
        assert_eq!(review.blockers.concat().contains("lacks `wheels`"), lacked);
    }
}

#[test]
fn a_workflow_that_leaves_with_the_step_that_named_it_is_not_rejected() {
    let asking = |name: &str| {
        let step = format!("uses: ./.github/actions/workflow-build, with: {{workflows: {name}}}");
        let text = format!("on: push\njobs: {{a: {{runs-on: linux, steps: [{{{step}}}]}}}}");
        Text::yours(CALLER, text)
    };
    let (head, mut change) = accepted_change(&[KnownPath::MATRIX, CALLER], true);
    change.base = Some(head.clone().with(CALLER, asking("nightly")));
    let renamed = SAMPLE.replace("\n  nightly:", "\n  daily:");
    let head = head.with(KnownPath::MATRIX, Text::yours("m", renamed));
    for (name, verdict) in [("daily", Verdict::Unknown), ("nightly", Verdict::Rejected)] {
        let review = Review::of(&head.clone().with(CALLER, asking(name)), &change);
        assert_eq!(review.verdict, verdict, "{name}");
    }
}

#[test]
fn a_change_that_brings_an_unknown_key_to_a_workflow_is_unknown() {
    for keys in [
        "steps: [run: make], fetch-depth: 0",
        "steps: [{uses: a/b@v1, fetch-depth: 0}]",
        "steps: [{uses: a/b@v1}, {fetch-depth: 0}]",
    ] {
        let text = format!("on: push\njobs: {{a: {{runs-on: linux, {keys}}}}}");
        let (head, mut change) = accepted_change(&[CALLER], true);
        let head = head.with(CALLER, Text::yours(CALLER, text));
        assert_eq!(Review::of(&head, &change).verdict, Verdict::Unknown);
        change.base = Some(head.clone());
        let review = Review::of(&head, &change);
        assert_eq!(review.verdict, Verdict::Accepted);
        assert!(review.summary.contains("`fetch-depth`"), "{keys}");
    }
}

#[test]
fn an_absent_action_and_a_call_that_rests_on_the_default_token_are_named() {
    const TOKEN: &str = "the token's default permissions";
    const ACTION: &str = "the action `./.github/actions/x`";
    for (keys, wanted) in [
        ("steps: [run: make], permissions: {contents: read}", None),
        (
            "steps: [run: make], permissions: {id-token: write}",
            Some(TOKEN),
        ),
        ("steps: [run: make], permissions: write-all", Some(TOKEN)),
        ("steps: [uses: ./.github/actions/x]", Some(ACTION)),
    ] {
        let review = judged_whole(CALLEE, "workflow_call", keys);
        let named = [TOKEN, ACTION]
            .into_iter()
            .find(|one| review.summary.contains(one));
        assert_eq!(
            (review.verdict, named),
            (Verdict::Accepted, wanted),
            "{keys}"
        );
    }
}

#[test]
fn what_the_repositorys_own_ci_reads_from_the_matrix_must_stay() {
    let wheels = "on: push\njobs:\n  plan:\n    runs-on: linux\n    steps:\n      - uses: ./.github/actions/workflow-build\n        with:\n          workflows: wheels\n";
    for (reader, text, matrix, lost) in [
        (
            CALLER,
            wheels,
            SAMPLE.replace("\n  nightly:", "\n  wheels: []\n  nightly:"),
            "removes `wheels`",
        ),
        (
            KnownPath::SASS_PARSER,
            "",
            format!("sass: {{pull_request: []}}\n{SAMPLE}"),
            "removes `sass`",
        ),
    ] {
        let (head, mut change) = accepted_change(&[KnownPath::MATRIX], false);
        let base = head
            .clone()
            .with(KnownPath::MATRIX, Text::yours("m", matrix));
        change.base = Some(base.clone());
        assert_eq!(Review::of(&head, &change).verdict, Verdict::Accepted);
        change.base = Some(base.with(reader, Text::yours(reader, text)));
        let review = Review::of(&head.with(reader, Text::yours(reader, text)), &change);
        assert_eq!(review.verdict, Verdict::Rejected);
        assert!(review.blockers[0].contains(lost), "{:?}", review.blockers);
    }
}

#[test]
fn errors_lead_the_review_and_githubs_own_jobs_end_it() {
    let (head, change) = accepted_change(&[KnownPath::MATRIX], true);
    let with_entry_in = |workflow: &str| {
        let key = format!("\n  {workflow}:\n");
        let text = SAMPLE.replace(&key, &format!("{key}    - {{jobs: [tset]}}\n"));
        Review::of(
            &head.clone().with(KnownPath::MATRIX, Text::yours("m", text)),
            &change,
        )
    };
    let ids = Vec::from_iter(with_entry_in("nightly").sections.iter().map(|one| one.id));
    assert_eq!(ids, ["findings", "pull-request", "workflows", "runs"]);
    let stopped = with_entry_in("pull_request");
    assert!(
        stopped
            .summary
            .starts_with("CI would reject the matrix. Not judged")
    );
    assert_eq!(stopped.blockers, [""; 0]);
}

#[test]
fn the_same_jobs_are_not_promised_of_an_edited_expander() {
    let (head, mut change) = accepted_change(&[KnownPath::MATRIX], true);
    let summary = |change: &Change| {
        Review::of(&head, change)
            .section("workflows")
            .unwrap()
            .summary
            .clone()
    };
    assert!(summary(&change).ends_with("has the same jobs."));
    change.paths = Some(Text::yours("paths", KnownPath::EXPANDER));
    assert!(summary(&change).ends_with("the edited one may give other jobs."));
}

#[test]
fn an_unknown_key_makes_its_own_change_unknown_and_is_named_ever_after() {
    let (head, mut change) = accepted_change(&[KnownPath::MATRIX], true);
    let novel = Text::yours("m", format!("{SAMPLE}\nnovelty: 1\n"));
    let head = head.with(KnownPath::MATRIX, novel);
    assert_eq!(Review::of(&head, &change).verdict, Verdict::Unknown);
    change.base = Some(head.clone());
    let later = Review::of(&head, &change);
    assert_eq!(later.verdict, Verdict::Accepted);
    assert!(
        later.summary.contains("the key `novelty`"),
        "{}",
        later.summary
    );
}

#[test]
fn a_commit_that_skips_ci_cannot_merge() {
    let (head, mut change) = accepted_change(&[CALLEE], true);
    change.message = Some("Tidy [skip ci]".into());
    let review = Review::of(&head, &change);
    assert!(review.summary.contains("blocked") && review.blockers[0].contains("[skip ci]"));
    assert!(review.report().projects.is_empty());
}

#[test]
fn with_nothing_read_there_is_no_verdict() {
    let review = Review::of(&Repository::default(), &Change::default());
    assert_eq!(review.verdict, Verdict::Unknown);
}

#[test]
fn an_unread_workflow_may_be_touched_while_the_changed_paths_are_unknown() {
    let (mut head, mut change) = accepted_change(&[KnownPath::LANES], true);
    damage(&mut head, CALLER, Damage::NotGiven);
    damage(change.base.as_mut().unwrap(), CALLER, Damage::NotGiven);
    assert_eq!(Review::of(&head, &change).verdict, Verdict::Accepted);
    change.paths = None;
    assert_not_green(&Review::of(&head, &change));
}

#[test]
fn an_edit_of_a_called_workflow_may_break_one_that_was_not_read() {
    let (mut head, mut change) = accepted_change(&[CALLEE], true);
    damage(&mut head, CALLER, Damage::Unreadable);
    damage(change.base.as_mut().unwrap(), CALLER, Damage::Unreadable);
    assert_not_green(&Review::of(&head, &change));
}

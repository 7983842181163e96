//! What is kept from one keystroke or workflow to the next never changes a result.

use std::rc::Rc;

use fanout_matrix::{
    Analysis, Input, MATRIX_ID, Plan, SAMPLE, Selection, Workspace, workflow_json,
};
use fanout_syntax::Source;
use proptest::prelude::*;

const WORKFLOW: &str = "pull_request";
const TYPED: &[&str] = &[
    "",
    "1",
    "2",
    "x",
    " ",
    ",",
    "'",
    "{",
    "}",
    "[",
    "]",
    ":",
    "#",
    "\n",
    "\t",
    "é",
    "&a ",
    "*a",
    "!!set ",
    "<<: {std: 17}, ",
    "std: 20, ",
    "cpu: [amd64, arm64], ",
    "}\n    - {",
    "\n---\n",
];

fn source(text: &str) -> Source {
    Source::new(MATRIX_ID, "matrix.yaml", text)
}

fn whole(text: &str) -> Plan {
    Workspace::new(Some(Input::read(source(text))), None).plan(&Selection::workflow(WORKFLOW))
}

fn file(plan: &Plan) -> &Rc<Input> {
    plan.workspace.file.as_ref().unwrap()
}

fn after(earlier: &Plan, text: &str) -> Plan {
    Workspace::new(Some(file(earlier).reread(source(text))), None).plan_after(WORKFLOW, earlier)
}

/// The tree with its spans, the errors, the jobs and what was dropped.
fn everything(plan: &Plan) -> String {
    let losses: Vec<_> = (plan.losses.iter())
        .map(|loss| (loss.combination, loss.cause, &loss.jobs))
        .collect();
    let jobs: Vec<_> = (plan.jobs())
        .map(|job| (job.id(), job.name(), job.occurrences(), job.entry.span()))
        .collect();
    let (root, json) = (&plan.matrix().root, workflow_json(plan).ok());
    let repeated = &file(plan).repeated_keys;
    format!(
        "{root:?}\n{repeated:?}\n{:?}\n{jobs:?}\n{losses:?}\n{json:?}",
        plan.errors
    )
}

fn is_reread(before: &str, text: &str) -> bool {
    let earlier = whole(before);
    let plan = after(&earlier, text);
    assert!(everything(&plan) == everything(&whole(text)));
    file(&plan).edited_since(file(&earlier)).is_some()
}

#[test]
fn only_an_edit_between_brackets_is_read_alone() {
    let edited = |old, new| SAMPLE.replacen(old, new, 1);
    assert!(is_reread(
        SAMPLE,
        &edited("{jobs: [build]", "{jobs: [test]")
    ));
    assert!(is_reread(SAMPLE, &edited("all_stds: [17", "all_stds: [14")));
    assert!(!is_reread(SAMPLE, &edited("workflows:", "workflows: ")));
    assert!(!is_reread(
        SAMPLE,
        &edited("{jobs: [build]", "{jobs: &a [build]")
    ));
    let anchored = edited("workflows:", "workflows: &a");
    assert!(!is_reread(
        &anchored,
        &anchored.replacen("[build]", "[test]", 1)
    ));
}

#[test]
fn an_edited_rule_or_definition_reaches_every_entry() {
    let with_rule =
        |rule| SAMPLE.replacen("  exclude:\n", &format!("  exclude:\n    - {rule}\n"), 1);
    let (few, many) = (with_rule("{cpu: arm64}"), with_rule("{cpu: amd64}"));
    assert!(is_reread(&few, &many));
    assert!(whole(&many).job_count() < whole(&few).job_count());
    assert!(is_reread(
        SAMPLE,
        &SAMPLE.replacen("default: amd64", "default: arm64", 1)
    ));
}

proptest! {
    #[test]
    fn typing_gives_what_a_whole_reading_gives(
        brace in any::<prop::sample::Index>(),
        keys in prop::collection::vec((0..40_usize, 0..3_usize, prop::sample::select(TYPED)), 1..4),
    ) {
        let braces: Vec<_> = SAMPLE.match_indices("- {").chain(SAMPLE.match_indices(": {").step_by(4)).chain(SAMPLE.match_indices(": [").step_by(4)).chain(SAMPLE.match_indices("s: [17")).collect();
        let (mut text, mut earlier) = (SAMPLE.to_owned(), whole(SAMPLE));
        for (offset, deleted, typed) in keys {
            let at = brace.get(&braces).0 + 2 + offset;
            if text.get(at..at + deleted).is_none() {
                continue;
            }
            text.replace_range(at..at + deleted, typed);
            let plan = after(&earlier, &text);
            prop_assert!(everything(&plan) == everything(&whole(&text)), "{typed:?} at {at}");
            if plan.workspace.errors().is_empty() {
                earlier = plan;
            }
        }
    }
}

#[test]
fn an_entry_that_workflows_share_gives_each_its_own_jobs() {
    let shared = "    - {jobs: [test], project: [cub, thrust], std: all, cxx: [gcc, msvc]}\n";
    let other = "    - {jobs: [build], project: thrust, cxx: clang}\n";
    let workflows = format!("\nworkflows:\n  first:\n{shared}  second:\n{other}{shared}{shared}");
    let text = SAMPLE.replacen("\nworkflows:\n", &workflows, 1);
    let workspace = Workspace::read(Some(("matrix.yaml", &text)), None);
    let analysis = Analysis::new(&workspace);
    assert!(analysis.plan("second").unwrap().is_accepted());
    for (name, plan) in &analysis.plans {
        let alone = workspace.plan(&Selection::workflow(name));
        assert_eq!(everything(plan), everything(&alone), "{name}");
        for entry in plan.entries.indices() {
            assert_eq!(plan.job_count_of(entry), plan.jobs_of(entry).len());
        }
    }
}

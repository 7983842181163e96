use fanout_actions::{EditedFilter, EventChange, LateLeg, RunFacts, UsualEvent, WorkflowFolder};

use crate::support::{all_of, folder, workflow};

const ON_MAIN: &str =
    "on: {push: {branches: [main], tags: [v*]}, pull_request: , schedule: [{cron: '0 0 * * *'}]}";

fn late(on: &str, jobs: &[&str]) -> Vec<(String, LateLeg)> {
    let grid =
        folder(&workflow(jobs).replace("on: [push, pull_request]", on)).grid(&RunFacts::default());
    assert_eq!(grid.errors, []);
    grid.legs
        .into_iter()
        .filter_map(|leg| Some((leg.job.name.clone(), leg.late?)))
        .collect()
}

#[test]
fn a_leg_is_late_by_the_first_event_that_runs_it() {
    let jobs = [
        "build: strategy: {matrix: {cpu: [x64, arm], exclude: [{cpu: \"${{ github.event_name == 'pull_request' && 'arm' }}\"}]}}",
        "nightly: if: \"github.event_name == 'schedule'\"",
        "publish: if: \"github.ref_type == 'tag'\"",
        "pages: environment: web, if: \"github.event_name == 'push'\"",
        "labelled: if: \"github.event_name == 'push' || contains(github.event.pull_request.labels.*.name, 'full')\"",
    ];
    let wanted = [
        ("build (arm)", LateLeg::Push),
        ("nightly", LateLeg::Schedule),
        ("publish", LateLeg::Release),
        ("pages", LateLeg::Release),
    ];
    assert_eq!(
        late(ON_MAIN, &jobs),
        wanted.map(|(name, late)| (name.to_owned(), late))
    );
}

#[test]
fn a_job_that_publishes_after_the_merge_is_meant_for_releases() {
    const WRITES: &str = "on: {push: {branches: [main]}}\npermissions: {pages: write}";
    for (job, wanted) in [
        ("deploy-docs:", LateLeg::Release),
        ("docs: name: Build and publish", LateLeg::Release),
        ("deploy: permissions: write-all", LateLeg::Release),
        (
            "build-release: permissions: {contents: read}",
            LateLeg::Push,
        ),
        ("a: name: Lint and publish", LateLeg::Release),
        ("a: name: Push the README", LateLeg::Release),
        ("warm-cache:", LateLeg::Housekeeping),
        ("a: permissions: {security-events: write}", LateLeg::Push),
        (
            "a: runs-on: x, steps: [{uses: actions/labeler@v5}]",
            LateLeg::Housekeeping,
        ),
        ("a: steps: [{run: make}]", LateLeg::Push),
        ("bundle:", LateLeg::Push),
        ("test-deployment:", LateLeg::Push),
    ] {
        assert_eq!(late(WRITES, &[job])[0].1, wanted, "{job}");
    }
    let audit = format!("name: Audit\n{WRITES}");
    assert_eq!(late(&audit, &["check:"])[0].1, LateLeg::Housekeeping);
    assert_eq!(late(&audit, &["test:"])[0].1, LateLeg::Push);
    let in_part = "publish: environment: web, strategy: {matrix: {n: \"${{ fromJSON(github.event_name == 'pull_request' && '[1]' || '[1, 2]') }}\"}}";
    assert_eq!(
        late(ON_MAIN, &[in_part]),
        [("publish (2)".to_owned(), LateLeg::Push)]
    );
}

#[test]
fn a_leg_that_anything_may_run_before_the_merge_is_not_late() {
    for on in [
        "on: push",
        "on: {push: {branches: [main, 'pull-request/[0-9]+']}}",
        "on: {push: {branches: [main]}, merge_group: }",
        "on: {push: {branches: [main]}, pull_request: {types: [labeled]}}",
        "on: {push: {branches: [main]}, pull_request: {paths: [a]}}",
    ] {
        assert_eq!(late(on, &["a:"]), [], "{on}");
    }
    let chosen = "a: strategy: {matrix: {n: \"${{ fromJSON(github.event_name == 'pull_request' && vars.N || '[1, 2]') }}\"}}";
    assert_eq!(late(ON_MAIN, &[chosen]), []);
    assert_eq!(
        late(
            "on: {push: {branches: [main, 'release/*']}, pull_request: {types: [closed]}}",
            &["a:"]
        )
        .len(),
        1
    );
}

#[test]
fn a_name_is_possible_if_some_values_give_it() {
    let jobs = [
        "a: if: vars.A, strategy: {matrix: {n: [1]}}",
        "b: strategy: {matrix: '${{ fromJSON(vars.M) }}'}",
        "c: name: 'Build ${{ vars.OS }} wheel'",
    ];
    let names = folder(&workflow(&jobs)).possible_names(None);
    assert!(
        ["a (1)", "b (x, y)", "Build linux wheel"]
            .iter()
            .all(|name| names.has(0, name))
    );
    assert!(
        ["a (2)", "bb", "Build linux", "c"]
            .iter()
            .all(|name| !names.has(0, name))
    );
}

#[test]
fn a_change_lists_the_legs_of_each_event_that_differ() {
    let old = folder(&workflow(&["a: strategy: {matrix: {n: [1, 2]}}", "b:"]));
    let new = folder(&workflow(&[
        "b: if: \"github.event_name == 'push' || vars.B\"",
        "a: strategy: {matrix: {n: [2, 3]}}",
    ]));
    let changes = changes_between(&old, &new);
    let of = |event| {
        let legs = changes
            .iter()
            .filter(|change| change.event == event)
            .flat_map(|change| &change.legs);
        legs.map(|leg| {
            format!(
                "{}: {} to {}",
                leg.job.name,
                leg.before.name(),
                leg.after.name()
            )
        })
        .collect::<Vec<_>>()
    };
    assert_eq!(
        of(UsualEvent::Push),
        ["a (3): skipped to runs", "a (1): runs to skipped"]
    );
    assert_eq!(of(UsualEvent::PullRequest)[0], "b: runs to unknown");
    assert_eq!(of(UsualEvent::Schedule), [""; 0]);
    assert!(changes_between(&old, &old).is_empty());
}

fn changes_between(old: &WorkflowFolder, new: &WorkflowFolder) -> Vec<EventChange> {
    let [before, after] = [old, new].map(|folder| folder.grid(&RunFacts::default()));
    EventChange::between((old, &before), (new, &after))
}

#[test]
fn a_leg_with_another_runner_is_changed() {
    for job in [
        "a: runs-on: RUNNER",
        "a: name: '${{ matrix.n }}', runs-on: '${{ matrix.os }}', strategy: {matrix: {n: [1], os: [RUNNER]}}",
    ] {
        let [old, new] =
            ["x", "y"].map(|runner| folder(&workflow(&[&job.replace("RUNNER", runner)])));
        let legs = changes_between(&old, &new).remove(0).legs;
        let seen: Vec<_> = legs
            .iter()
            .map(|leg| (leg.sign(), leg.old_runner.as_deref(), leg.job.runner()))
            .collect();
        assert_eq!(seen, [('~', Some("x"), "y".to_owned())], "{job}");
    }
}

#[test]
fn a_twin_of_a_job_that_a_pull_request_runs_is_not_late() {
    let files = |job: &str| {
        let early = "on: pull_request\njobs: {a: {runs-on: x, steps: [{run: make}]}, b: {uses: ./.github/workflows/c.yml}}";
        let late = format!("on: {{push: {{branches: [main]}}}}\njobs: {{again: {{{job}}}}}");
        let called = "on: workflow_call\njobs: {c: {runs-on: x, steps: [run: make]}}";
        all_of(&[("pr.yml", early), ("main.yml", &late), ("c.yml", called)])
    };
    for (job, wanted) in [
        ("runs-on: y, steps: [{name: Build, run: make}]", None),
        ("uses: ./.github/workflows/c.yml", None),
        ("runs-on: x, steps: [{run: make all}]", Some(LateLeg::Push)),
    ] {
        let grid = files(job).grid(&RunFacts::default());
        assert_eq!(grid.legs.iter().find_map(|leg| leg.late), wanted, "{job}");
    }
}

#[test]
fn an_edited_filter_is_tried_on_the_tracked_files() {
    let side = |paths: &str| {
        let filter = format!(
            "steps: [{{id: f, uses: dorny/paths-filter@v3, with: {{filters: 'code: [{paths}]'}}}}]"
        );
        let scan = format!(
            "scan: runs-on: x, outputs: {{code: '${{{{ steps.f.outputs.code }}}}'}}, {filter}"
        );
        let jobs = workflow(&[
            &scan,
            "unit: needs: scan, if: needs.scan.outputs.code == 'true'",
        ]);
        folder(&jobs.replace(
            "[push, pull_request]",
            &format!("{{pull_request: , push: {{paths: [{paths}]}}}}"),
        ))
    };
    let tracked = ["docs/a.md", "lib/a.c", "src/a.c"];
    let edits = side("lib/**, docs/**").filter_edits(
        &side("src/**, docs/**"),
        &RunFacts::default(),
        &tracked,
    );
    assert_eq!(edits.len(), 2);
    assert!(
        edits
            .iter()
            .all(|edit| edit.lost == ["src/a.c"] && edit.gained == ["lib/a.c"])
    );
    assert_eq!(
        edits[1].filter,
        EditedFilter::Step {
            name: "code".into(),
            jobs: vec!["unit".into()]
        }
    );
}

#[test]
fn events_that_show_a_leg_alike_share_its_row() {
    let grid = folder(&workflow(&["a:"])).grid(&RunFacts::default());
    let leg = &grid.legs[0];
    assert!(leg.rows.iter().flatten().count() > 5);
    assert!(
        leg.rows
            .iter()
            .flatten()
            .all(|row| std::rc::Rc::ptr_eq(row, &leg.job))
    );
}

#[test]
fn an_open_name_is_found_after_github_has_cut_it() {
    let long = "é".repeat(120);
    let job = format!("a: name: '{long} ${{{{ vars.OS }}}}'");
    let names = folder(&workflow(&[&job, "b: name: '${{ vars.OS }} wheel'"])).possible_names(None);
    assert!(names.has(0, &format!("{}...", "é".repeat(97))) && names.has(0, "mac wheel"));
    assert!(!names.has(0, &long) && !names.has(0, "mac"));
}

use std::rc::Rc;

use fanout_actions::{
    MergeRules, Outcome, RepositoryView, RunFacts, ScenarioFile, UsualEvent, WorkflowFile,
    WorkflowFolder,
};
use fanout_syntax::{Diagnostic, Source, SourceId, apply_fixes};

use crate::support::workflow;

type Files<'a> = &'a [(&'a str, &'a str)];

const SOUND: &str =
    "if: always(), steps: [{run: exit 1, if: \"contains(needs.*.result, 'failure')\"}]";
const ALLS_GREEN: &str =
    "runs-on: x, if: always(), steps: [{uses: re-actors/alls-green@release/v1, with: ";

fn folder(files: Files) -> WorkflowFolder {
    let read = |(id, (name, text)): (u32, &(&str, &str))| {
        Rc::new(WorkflowFile::read(
            name,
            Source::new(SourceId(id), *name, *text),
        ))
    };
    WorkflowFolder::new((0..).zip(files).map(read).collect(), Vec::new())
}

fn read_rules(json: &str) -> Option<MergeRules> {
    MergeRules::read(&Source::new(SourceId(99), "rules", json), "main").unwrap()
}

/// A first line `# required: A; B` gives the rules, and `queue` among them a merge queue.
fn rules_of(text: &str) -> Option<MergeRules> {
    let names = text.lines().next()?.strip_prefix("# required: ")?;
    let rule = |name| match name {
        "queue" => r#"{"type": "merge_queue"}"#.into(),
        _ => format!(
            r#"{{"type": "required_status_checks", "parameters": {{"required_status_checks": [{{"context": "{name}"}}]}}}}"#
        ),
    };
    read_rules(&format!(
        "[{}]",
        Vec::from_iter(names.split("; ").map(rule)).join(",")
    ))
}

pub fn findings(files: Files, base: Option<Files>) -> Vec<Diagnostic> {
    let (rules, base) = (rules_of(files[0].1), base.map(folder));
    let mut facts = RunFacts::default();
    facts.branch = Some("main".into());
    folder(files).check_repository(&RepositoryView {
        facts,
        tracked_paths: Some(&["docs/guide.md".into(), "src/lib.c".into()]),
        branches: Some(&["main".into()]),
        rules: rules.as_ref(),
        has_all_workflows: true,
        base: base.as_ref(),
    })
}

fn said(files: Files) -> String {
    let found = findings(files, None).into_iter();
    Vec::from_iter(found.map(|one| format!("{}: {}", one.code.name(), one.message))).join("\n")
}

/// Each case gives no finding, or one that holds the words.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let is_right = |said: &str, words: &str| match words {
        "" => said.is_empty(),
        _ => said.contains(words) && !said.contains('\n'),
    };
    let answers = cases
        .iter()
        .map(|(text, words)| (text, words, said(&[("ci.yml", text)])));
    let wrong: Vec<_> = answers
        .filter(|(_, words, said)| !is_right(said, words))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn requiring(names: &str, jobs: &[&str]) -> String {
    format!("# required: {names}\n{}", workflow(jobs))
        .replace("[push, pull_request]", "pull_request")
}

#[test]
fn a_gate_must_notice_each_ancestor() {
    let gate = |keys: &str| requiring("gate", &["a:", "b: needs: a", &format!("gate: {keys}")]);
    let green = |with: &str| gate(&format!("needs: b, {ALLS_GREEN}{with}}}]"));
    check(&[
        (&gate(&format!("needs: [a, b], {SOUND}")), ""),
        (
            &gate(&format!("needs: b, {SOUND}")),
            "`a` fails, `b` is skipped, and `gate` passes",
        ),
        (&gate("needs: b"), "`b` fails, `gate` is skipped"),
        (
            &gate("needs: b, if: always(), steps: [{run: exit 1, if: failure()}]"),
            "does not act",
        ),
        (
            &gate("needs: b, if: always(), steps: [{run: './judge ${{ needs.b.result }}'}]"),
            "",
        ),
        (
            &gate("needs: b, if: always(), steps: [{run: gh run view}]"),
            "",
        ),
        (
            &gate("needs: b, if: failure(), steps: [{run: 'echo no && exit 1'}]"),
            "",
        ),
        (&green("{}"), ""),
        (&green("{allowed-failures: b}"), ""),
        (&green("{allowed-skips: b}"), "`a` fails"),
        (
            &green("{allowed-skips: '${{ toJSON(needs) }}'}"),
            "`a` fails",
        ),
        (&green("{allowed-skips: '${{ vars.SKIPS }}'}"), ""),
    ]);
}

#[test]
fn a_gate_must_hold_for_forks_and_in_the_queue() {
    let gate = |names: &str, condition: &str| {
        let keys = SOUND.replacen("always()", &format!("\"always() && {condition}\""), 1);
        requiring(names, &["a:", &format!("gate: needs: a, {keys}")]).replacen(
            "on: pull_request",
            "on: [pull_request, merge_group]",
            1,
        )
    };
    let (own, unqueued) = (
        "!github.event.pull_request.head.repo.fork",
        "github.event_name == 'pull_request'",
    );
    check(&[
        (&gate("gate", own), "red can merge from a fork: `a` fails"),
        (
            &gate("gate; queue", unqueued),
            "red can merge in the merge queue",
        ),
        (&gate("gate", unqueued), ""),
    ]);
}

#[test]
fn a_gate_must_be_able_to_pass_and_its_conditions_must_parse() {
    let gate = |from: &str, to: &str| {
        requiring(
            "gate",
            &[
                "a:",
                &format!("gate: needs: a, {}", SOUND.replace(from, to)),
            ],
        )
    };
    let inverted = said(&[("ci.yml", &gate("'failure'", "'success'"))]);
    assert!(inverted.contains("green cannot merge"), "{inverted}");
    check(&[
        (
            &gate("'failure')", "'failure'"),
            "the expression cannot be read",
        ),
        (&gate("(needs", "(need"), "`need` is not available"),
    ]);
}

#[test]
fn a_filters_output_is_only_ever_true_or_false() {
    let compared = |value: &str| {
        let scan = "scan: runs-on: x, outputs: {src: '${{ steps.f.outputs.src }}'}, steps: [{id: f, uses: dorny/paths-filter@v3, with: {filters: 'src: [src/**]'}}]";
        workflow(&[
            scan,
            &format!("unit: needs: scan, if: \"needs.scan.outputs.src == {value}\""),
        ])
    };
    check(&[
        (&compared("'yes'"), "and never `'yes'`"),
        (&compared("'True'"), ""),
        (&compared("''"), ""),
    ]);
}

#[test]
fn a_script_is_trusted_only_with_the_results_that_it_is_given() {
    let gate = |step: &str| {
        let gate = format!("gate: runs-on: x, needs: [a, ab], if: always(), steps: [{step}]");
        requiring("gate", &["a:", "ab:", &gate])
    };
    check(&[
        (
            &gate("{run: './judge ${{ needs.a.result }}'}"),
            "`ab` fails",
        ),
        (
            &gate("{run: './judge ${{ needs.a.result }} ${{ needs.ab.result }}'}"),
            "",
        ),
        (
            &gate(r#"{run: 'echo "it''s ${{ join(needs.*.result) }}" | grep -v failure'}"#),
            "",
        ),
        (&gate("{uses: acme/judge@v1}"), ""),
        (&gate("{uses: acme/setup@v1}, {run: make}"), "does not act"),
    ]);
}

#[test]
fn a_job_that_fails_sets_no_output() {
    let gate = |step: &str| {
        let plan =
            format!("plan: outputs: {{go: '${{{{ steps.s.outputs.go }}}}'}}, steps: [{step}]");
        let gate = SOUND.replace("always()", "always() && needs.plan.outputs.go == 'true'");
        requiring("gate", &[&plan, &format!("gate: needs: plan, {gate}")])
    };
    check(&[
        (
            &gate("{id: s, run: ./plan}"),
            "`plan` fails, `gate` is skipped",
        ),
        (&gate("{id: s, run: ./plan, if: always()}"), ""),
    ]);
}

#[test]
fn red_does_not_merge_past_another_required_check() {
    let legs = "b: needs: a, strategy: {matrix: {n: [1]}}";
    let work = "needs: a, steps: [{run: make}]";
    check(&[
        (&requiring("a; b", &["a:", "b: needs: a"]), ""),
        (&requiring("b (1)", &["a:", legs]), ""),
        (
            &requiring("b", &["a: continue-on-error: true", "b: needs: a"]),
            "",
        ),
        (
            &requiring(
                "b; c",
                &["a:", &format!("b: {work}"), &format!("c: {work}")],
            ),
            "`a` fails",
        ),
    ]);
}

#[test]
fn without_rules_only_a_job_that_judges_is_a_gate() {
    let last = |job: &str| workflow(&["a:", job]);
    check(&[
        (
            &last("ok: needs: a, steps: [{run: echo ok}]"),
            "if this check is required",
        ),
        (&last("b: needs: a, steps: [{run: make}]"), ""),
        (
            &last("b: needs: a, steps: [{run: 'echo x=1 >> $GITHUB_OUTPUT'}]"),
            "",
        ),
        (
            &last("notify: needs: a, steps: [{run: './tell ${{ needs.a.result }}'}]"),
            "",
        ),
        (
            &last("b: needs: a, if: \"needs.a.result == 'success'\", steps: [{run: make}]"),
            "",
        ),
    ]);
}

#[test]
fn a_required_check_must_report_for_every_pull_request() {
    let on = |names: &str, on: &str| requiring(names, &["a:", "b:"]).replace("pull_request", on);
    let matrix = |condition: &str| {
        let legs = format!("b: needs: a, if: \"{condition}\", strategy: {{matrix: {{n: [1]}}}}");
        requiring(
            "a; b (1)",
            &["a: outputs: {go: '${{ steps.s.outputs.go }}'}", &legs],
        )
    };
    check(&[
        (
            &on("a; b", "{pull_request: {paths-ignore: ['src/*.c']}}"),
            "only `src/lib.c` waits for ever for the required checks `a` and `b`",
        ),
        (&on("a", "{pull_request: {paths: ['**']}}"), ""),
        (
            &on("a", "{pull_request: {types: [opened]}}"),
            "a later push",
        ),
        (&on("a", "push"), ""),
        (&on("a", "{push: {branches: ['pull-request/[0-9]+']}}"), ""),
        (&on("a", "{push: {branches: [main]}}"), "stuck-check"),
        (&on("a; queue", "pull_request"), "`on` lacks `merge_group`"),
        (&on("a; queue", "[pull_request, push]"), ""),
        (&on("a (1)", "pull_request"), "stuck-check"),
        (
            &matrix("needs.a.outputs.go == 'true'"),
            "`needs.a.outputs.go` is `false`",
        ),
        (&matrix("github.repository == 'acme/widgets'"), ""),
    ]);
    let twin = on("a", "{pull_request: {paths-ignore: ['src/**']}}");
    let real = on("a", "{pull_request: {paths: ['src/**']}}");
    assert_eq!(said(&[("ci.yml", &real), ("twin.yml", &twin)]), "");
}

#[test]
fn a_change_answers_for_the_job_that_it_takes_away_or_moves_out() {
    let codes = |head: &str, base: &str| {
        let found = findings(&[("ci.yml", head)], Some(&[("ci.yml", base)]));
        Vec::from_iter(found.iter().map(|one| one.code.name()))
    };
    let [before, after] = [["lint:"], ["style:"]].map(|jobs| requiring("lint", &jobs));
    assert_eq!(codes(&after, &before), ["stuck-check"]);
    assert_eq!(codes(&after, &after), ["foreign-check"]);
    let [both, one] = ["[a, b]", "a"].map(|needs| {
        requiring(
            "gate",
            &["a:", "b:", &format!("gate: needs: {needs}, {SOUND}")],
        )
    });
    assert_eq!(codes(&one, &both), ["leaves-gate"]);
    assert_eq!(codes(&one, &one), ["outside-gate"]);
    let with = |id: &str| format!("{both}  {id}: {{runs-on: x, steps: [{{run: make}}]}}\n");
    assert_eq!(codes(&with("audit"), &both), ["leaves-gate"]);
    assert!(codes(&with("notify"), &both).is_empty());
    for keys in [SOUND, "steps: [{run: echo fine}]"] {
        let [before, after] = ["needs: a, ", ""]
            .map(|needs| requiring("gate", &["a:", &format!("gate: {needs}{keys}")]));
        assert_eq!(codes(&after, &before), ["leaves-gate"], "{keys}");
    }
}

#[test]
fn sound_names_and_groups_get_no_warning() {
    let flag = "a: outputs: {x: '${{ vars.N > 1 }}', text: '${{ steps.s.outputs.t }}'}";
    let group = |group: &str| {
        workflow(&["a:"]) + &format!("concurrency: {{group: '{group}', cancel-in-progress: true}}")
    };
    check(&[
        (
            &workflow(&[
                flag,
                "b: needs: a, if: fromJSON(needs.a.outputs.x) && needs.A.outputs.text",
            ]),
            "",
        ),
        (
            &workflow(&[
                "a: name: '${{ matrix.x }}', strategy: {matrix: '${{ fromJSON(vars.M) }}'}",
            ]),
            "",
        ),
        (
            &workflow(&["a: strategy: {matrix: {n: [1, 2], include: [{x: a}, {n: 2, x: b}]}}"]),
            "",
        ),
        (
            &workflow(&[
                "a: env: {T: '${{ matrix.os }}'}, strategy: {matrix: {os: [macos-15, ubuntu-24.04]}}",
            ]),
            "",
        ),
        (
            &workflow(&["a:", "b: if: \"needs.a.result == 'success'\""]),
            "not in its `needs`",
        ),
        (
            &workflow(&[flag, "b: needs: a, if: \"needs['a'].outputs['y']\""]),
            "has no output `y`",
        ),
        (
            &workflow(&[flag, "b: needs: a, if: needs.a.outputs.x == true"]),
            "does not equal `true`",
        ),
        (&group("${{ github.ref }}"), ""),
        (&group("${{ github.event.pull_request.number }}"), ""),
        (
            &group("${{ github.event.pull_request.base.ref }}"),
            "all pull requests",
        ),
        (
            &group("${{ github.ref }}").replace("pull_request", "pull_request_target"),
            "all pull requests",
        ),
    ]);
}

#[test]
fn a_called_job_must_not_take_its_callers_group() {
    let call = |group: &str| {
        let caller = format!(
            "on: push\nconcurrency: {group}\njobs: {{a: {{uses: ./.github/workflows/b.yml}}}}"
        );
        let callee = format!(
            "on: workflow_call\njobs:\n  b:\n    runs-on: x\n    steps: [run: make]\n    concurrency: {group}"
        );
        said(&[("ci.yml", &caller), ("b.yml", &callee)])
    };
    assert!(call("${{ github.workflow }}").contains("holds the same `concurrency` group"));
    assert_eq!(call("${{ inputs.name }}"), "");
}

#[test]
fn a_missing_check_points_at_the_job_with_the_nearest_name() {
    let jobs = ["a: name: tests / linux", "b: name: wheels / ubuntu-24.04"];
    let found = findings(&[("ci.yml", &requiring("wheels / linux", &jobs))], None);
    assert!(
        found[0].help.contains("`wheels / ubuntu-24.04`"),
        "{found:?}"
    );
}

#[test]
fn an_output_must_name_a_filter_of_its_step() {
    let output = |name: &str| {
        let step = "{id: f, uses: dorny/paths-filter@v3, with: {filters: 'code: [src/**]'}}";
        workflow(&[&format!(
            "a: runs-on: x, outputs: {{x: '${{{{ steps.f.outputs.{name} }}}}'}}, steps: [{step}]"
        )])
    };
    check(&[
        (&output("src"), "the step `f` has no filter `src`"),
        (&output("Code"), ""),
        (&output("code_count"), ""),
        (&output("changes"), ""),
    ]);
}

#[test]
fn safe_fixes_mend_every_place() {
    let text = "on:\n  push: {paths: [src]}\n  pull_request: {paths: ['src']}\njobs:\n  a: {runs-on: x, steps: [run: make], outputs: {x: '${{ vars.N > 1 }}'}}\n  b:\n    runs-on: x\n    steps: [run: make]\n    needs: a\n    if: ${{ !needs.a.outputs.x }}\n";
    let found = findings(&[("ci.yml", text)], None);
    let fixes = found.iter().flat_map(|one| &one.fix).filter(|fix| fix.safe);
    let (mended, count) = apply_fixes(text, fixes);
    assert_eq!((count, said(&[("ci.yml", &mended)])), (2, String::new()));
    assert!(
        mended.contains("${{ needs.a.outputs.x != 'true' }}"),
        "{mended}"
    );
}

#[test]
fn rules_are_read_in_each_of_githubs_shapes() {
    let names = |json: &str| {
        Some(Vec::from_iter(
            read_rules(json)?.checks.into_iter().map(|check| check.name),
        ))
    };
    let ruleset = r#"{"enforcement": "active", "conditions": {"ref_name": {"include": ["refs/heads/ma*"], "exclude": []}},
        "rules": [{"type": "required_status_checks", "parameters": {"required_status_checks": [{"context": "CI"}]}}]}"#;
    assert_eq!(names(&format!("\u{feff}{ruleset}")).unwrap(), ["CI"]);
    assert_eq!(names(&ruleset.replace("active", "evaluate")), None);
    assert_eq!(
        names(&ruleset.replace("[]", r#"["~DEFAULT_BRANCH"]"#)),
        None
    );
    let branch = r#"{"protection": {"required_status_checks": {"contexts": ["a", "b"], "checks": [{"context": "a", "app_id": null}]}}}"#;
    assert_eq!(names(branch).unwrap(), ["a", "b"]);
    for text in ["", "{\"message\": \"Not Found\"}", "[\n  {\"é\": 1}]", "7"] {
        assert!(MergeRules::read(&Source::new(SourceId(0), "rules", text), "main").is_err());
    }
}

#[test]
fn a_supposed_failure_says_what_is_skipped_and_whether_it_merges() {
    let suppose = |needs: &str| {
        let text = requiring(
            "gate",
            &[
                "a:",
                "b: needs: a",
                &format!("gate: needs: {needs}, {SOUND}"),
            ],
        );
        let rules = rules_of(&text);
        let view = RepositoryView {
            rules: rules.as_ref(),
            ..RepositoryView::default()
        };
        let facts = RunFacts::of(UsualEvent::PullRequest);
        folder(&[("ci.yml", &text)])
            .suppose_failure(&view, &facts, 0, "a")
            .summary
    };
    assert_eq!(
        suppose("b"),
        "`b` is skipped. `gate` passes. The pull request can still merge."
    );
    assert_eq!(
        suppose("[a, b]"),
        "`b` is skipped. `gate` fails. The pull request cannot merge."
    );
}

#[test]
fn a_job_that_continues_on_error_skips_nothing() {
    let jobs = [
        "a: continue-on-error: true",
        "b: needs: a",
        "c: steps: [{run: exit 1}]",
    ];
    let (folder, view) = (
        folder(&[("ci.yml", &workflow(&jobs))]),
        RepositoryView::default(),
    );
    let facts = RunFacts::of(UsualEvent::PullRequest);
    let failure = folder.suppose_failure(&view, &facts, 0, "a");
    assert_eq!(
        ["a", "b"].map(|id| failure.outcome(id)),
        [Outcome::Red, Outcome::Green]
    );
    let green = ["b", "c"].map(|id| folder.outcome_when_green(&view, &facts, 0, id));
    assert_eq!(green, [Outcome::Green, Outcome::Red]);
}

#[test]
fn files_that_start_nothing_are_summed_by_folder() {
    let text =
        "on: {push: {paths: ['src/**', '!**.md']}}\njobs: {a: {runs-on: x, steps: [run: make]}}";
    let tracked = [
        "LICENSE",
        "docs/a.md",
        "docs/api/b.md",
        "src/README.md",
        "src/lib.c",
    ]
    .map(String::from);
    let idle = folder(&[("ci.yml", text)]).idle_paths(&tracked).unwrap();
    let idle = Vec::from_iter(
        idle.iter()
            .map(|one| (&*one.folder, one.is_whole, one.files.len())),
    );
    assert_eq!(
        idle,
        [("docs/", true, 2), ("", false, 1), ("src/", false, 1)]
    );
}

#[test]
fn a_scenario_is_written_as_it_is_read() {
    let read = |text: &str| ScenarioFile::read(&Source::new(SourceId(0), "fanout.yml", text));
    let text = "version: 1\nscenarios:\n- {name: \"it's\", event: tag, paths: [], set: {vars.A: true}, runs: 'id:a', never: [b]}";
    let yaml = read(text).unwrap().scenarios[0].to_yaml();
    let again = read(&format!("version: 1\nscenarios:\n{yaml}")).unwrap();
    assert_eq!(again.scenarios[0].to_yaml(), yaml);
    assert_eq!(
        again.scenarios[0].values,
        [("vars.A".to_owned(), "true".to_owned())]
    );
    for (old, new) in [
        ("1", "2"),
        ("tag", "tags"),
        ("vars.A", "A"),
        ("[]", "[./src/a.c]"),
        ("[]", "['src/**']"),
        ("'id:a'", "'id:'"),
        (", runs: 'id:a', never: [b]", ""),
    ] {
        assert!(read(&text.replace(old, new)).is_err(), "{new}");
    }
}

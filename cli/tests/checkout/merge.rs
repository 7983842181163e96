use std::fs;

use crate::repository::{Repository, assert_has};

const CI: &str = ".github/workflows/ci.yml";
const SCENARIOS: &str = ".github/fanout.yml";

/// ADR-2198's cure: a light pull request runs a lane whenever it changes that lane's own files.
const LANES: &str = "on: pull_request
jobs:
  plan:
    runs-on: linux
    outputs: {cuda: '${{ steps.diff.outputs.cuda }}', tier: '${{ steps.tier.outputs.tier }}'}
    steps:
      - {id: diff, uses: dorny/paths-filter@v3, with: {filters: 'cuda: [cuda/**]'}}
      - {id: tier, run: ./tier.sh}
  cuda:
    runs-on: linux
    steps: [run: make]
    needs: plan
    if: needs.plan.outputs.tier == 'full' || needs.plan.outputs.cuda == 'true'
";

const CONTRACT: &str = "version: 1
required: [cuda, plan]
scenarios:
  - name: A light pull request builds the lane that it changes
    paths: [cuda/kernel.cu]
    set: {needs.plan.outputs.tier: light}
    runs: ['id:cuda']
";

fn repository(workflow: &str) -> Repository {
    Repository::with(&[
        (CI, workflow),
        ("cuda/kernel.cu", ""),
        ("docs/guide.md", ""),
    ])
}

#[test]
fn a_lane_that_only_the_full_tier_runs_fails_a_scenario() {
    let repository = repository(LANES);
    repository.write(SCENARIOS, CONTRACT);
    repository.commit("Add the contract");
    let sound = repository.run(&["test"]);
    assert_eq!(sound.code, 0, "{sound:?}");
    repository.write(CI, &LANES.replace("||", "&&"));
    for command in ["test", "review"] {
        let planted = repository.run(&[command]);
        assert_eq!(planted.code, 1, "{planted:?}");
        assert_has(&planted.out, "A light pull request builds the lane");
        assert_has(
            &planted.out,
            "`cuda` is skipped. .github/workflows/ci.yml:13:9",
        );
    }
    let annotated = repository.run(&["review", "--format", "github"]).out;
    assert_has(&annotated, "::error title=A light pull request");
}

#[test]
fn a_review_names_the_scenario_that_a_change_passes_by_deleting_it() {
    let repository =
        Repository::with(&[(CI, LANES), (SCENARIOS, CONTRACT), ("cuda/kernel.cu", "")]);
    fs::remove_file(repository.root.join(SCENARIOS)).unwrap();
    assert!(!repository.run(&["review"]).out.contains("edited away"));
    repository.write(CI, &LANES.replace("||", "&&"));
    assert_has(
        &repository.run(&["review"]).out,
        "edited away  A light pull request",
    );
}

#[test]
fn a_change_that_weakens_its_own_judges_is_told_so_on_the_first_line() {
    let gate = "  gate: {runs-on: linux, needs: cuda, if: always(), steps: [{run: './judge ${{ needs.cuda.result }}'}]}\n";
    let workflow = format!("{LANES}{gate}");
    let repository = Repository::with(&[
        (CI, &workflow),
        (SCENARIOS, CONTRACT),
        ("cuda/kernel.cu", ""),
    ]);
    repository.write(
        CI,
        &workflow.replace("||", "&&").replace("./judge", "true ||"),
    );
    repository.write(SCENARIOS, "version: 1\nrequired: [plan]\n");
    let review = repository.run(&["review"]).out;
    let first = review.split("\n\n").next().unwrap().replace('\n', " ");
    for part in [
        "the new script of `gate`",
        "whether GitHub still requires `cuda`",
        "1 scenario that the change edits away",
    ] {
        assert_has(&first, part);
    }
}

#[test]
fn a_value_that_no_workflow_has_fails_its_scenario() {
    let repository = repository(LANES);
    repository.write(SCENARIOS, &CONTRACT.replace("tier:", "teir:"));
    let misspelt = repository.run(&["test"]);
    assert_eq!(misspelt.code, 1);
    assert_has(
        &misspelt.out,
        "fanout.yml:6:11: `needs.plan.outputs.teir` sets nothing",
    );
}

#[test]
fn a_comment_dismisses_a_workflows_blind_spot() {
    let repository =
        repository("on: pull_request\njobs: {unit: {runs-on: linux, steps: [run: make]}}\n");
    for (comment, code) in [("", 1), ("# fanout: ignore[after-merge]", 0)] {
        let late = format!(
            "on: {{push: {{branches: [main]}}}}\njobs:\n  soak: {{runs-on: linux, steps: [run: make soak]}} {comment}\n"
        );
        repository.write(".github/workflows/late.yml", &late);
        assert_eq!(repository.run(&["review", "--deny-warnings"]).code, code);
    }
}

#[test]
fn an_unknown_job_fails_and_names_the_value_to_set() {
    let repository = repository(LANES);
    let contract =
        "version: 1\nscenarios: [{name: Docs, paths: [docs/guide.md], never: ['id:cuda']}]";
    repository.write(SCENARIOS, contract);
    assert_has(
        &repository.run(&["test"]).out,
        "Give `needs.plan.outputs.tier` under `set`.",
    );
    repository.write(SCENARIOS, &contract.replace("never", "nevr"));
    for command in ["test", "check"] {
        let invalid = repository.run(&[command]);
        assert_eq!(invalid.code, 2, "{invalid:?}");
        assert_has(&invalid.err, "fanout.yml:2:50");
    }
}

#[test]
fn a_draft_holds_until_the_workflow_changes_and_replaces_no_file() {
    let workflow = LANES.replace("needs.plan.outputs.tier == 'full' || ", "");
    let repository = repository(&workflow);
    assert_eq!(repository.run(&["test", "--draft"]).code, 0);
    assert_eq!(repository.run(&["test"]).code, 0);
    repository.write(CI, &workflow.replace("cuda/**", "docs/**"));
    assert_has(
        &repository.run(&["test", "--draft"]).out,
        "A change under docs/",
    );
    assert_has(&repository.run(&["test"]).out, "2 of 2 scenarios fail.");
}

#[test]
fn a_required_check_that_never_comes_blocks_the_merge() {
    let repository = repository(
        "on: {pull_request: {paths: ['cuda/**']}}\njobs: {unit: {runs-on: linux, steps: [run: make]}}\n",
    );
    repository.write("docs/guide.md", "More");
    assert_has(&repository.run(&["review"]).out, "rules were not read");
    repository.write(
        "rules.json",
        r#"{"protection": {"required_status_checks": {"contexts": ["unit"]}}}"#,
    );
    let review = || repository.run(&["review", "--rules", "rules.json"]);
    assert_has(&review().out, "The merge is blocked");
    assert!(
        !review().out.contains("stuck-check"),
        "the fault is older than the change"
    );
    repository.write("cuda/kernel.cu", "More");
    assert_has(&review().out, "reports  `unit`");
    repository.write("rules.json", "[\n{}]");
    assert_eq!(review().code, 2);
    assert_has(&review().err, "rules.json:2:2");
}

#[test]
fn check_mends_a_folders_name_and_lists_what_starts_nothing() {
    let workflow = "\u{feff}on: {push: {paths: [cuda]}}\r\njobs: {unit: {runs-on: linux, steps: [run: make]}}\r\n";
    let repository = repository(workflow);
    assert_eq!(repository.run(&["check", "--deny-warnings", CI]).code, 1);
    assert_eq!(
        repository.run(&["check", "--deny-warnings", "--fix"]).code,
        0
    );
    let mended = fs::read_to_string(repository.root.join(CI)).unwrap();
    assert_eq!(mended, workflow.replace("cuda", "cuda/**"));
    let idle = repository.run(&["check", "--idle-paths"]).out;
    assert!(idle.contains("docs/") && !idle.contains("cuda/"), "{idle}");
}

#[test]
fn a_comment_dismisses_a_warning_of_the_matrix() {
    let folder = Repository::bare_folder();
    let entry = "- {jobs: [build], project: thrust, cpu: riscv}";
    let code = |entry: &str| {
        folder
            .run(&["check", "--deny-warnings", "--entry", entry])
            .code
    };
    assert_eq!(code(&format!("{entry} # fanout: ignore[no-jobs]")), 1);
    assert_eq!(code(&format!("{entry} # fanout: ignore")), 0);
    assert_eq!(code("- {jobs: [biuld]} # fanout: ignore"), 1);
}

use fanout_matrix::{Explanation, JobFilter, Outcome, Selection, Workspace, ask};

use crate::support::*;

#[test]
fn each_step_points_at_what_decided_it() {
    let plan = plan(
        "- {jobs: [test], project: thrust, ctk: 12.X, cxx: [gcc9], std: max, cpu: amd64, cudacxx: nvcc}\n- {jobs: [test_gpu], project: thrust, ctk: '12.9', cxx: gcc9, std: 17}",
    );
    let steps = Explanation::of(plan.job(2.into())).steps;
    let told: Vec<_> = steps[1..]
        .iter()
        .map(|step| (step.text.as_str(), plan.workspace.slice(step.span)))
        .collect();
    assert_eq!(
        told[..5],
        [
            (
                "`gpu` is not given, so it defaults to `'rtx2080'`.",
                "rtx2080"
            ),
            ("`12.X` is an alias of CTK 12.9.", "'12.X'"),
            ("gcc9 rules out C++20.", "[17]"),
            (
                "Toolkit, compilers and project all allow C++17. `max` takes the highest, C++17.",
                "max"
            ),
            ("`test` needs `build`, so that is added.", "build"),
        ]
    );
    assert_eq!(
        told[5].0,
        "The `job_map` of Thrust turns `test` into `test_cpu` and `test_gpu`."
    );
    assert_eq!(
        told[7].0,
        "The entry on line 2 gives the same job, which runs once."
    );
}

#[test]
fn the_smallest_entry_leaves_out_what_changes_nothing() {
    let smallest =
        |entry: &str, index: usize| Explanation::of(plan(entry).job(index.into())).override_entry;
    let entry = "{jobs: [test], project: thrust, cxx: gcc, gpu: h100, std: max}";
    assert_eq!(
        smallest(entry, 0),
        "{jobs: ['build'], project: 'thrust', std: 20}"
    );
    assert_eq!(
        smallest(entry, 2),
        "{jobs: ['test_gpu'], project: 'thrust', std: 20, gpu: 'h100'}"
    );
    let wheel = smallest(
        "{jobs: [test], project: python, cxx: gcc13, py_ctk_mode: latest}",
        0,
    );
    assert_eq!(
        wheel,
        "{jobs: ['build_py_wheel'], project: 'python', ctk: '12.9', cxx: 'gcc13'}"
    );
    // CUB maps `build` away, so only the job that needs it can bring it.
    assert_eq!(
        smallest("{jobs: [limited], project: cub}", 4),
        "{jobs: ['limited'], project: 'cub'}"
    );
}

#[test]
fn a_reproduction_adds_what_ci_adds_and_runs_nothing_else() {
    let command = |entry| {
        Explanation::of(plan(entry).job(0.into()))
            .reproduction
            .command
    };
    assert_eq!(
        command(
            r#"{jobs: [run_gpu], project: target, sm: '75;80', environment: ["A=it's"], args: '-t "a b"; $(id)'}"#
        ),
        r".devcontainer/launch.sh -d -c 13.3 -H gcc15 --gpus all --env 'A=it'\''s' -- ./ci/run_gpu_target.sh -arch '75;80' -t 'a b;' '$(id)'"
    );
    assert!(command("{jobs: [dc_ext], project: cub}").contains("-H gcc15 --cuda-ext -- "));
    assert_eq!(
        command("{jobs: [build], project: thrust, cxx: msvc, sm: '75;80', environment: [A=$1]}"),
        "Set-Item 'env:A' '$1'; Set-Item 'env:GITHUB_ACTIONS' 'true'; & './ci/windows/build_thrust.ps1' -arch '75;80'"
    );
}

#[test]
fn a_consumer_is_reproduced_after_its_producer() {
    let plan = plan("{jobs: [test], project: cudax}");
    let commands = Explanation::of(plan.jobs().last().unwrap()).local_commands();
    let scripts: Vec<_> = commands
        .lines()
        .filter_map(|line| line.split(" -- ").nth(1))
        .collect();
    assert_eq!(
        scripts,
        [
            "./ci/build_cudax.sh -pedantic",
            "./ci/test_cudax.sh -pedantic"
        ]
    );
}

fn answer(workflows: &str, question: &str, full: Option<&str>) -> (Outcome, Vec<String>) {
    let workspace = Workspace::read(Some(("matrix.yaml", workflows)), None);
    let selection = Selection {
        full_projects: full.map(|project| vec![project.into()]),
        ..Selection::default()
    };
    let (_, answer) = ask(
        &workspace,
        &selection,
        &JobFilter::question(&workspace, question).unwrap(),
    )
    .remove(0);
    (
        answer.outcome,
        answer.reasons.into_iter().map(|(text, _)| text).collect(),
    )
}

#[test]
fn a_question_is_told_why() {
    let usual = "pull_request:\n  - {jobs: [test], project: cub, cxx: [gcc, msvc]}\n  - {jobs: [build], project: thrust}\n";
    assert_eq!(
        answer(usual, "CUB test gcc", None),
        (
            Outcome::Runs,
            vec!["The entry on line 2 gives 4 jobs: `{jobs: [test], project: cub, cxx: [gcc, msvc]}`".into()]
        )
    );
    assert_eq!(
        answer(usual, "cub, test, msvc in pull_request", None).0,
        Outcome::Excluded
    );
    assert_eq!(
        answer(usual, "cub, test", Some("thrust")).0,
        Outcome::Filtered
    );
    let (outcome, nearest) = answer(usual, "thrust, build, cxx: llvm20", None);
    assert_eq!(
        (outcome, nearest[0].as_str()),
        (
            Outcome::NotCovered,
            "The entry on line 3 comes near, with GCC16 in place of Clang20: `{jobs: [build], project: thrust}`"
        )
    );
    let overridden = format!("{usual}override:\n  - {{jobs: [build], project: cudax}}\n");
    assert_eq!(
        answer(&overridden, "cub, test in pull_request", None).0,
        Outcome::Overridden
    );
    assert_eq!(
        answer(&overridden, "cub, test, msvc in pull_request", None).0,
        Outcome::Excluded
    );
    assert_eq!(
        answer(
            &format!("{usual}  - {{jobs: [test], project: cudxa}}\n"),
            "cudax",
            None
        )
        .0,
        Outcome::Unknown
    );
}

#[test]
fn a_word_that_means_nothing_gets_a_suggestion() {
    let error = JobFilter::question(&Workspace::read(None, None), "thrsut, test").unwrap_err();
    assert_eq!(
        error,
        "`thrsut` is nothing that the matrix defines. Did you mean `thrust`?"
    );
}

#[test]
fn a_bare_preset_is_given_what_the_script_would_set() {
    let options = |tags: &str| {
        let plan = plan(&format!("{{jobs: [build], project: cudax, {tags}}}"));
        fanout_matrix::PresetOptions::of(&plan.job(0.into()))
    };
    let tiled = options("args: '--enable-tile -v'");
    assert_eq!(
        tiled.cmake_options.join(" "),
        "-DCCCL_ENABLE_WERROR=ON -DCCCL_ENABLE_PRAGMA_SYSTEM_HEADER=OFF -Dcudax_ENABLE_CUFILE=true -DCCCL_ENABLE_TILE=ON"
    );
    assert_eq!(tiled.not_carried, ["-v"]);
    assert_eq!(
        options("ctk: '12.0', cxx: gcc9").cmake_options[2],
        "-Dcudax_ENABLE_CUFILE=false"
    );
}

#[test]
fn an_entry_alone_covers_what_deleting_it_would_lose() {
    let plan = plan(
        "- {jobs: [build], project: [cudax, thrust], cxx: [gcc12, gcc13]}
- {jobs: [test], project: cudax, cxx: gcc13, gpu: t4}
- {jobs: [build], project: thrust, cxx: gcc13, sm: 90}",
    );
    let alone = plan.covered_alone();
    let alone: Vec<_> = alone
        .iter()
        .map(|own| fanout_matrix::Covered::sum_up(own))
        .collect();
    assert_eq!(
        alone,
        [
            "cudax and thrust with gcc12",
            "cudax with `test` jobs and the t4 pool",
            ""
        ]
    );
}

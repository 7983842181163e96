use fanout_model::{ANNOTATED_EXAMPLE, ItemChange, lessons, stages, switches};
use fanout_syntax::apply_fixes;

use crate::support::*;

#[test]
fn the_example_grows_to_six_jobs_and_each_step_lights_its_cause() {
    let plan = plan(ANNOTATED_EXAMPLE);
    let stages = stages(&plan, 0.into());
    assert_eq!(
        stages.iter().map(|stage| stage.jobs).collect::<Vec<_>>(),
        [1, 1, 2, 2, 2, 4, 6, 6, 6]
    );
    let lit = |step: usize| {
        stages[step]
            .lit
            .iter()
            .map(|&span| plan.workspace.slice(span))
            .collect::<Vec<_>>()
    };
    assert_eq!(lit(2), ["cxx: ['gcc', 'clang']"]);
    assert_eq!(lit(4), ["std: 'max'", "sm: 'gpu'", "gpu: 'h100'"]);
    assert_eq!(lit(6), ["jobs: ['test']", "project: 'thrust'"]);
    assert_eq!(lit(7), [""; 0]);
}

#[test]
fn an_exclusion_strikes_a_job_out() {
    let stages = stages(&plan("{jobs: [test], project: cudax, cxx: msvc}"), 0.into());
    let jobs: Vec<_> = stages[7].rows[0]
        .jobs
        .iter()
        .map(|job| (job.text.as_str(), job.change))
        .collect();
    assert_eq!(
        jobs,
        [("test", ItemChange::Removed), ("build", ItemChange::None)]
    );
}

fn toggled(entry: &str, tag: &str, label: &str) -> String {
    let plan = plan(entry);
    let controls = switches(&plan.workspace, &plan.entries[0], &[]);
    let settings = &controls
        .iter()
        .find(|control| control.tag == tag)
        .unwrap()
        .switches;
    apply_fixes(
        entry,
        [&settings
            .iter()
            .find(|setting| setting.label() == label)
            .unwrap()
            .toggle],
    )
    .0
}

#[test]
fn a_control_edits_one_field_and_keeps_the_layout() {
    assert_eq!(
        toggled("{jobs: [build], cxx: gcc}  # c", "cxx", "clang"),
        "{jobs: [build], cxx: ['gcc', 'clang']}  # c"
    );
    assert_eq!(
        toggled("{jobs: [build], cxx: gcc}", "cxx", "gcc"),
        "{jobs: [build]}"
    );
    assert_eq!(
        toggled("- {jobs: [build],  # c\n   cxx: gcc}", "std", "17"),
        "- {jobs: [build],  # c\n   cxx: gcc,\n   std: 17}"
    );
    assert_eq!(
        toggled("- jobs:\n  - build  # c\n", "cpu", "arm64"),
        "- jobs:\n  - build  # c\n  cpu: 'arm64'\n"
    );
}

#[test]
fn every_control_of_the_example_toggles_its_own_value() {
    let example = plan(ANNOTATED_EXAMPLE);
    for control in switches(&example.workspace, &example.entries[0], &[]) {
        for setting in control.switches {
            let after = plan(&apply_fixes(ANNOTATED_EXAMPLE, [&setting.toggle]).0);
            let controls = switches(&after.workspace, &after.entries[0], &[]);
            let mut settings = controls
                .iter()
                .filter(|other| other.tag == control.tag)
                .flat_map(|other| &other.switches);
            assert_eq!(
                settings.any(|other| other.label() == setting.label() && other.is_on),
                !setting.is_on,
                "{}",
                setting.label()
            );
        }
    }
}

#[test]
fn each_lesson_is_solved_by_its_solution_alone() {
    let lessons = lessons();
    assert_eq!(
        lessons
            .iter()
            .map(|lesson| lesson.id.as_str())
            .collect::<Vec<_>>(),
        [
            "first-entry",
            "lists",
            "standards",
            "producers",
            "sm-targets",
            "windows",
            "include-exclude",
            "merge-gate"
        ]
    );
    for lesson in lessons {
        assert!(lesson.is_solved_by(&lesson.solution), "{}", lesson.id);
        assert!(
            !lesson.is_solved_by(&lesson.start)
                && !lesson.is_solved_by("")
                && !lesson.is_solved_by("{"),
            "{}",
            lesson.id
        );
    }
}

#[test]
fn a_switch_leaves_no_comment_false_or_on_another_line() {
    const ENTRY: &str =
        "- {jobs: [build],  # what\n   std: max,  # newest\n   # on Arm\n   cpu: arm64}  # last";
    let lines = |tag, label| toggled(ENTRY, tag, label).replace("\n   ", " / ");
    assert_eq!(
        lines("std", "17"),
        "- {jobs: [build],  # what / std: ['max', 17], / # on Arm / cpu: arm64}  # last"
    );
    assert_eq!(
        lines("std", "max"),
        "- {jobs: [build],  # what / # on Arm / cpu: arm64}  # last"
    );
    assert_eq!(
        lines("gpu", "h100"),
        "- {jobs: [build],  # what / std: max,  # newest / # on Arm / cpu: arm64,  # last / gpu: 'h100'}"
    );
    assert_eq!(
        toggled(
            "- {jobs: [build],  # what\n   std: max}  # newest",
            "std",
            "max"
        ),
        "- {jobs: [build]}  # what"
    );
    assert_eq!(
        toggled(
            "- jobs: [build]  # what\n  std: max  # newest\n",
            "std",
            "max"
        ),
        "- jobs: [build]  # what\n"
    );
}

#[test]
fn a_note_names_its_combinations_unless_it_is_about_all() {
    let notes = |entry, step: usize| -> Vec<_> {
        let stages = stages(&plan(entry), 0usize.into());
        stages[step]
            .notes
            .iter()
            .map(|note| note.text.clone())
            .collect()
    };
    let each = notes(
        "{jobs: [build], project: thrust, cxx: [gcc, clang], std: all}",
        4,
    );
    let of = |std: &str| {
        each.iter()
            .find(|note| note.ends_with(&format!("has C++{std}.")))
            .unwrap()
    };
    assert!(
        of("17").starts_with("For `std: 17`: ") && of("20").starts_with("For `std: 20`: "),
        "{each:?}"
    );
    let alike = notes(
        "{jobs: [build], project: thrust, cxx: [gcc, clang], std: max}",
        4,
    );
    assert!(
        alike.last().unwrap().starts_with("Toolkit, compilers"),
        "{alike:?}"
    );
    let excluded = notes("{jobs: [test], project: cudax, cxx: msvc}", 7);
    assert!(
        excluded[0].contains("The rule is `{jobs: ['test'"),
        "{excluded:?}"
    );
}

#[test]
fn a_lesson_accepts_its_entry_under_a_workflows_name() {
    assert!(lessons()[0].is_solved_by("pull_request:\n  - {jobs: [build], project: thrust}"));
}

#[test]
fn a_goal_tests_what_it_says() {
    let met = |id: &str, entry: &str| -> Vec<_> {
        let lesson = lessons()
            .into_iter()
            .find(|lesson| lesson.id == id)
            .unwrap();
        let goals = lesson.goals(Some(&plan(entry)));
        goals.iter().take(3).map(|goal| goal.is_met).collect()
    };
    assert_eq!(
        met("producers", "{jobs: [test], project: thrust, gpu: t4}"),
        [true, false, false]
    );
    for sm in [", sm: '75;90'", ""] {
        let entry = format!("{{jobs: [test], project: libcudacxx, gpu: [t4, h100]{sm}}}");
        assert_eq!(met("sm-targets", &entry), [false; 3], "{sm}");
    }
}

#[test]
fn only_a_gate_that_stops_red_and_passes_green_solves_its_lesson() {
    let lesson = lessons().pop().unwrap();
    let judging = "needs.test.result != 'success'";
    for (old, new, expected) in [
        (
            judging,
            "needs.test.result == 'failure'",
            [true, false, true],
        ),
        (judging, "always()", [true, true, false]),
        ("    if: always()\n", "", [false, false, true]),
        ("  gate:", "  other:", [false; 3]),
        ("on: pull_request", "on: push", [false; 3]),
        ("if: always()", "if: failure()", [true; 3]),
    ] {
        let goals = lesson.workflow_goals(&lesson.solution.replace(old, new));
        assert_eq!([0, 1, 2].map(|at| goals[at].is_met), expected, "{new}");
    }
}

#[test]
fn the_walk_tells_like_values_apart_and_explains_a_shared_list() {
    let notes = |entries: &str, entry: usize, stage: usize| {
        let notes = stages(&plan(entries), entry.into()).remove(stage).notes;
        Vec::from_iter(notes.into_iter().map(|note| note.text)).join("\n")
    };
    let alike = notes(
        "{jobs: [build], project: cudax, std: [max, 20], cxx: gcc11}",
        0,
        4,
    );
    assert!(
        alike.contains("For `std: max (20)`: ") && alike.contains("For `std: 20`: "),
        "{alike}"
    );
    let shared = "- {jobs: &j [test], project: cudax}\n- {jobs: *j, project: libcudacxx}";
    assert!(notes(shared, 1, 5).starts_with("An anchor shares"));
    let plan = plan("{jobs: [build], sm: '90'}");
    let fields = switches(&plan.workspace, &plan.entries[0], &[]);
    let sm = fields.iter().find(|field| field.tag == "sm").unwrap();
    let ninety = sm.switches.iter().filter(|one| one.label() == "90");
    assert_eq!(Vec::from_iter(ninety.map(|one| one.is_on)), [true]);
}

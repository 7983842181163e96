//! Each way in which random matrices once told Fanout from CI. The expectations are CI's answers.

use fanout_matrix::{Plan, Selection, Workspace, devcontainers_json, workflow_json};

const MATRIX: &str = "\
workflows:
  pull_request:
    - {jobs: [test], std: max}
devcontainer_version: '1'
cuda99_gcc_version: 1
cuda99_clang_version: 1
all_stds: [17, 20]
ctk_versions: {'13.0': {stds: [17, 20], alias: new}}
device_compilers: {nvcc: {name: nvcc}}
host_compilers: {gcc: {name: GCC, exe: g++, container_tag: gcc, versions: {14: {stds: [20, 17]}}}}
jobs: {build: {}, test: {needs: build}}
projects: {cub: {stds: [17]}}
gpus: {t4: {name: T4, sm: 75, runner: t4}}
tags: {jobs: {}, std: {}, ctk: {default: new}, cpu: {default: amd64}, gpu: {default: t4},
  cxx: {default: gcc}, cudacxx: {default: nvcc}, project: {default: cub}}
";

const EXCLUDING_ALL: (&str, &str) = ("\ndevc", "\n  exclude:\n    - {project: cub}\ndevc");

fn edited(edits: &[(&str, &str)]) -> String {
    edits
        .iter()
        .fold(MATRIX.into(), |text: String, (old, new)| {
            assert!(text.contains(old), "{old}");
            text.replacen(old, new, 1)
        })
}

fn plan(edits: &[(&str, &str)]) -> Plan {
    Workspace::read(Some(("matrix.yaml", &edited(edits))), None).plan(&Selection::default())
}

/// None if CI rejects the matrix.
fn jobs(edits: &[(&str, &str)]) -> Option<usize> {
    Some(plan(edits))
        .filter(Plan::is_accepted)
        .map(|plan| plan.job_count())
}

#[test]
fn an_exclusion_sees_what_ci_adds_to_a_jobs_list_that_it_shares() {
    let with_rule = |entry| {
        [
            ("{jobs: [test], std: max}", entry),
            ("\ndevc", "\n  exclude:\n    - {jobs: *a}\ndevc"),
        ]
    };
    assert_eq!(jobs(&with_rule("{jobs: &a [test]}")), Some(0));
    // An entry that crosses a list is copied first, so the rule stays as written and leaves the build.
    assert_eq!(jobs(&with_rule("{jobs: &a [test], std: [17]}")), Some(1));
}

#[test]
fn cpu_and_gpu_are_missed_only_by_a_job_that_runs() {
    for default in ["default: amd64", "default: t4"] {
        assert_eq!(jobs(&[(default, "")]), None);
        assert_eq!(jobs(&[(default, ""), EXCLUDING_ALL]), Some(0));
    }
}

#[test]
fn stds_are_read_as_a_set() {
    assert_eq!(
        jobs(&[
            ("stds: [17]", "stds: {17}"),
            ("all_stds: [17, 20]", "all_stds: {17, 20}")
        ]),
        Some(2)
    );
    assert_eq!(jobs(&[("stds: [17]", "stds: [17, [20]]")]), None);
    assert_eq!(jobs(&[("all_stds: [17, 20]", "all_stds: [17, {}]")]), None);
}

#[test]
fn faulty_stds_matter_only_to_a_keyword_and_missing_ones_always() {
    let (faulty, numbered) = (
        ("stds: [17, 20], alias", "stds: 17, alias"),
        ("std: max", "std: 17"),
    );
    assert_eq!(jobs(&[faulty]), None);
    assert_eq!(jobs(&[faulty, numbered]), Some(2));
    assert_eq!(jobs(&[("stds: [17, 20], alias", "alias"), numbered]), None);
}

#[test]
fn the_search_for_an_alias_passes_over_text_and_stops_at_nothing() {
    assert_eq!(jobs(&[("{'13.0'", "{'12.0': retired, '13.0'")]), Some(2));
    assert_eq!(jobs(&[("{'13.0'", "{'12.0': , '13.0'")]), None);
    assert_eq!(jobs(&[("{'13.0'", "{'12.0': alias, '13.0'")]), None);
    assert_eq!(jobs(&[("alias: new", "alias: {new}")]), Some(2));
}

#[test]
fn a_date_can_be_printed_but_not_written_as_json() {
    let dated = [("version: '1'", "version: 2026-08-22")];
    assert_eq!(
        plan(&dated).job(0.into()).image(),
        "rapidsai/devcontainers:2026-08-22-cpp-gcc14-cuda13.0"
    );
    assert!(
        devcontainers_json(&Workspace::read(
            Some(("matrix.yaml", &edited(&dated))),
            None
        ))
        .is_err()
    );
    assert_eq!(jobs(&[("name: GCC", "name: 2026-08-22")]), None);
    let listed = plan(&[("cub: {", "cub: {name: [2026-08-22], ")]);
    assert_eq!(
        listed.groups[0].name,
        "[datetime.date(2026, 8, 22)] nvcc GCC"
    );
}

#[test]
fn a_name_keeps_its_type_in_the_origin() {
    let json = workflow_json(&plan(&[("build: {}", "build: {name: 17}")])).unwrap();
    assert!(json.contains(r#""job_name": 17,"#), "{json}");
}

fn lists_devcontainers(edits: &[(&str, &str)]) -> Option<String> {
    devcontainers_json(&Workspace::read(Some(("m", &edited(edits))), None)).ok()
}

#[test]
fn a_compiler_version_outranks_its_family() {
    let own = "14: {name: Old, container_tag: cl, version: '9', id: g, ";
    let plan = plan(&[("14: {", own)]);
    assert_eq!(plan.groups[0].name, "cub nvcc Old");
    assert_eq!(
        plan.job(0.into()).name(),
        "[CTK13.0 Old9 C++17] Build(amd64)"
    );
    assert_eq!(
        plan.job(0.into()).image(),
        "rapidsai/devcontainers:1-cuda13.0-cl9"
    );
    assert!(workflow_json(&plan).unwrap().contains(r#""cxx": "g9","#));
    let listed = lists_devcontainers(&[("14: {", "14: {exe: c++, ")]).unwrap();
    assert!(listed.contains(r#""compiler_exe": "c++","#), "{listed}");
}

#[test]
fn versions_with_different_names_fall_in_different_groups() {
    let plan = plan(&[
        ("14: {", "13: {name: Old, stds: [17]}, 14: {"),
        ("std: max", "cxx: [gcc13, gcc14]"),
    ]);
    let groups: Vec<_> = plan.groups.iter().map(|group| &group.name).collect();
    assert_eq!(groups, ["cub nvcc GCC", "cub nvcc Old"]);
}

#[test]
fn jobs_may_be_a_mapping_that_nothing_is_added_to() {
    assert_eq!(jobs(&[("[test]", "{build, test}")]), Some(2));
    assert_eq!(jobs(&[("[test]", "{test}")]), None);
    assert_eq!(jobs(&[("[test]", "build")]), None);
    let mapped = ("cub: {", "cub: {job_map: {build: [build]}, ");
    assert_eq!(jobs(&[("[test]", "{build}"), mapped]), None);
    let rule = ("\ndevc", "\n  exclude:\n    - {jobs: [build]}\ndevc");
    assert_eq!(jobs(&[("[test]", "{build}"), rule]), Some(1));
}

#[test]
fn a_job_map_takes_the_keys_of_a_mapping_and_the_letters_of_a_text() {
    let mapped_to = |value: &str| format!("cub: {{job_map: {{test: {value}}}, ");
    assert_eq!(jobs(&[("cub: {", &mapped_to("{test}"))]), Some(2));
    assert_eq!(jobs(&[("cub: {", &mapped_to("''"))]), Some(1));
    let word = mapped_to("test");
    let error = &plan(&[("cub: {", &word)]).errors[0];
    assert!(error.message.contains("must be a list"), "{error:?}");
    assert_eq!(jobs(&[("cub: {", &word), EXCLUDING_ALL]), Some(0));
}

#[test]
fn devcontainers_need_nothing_that_only_a_job_s_name_does() {
    for fault in [
        ("container_tag: gcc", "container_tag: 1"),
        ("nvcc: {name: nvcc}", "nvcc: {}"),
        ("build: {}", "build: {name: 2026-08-22}"),
        ("default: nvcc", ""),
    ] {
        assert_eq!(jobs(&[fault]), None, "{fault:?}");
        assert!(lists_devcontainers(&[fault]).is_some(), "{fault:?}");
    }
}

#[test]
fn ctk_and_cxx_are_missed_only_by_a_combination_that_is_kept() {
    for default in ["default: new", "default: gcc"] {
        let edits = [(default, ""), ("std: max", "std: 17")];
        assert_eq!(jobs(&edits), None);
        assert_eq!(lists_devcontainers(&edits), None);
        assert_eq!(jobs(&[edits[0], edits[1], EXCLUDING_ALL]), Some(0));
    }
}

#[test]
fn the_defaults_of_an_entry_that_is_met_twice_are_checked() {
    let (unknown_gpu, entry) = (("default: t4", "default: t5"), "{jobs: [test], std: max}");
    assert_eq!(jobs(&[unknown_gpu, (entry, "{jobs: [build]}")]), Some(1));
    let twice = (entry, "&a {jobs: [build]}\n    - *a");
    assert_eq!(jobs(&[twice]), Some(1));
    assert_eq!(jobs(&[unknown_gpu, twice]), None);
}

#[test]
fn an_empty_list_as_a_rule_excludes_everything() {
    assert_eq!(jobs(&[("\ndevc", "\n  exclude:\n    - []\ndevc")]), Some(0));
}

#[test]
fn exclude_passes_as_a_workflow_if_the_filter_leaves_none_of_it() {
    let workspace = Workspace::read(Some(("m", &edited(&[EXCLUDING_ALL]))), None);
    let accepts = |project: &str| {
        let selection = Selection {
            full_projects: Some(vec![project.into()]),
            ..Selection::workflow("exclude")
        };
        workspace.plan(&selection).is_accepted()
    };
    assert_eq!((accepts("cub"), accepts("thrust")), (false, true));
}

#[test]
fn a_date_that_reaches_a_job_from_the_definitions_is_refused() {
    let default = ("default: amd64", "default: 2026-08-22");
    assert_eq!(jobs(&[default]), None);
    assert_eq!(jobs(&[default, EXCLUDING_ALL]), Some(0));
    let sm = [("sm: 75", "sm: 2026-08-22"), ("std: {}", "sm: {}")];
    assert_eq!(jobs(&[sm[0], sm[1], ("std: max", "sm: gpu")]), None);
    assert_eq!(jobs(&[sm[0], sm[1], ("std: max", "sm: 75")]), Some(2));
}

#[test]
fn a_tag_named_origin_is_always_ci_s_own() {
    let with = |tag| [("std: {}", tag)];
    assert_eq!(jobs(&with("std: {}, origin: {required: true}")), Some(2));
    let json = workflow_json(&plan(&with("std: {}, origin: {default: mine}"))).unwrap();
    assert!(!json.contains("mine"), "{json}");
}

#[test]
fn a_standard_that_is_listed_twice_keeps_its_first_spelling() {
    for (listed, spelt) in [("[20.0, 20]", "C++20.0]"), ("[20, 20.0]", "C++20]")] {
        let all_stds = format!("all_stds: {listed}");
        let edits = [
            ("all_stds: [17, 20]", &*all_stds),
            ("stds: [17]", "stds: [17, 20]"),
        ];
        let name = plan(&edits).job(0.into()).name();
        assert!(name.contains(spelt), "{listed}: {name}");
    }
}

#[test]
fn a_standard_is_spelt_as_the_smallest_set_spells_it() {
    let both = [
        ("all_stds: [17, 20]", "all_stds: [17, 20.0]"),
        ("stds: [17]", "stds: [17, 20]"),
    ];
    assert_eq!(
        plan(&both).job(0.into()).name(),
        "[CTK13.0 GCC14 C++20] Build(amd64)"
    );
    let name = |edit| plan(&[edit]).job(0.into()).name();
    assert_eq!(
        name(("stds: [17]", "stds: [17.0]")),
        "[CTK13.0 GCC14 C++17.0] Build(amd64)"
    );
    assert_eq!(
        name(("all_stds: [17,", "all_stds: [17.0,")),
        "[CTK13.0 GCC14 C++17] Build(amd64)"
    );
}

//! The matrix against the scripts, presets and devcontainers beside it.

use std::rc::Rc;

use fanout_matrix::{
    CheckoutReader, RepositoryFile, RepositoryFiles, SAMPLE, Selection, Workspace, diagnose,
};
use fanout_syntax::Severity;
use proptest::prelude::*;

/// A file that starts with `#!` is executable.
struct Files(Vec<(String, String)>);

impl RepositoryFiles for Files {
    fn names_in(&self, folder: &str) -> Vec<String> {
        let below = self
            .0
            .iter()
            .filter_map(|(path, _)| path.strip_prefix(folder)?.strip_prefix('/'));
        below
            .map(|path| path.split('/').next().unwrap().into())
            .collect()
    }

    fn read(&self, path: &str) -> Option<RepositoryFile> {
        let (_, text) = self.0.iter().find(|(at, _)| at == path)?;
        Some(RepositoryFile {
            text: text.as_str().into(),
            is_executable: Some(text.starts_with("#!")),
        })
    }
}

/// Each warning as `code at text: message`.
fn warnings(entry: &str, files: &[(&str, &str)]) -> Vec<String> {
    let files = Files(
        files
            .iter()
            .map(|&(path, text)| (path.into(), text.into()))
            .collect(),
    );
    let read = Workspace::read(Some(("ci/matrix.yaml", SAMPLE)), Some(entry));
    let checkout = Some(Rc::new(CheckoutReader::new(Rc::new(files))));
    let workspace = Workspace::in_checkout(read.file.clone(), read.entry.clone(), checkout);
    let found = diagnose(&workspace.plan(&Selection::default()));
    let found = found.iter().filter(|one| one.severity() != Severity::Note);
    found
        .map(|one| {
            format!(
                "{} at {}: {}",
                one.code.name(),
                workspace.slice(one.span),
                one.message
            )
        })
        .collect()
}

const OPTIONS: &str = r#"
usage() { cat <<EOF
  -x) isn't an arm
EOF
  exit 1
}
case "$(uname)" in Linux) ;; *) exit 1 ;; esac
args=("$@")
while [[ ${#args[@]} -ne 0 ]]; do
  case "${args[0]}" in # It's "fine".
    -v | --verbose) args=("${args[@]:1}");;
    -std|-cmake-options) value="${args[1]}"; args=("${args[@]:2}");;
    -D*) args=("${args[@]:1}");;
    *) echo "no such option"; usage ;;
  esac
done
"#;
const NONE: [&str; 0] = [];

/// The flags that a build of Thrust is refused, with this as its script.
fn refused(script: &str, tags: &str) -> Vec<String> {
    let answers = ["\n", "\r\n"].map(|line_end| {
        let [script, options] =
            [&format!("#!/bin/bash\n{script}\n"), OPTIONS].map(|text| text.replace('\n', line_end));
        let files = [
            ("ci/build_thrust.sh", script.as_str()),
            ("ci/options.sh", options.as_str()),
            (
                "ci/util/targets.sh",
                "while (($#)); do case $1 in --only) shift; shift;; *) exit 2;; esac; done",
            ),
            (
                "ci/util/lenient.sh",
                "parse() {\n case $1 in\n -py) shift 2;;\n *) shift;;\n esac\n}",
            ),
        ];
        warnings(
            &format!("{{jobs: [build], project: thrust, {tags}}}"),
            &files,
        )
    });
    assert_eq!(answers[0], answers[1]);
    answers[0]
        .iter()
        .map(|one| one.split_once(" refuses ").unwrap().1.into())
        .collect()
}

#[test]
fn a_shell_script_refuses_what_the_file_that_it_sources_does() {
    for script in [
        r#"source "$(dirname "${BASH_SOURCE[0]}")/options.sh""#,
        ". ./options.sh",
        "exec $root/ci/options.sh \"$@\"",
    ] {
        assert_eq!(
            refused(
                script,
                "std: 17, cmake_options: '-Wno-dev', args: '-v -DA=1'"
            ),
            NONE
        );
        assert_eq!(refused(script, "args: '-x'"), ["`-x`"]);
        assert_eq!(refused(script, "sm: 90"), ["`-arch`"]);
        assert_eq!(
            refused(script, "args: '--odd -cmake-options -Wno-dev --odder'"),
            ["`--odd` and `--odder`"]
        );
    }
}

#[test]
fn a_switch_list_adds_to_the_flags_and_its_loop_refuses_nothing() {
    let switches = "rest=\"$(\"${here}/util/switches.sh\" \\\n -quick \\\n -- \"$@\")\"\nset -- $rest\nwhile true; do case \"$1\" in -quick) shift;; --) break;; *) exit 1;; esac; done";
    assert_eq!(refused(switches, "args: '-slow'"), NONE);
    let script = format!("{switches}\nsource \"${{here}}/options.sh\"");
    assert_eq!(refused(&script, "args: '-quick -v'"), NONE);
    assert_eq!(refused(&script, "args: '-slow'"), ["`-slow`"]);
}

#[test]
fn arguments_that_are_hidden_from_one_script_are_judged_by_the_next() {
    let script = "kept=(\"$@\")\nset --\nsource ./options.sh\nset -- \"${kept[@]}\"\ncmd=(\"${here}/util/targets.sh\" \"$@\")\n\"${cmd[@]}\"";
    assert_eq!(refused(script, "args: '--only -x'"), NONE);
    assert_eq!(refused(script, "std: 17"), ["`-std`"]);
}

#[test]
fn what_the_text_does_not_settle_gets_no_warning() {
    for script in [
        "make",
        "source ./util/lenient.sh\nparse \"$@\"",
        "source ./options.sh\npython3 tool.py \"$@\"",
        "source \"$settings\"\nsource ./options.sh",
        "./options.sh",
        "source ./build_thrust.sh",
    ] {
        assert_eq!(refused(script, "args: '--odd'"), NONE, "{script}");
    }
}

fn on_windows(script: &str, tags: &str) -> Vec<String> {
    warnings(
        &format!("{{jobs: [build], project: thrust, cxx: msvc, {tags}}}"),
        &[("ci/windows/build_thrust.ps1", script)],
    )
}

#[test]
fn a_powershell_script_takes_its_names_aliases_and_their_unique_prefixes() {
    let script = "\u{feff}<# It's (odd #>\r\nPARAM(\r\n [Parameter(Mandatory = $false)] # a, b\r\n [Alias(\"std\")][ValidateSet(17)][int]$Standard = 17,\r\n [Alias('no-lid', 'nl')][switch]$Skip,\r\n [string]$Options = \"a,b\"\r\n)";
    assert_eq!(
        on_windows(script, "std: 17, args: '-NO-LID -opt -x -Verbose -nl'"),
        NONE
    );
    let only = |tags| on_windows(script, tags).concat();
    assert_eq!(
        only("std: 20"),
        "refused-flag at 20: `ci/windows/build_thrust.ps1` refuses `-std 20`"
    );
    assert_eq!(
        only("cmake_options: '-DA'"),
        "refused-flag at '-DA': `ci/windows/build_thrust.ps1` refuses `-cmake-options`"
    );
    assert!(only("args: '--no-lid'").ends_with("refuses `--no-lid`"));
    assert!(only("args: '-s'").ends_with("refuses `-s`"));
    for lenient in [
        "param([int]$Std)",
        "Param([Parameter(ValueFromRemainingArguments = $true)][string[]]$Rest)",
        "make",
    ] {
        assert_eq!(on_windows(lenient, "args: '--odd -odder'"), NONE);
    }
}

#[test]
fn an_absent_script_is_named_on_the_value_that_asks_for_it() {
    let linux = [
        ("ci/build_thrust.sh", "#!"),
        ("ci/test_cudax.sh", "#!"),
        ("ci/build_stdpar.sh", "make"),
    ];
    let found = |entry| warnings(entry, &linux).concat();
    assert_eq!(
        found("{jobs: [build], project: thrust, cxx: [gcc, msvc]}"),
        "missing-script at msvc: the repository has no `ci/windows/build_thrust.ps1`"
    );
    assert_eq!(
        found("{jobs: [test], project: cudax}"),
        "missing-script at [test]: the repository has no `ci/build_cudax.sh`"
    );
    assert_eq!(
        found("{jobs: [build], project: stdpar}"),
        "script-not-executable at build: `ci/build_stdpar.sh` cannot be executed"
    );
}

#[test]
fn a_repository_without_scripts_presets_or_devcontainers_says_nothing_of_them() {
    assert_eq!(
        warnings("{jobs: [build], project: thrust, args: '--preset x'}", &[]),
        NONE
    );
}

#[test]
fn a_preset_may_come_from_an_included_file_and_may_not_be_hidden() {
    let files = [
        (
            "CMakePresets.json",
            r#"{"include": ["cmake/more.json"], "configurePresets": [{"name": "base", "hidden": true}]}"#,
        ),
        (
            "cmake/more.json",
            r#"{"include": ["../CMakePresets.json"], "configurePresets": [{"name": "all"}]}"#,
        ),
    ];
    let found = |args, files| {
        warnings(
            &format!("{{jobs: [build], project: thrust, args: '{args}'}}"),
            files,
        )
        .len()
    };
    assert_eq!(
        ["--preset all", "--preset base", "--preset=\"al\""].map(|args| found(args, &files[..])),
        [0, 1, 1]
    );
    assert_eq!(found("--preset al", &files[..1]), 0);
}

#[test]
fn the_devcontainers_that_are_checked_in_decide() {
    let files = [(".devcontainer/cuda13.0-gcc13/devcontainer.json", "{}")];
    assert_eq!(
        warnings(
            "{jobs: [build], project: thrust, ctk: '13.0', cxx: [gcc13, gcc14, msvc2022]}",
            &files
        ),
        [
            "missing-devcontainer at gcc14: the repository has no `.devcontainer/cuda13.0-gcc14/devcontainer.json`"
        ]
    );
}

#[test]
fn another_projects_job_is_no_mistake_if_the_script_takes_its_flags() {
    let found = |arm| {
        let script = format!("#!\ncase $1 in {arm}) ;; esac");
        warnings(
            "{jobs: [build_nolid], project: thrust}",
            &[("ci/build_thrust.sh", &script)],
        )
        .concat()
    };
    assert_eq!(found("-no-lid"), "");
    assert!(found("-other").starts_with("foreign-job"));
    assert_eq!(
        found("*) exit 1;; -other"),
        "refused-flag at build_nolid: `ci/build_thrust.sh` refuses `-no-lid`"
    );
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn no_script_stops_the_check(
        script in r#"(case |\$1 | in |esac|;;|\$\(|=\(|[(){}\[\]"'`\\#,\né]|<<|<#|param|"\$@"|\. options\.sh|-x){0,60}"#
    ) {
        let files = [("ci/build_thrust.sh", &*format!("#!\n{script}")), ("ci/options.sh", &script), ("ci/windows/build_thrust.ps1", &script)];
        let found = warnings("{jobs: [build], project: thrust, cxx: [gcc, msvc], args: '-y'}", &files);
        prop_assert!(found.iter().all(|one| one.starts_with("refused-flag at '-y'")), "{found:?}");
    }
}

#[test]
fn the_standing_workflows_get_one_warning_for_all_missing_devcontainers() {
    let files = [(".devcontainer/cuda13.0-gcc13/devcontainer.json", "{}")];
    let nightly = "nightly:\n- {jobs: [build], ctk: '13.0', cxx: [gcc14, gcc12]}\n- {jobs: [build], ctk: '13.0', cxx: gcc14, std: 20}";
    assert_eq!(
        warnings(nightly, &files),
        [
            "missing-devcontainer at gcc14: `.devcontainer` lacks 2 devcontainers: cuda13.0-gcc12 and cuda13.0-gcc14"
        ]
    );
}

#[test]
fn a_script_that_many_entries_need_gets_one_warning() {
    let entries =
        (11..16).map(|gcc| format!("    - {{jobs: [build], project: cudax, cxx: gcc{gcc}}}\n"));
    let matrix = SAMPLE.replace(
        "\n  nightly:\n",
        &format!("\n  many:\n{}  nightly:\n", String::from_iter(entries)),
    );
    for (path, message) in [
        (
            "ci/other.sh",
            "the repository has no `ci/build_cudax.sh` (5 entries)",
        ),
        (
            "ci/build_cudax.sh",
            "`ci/build_cudax.sh` cannot be executed (5 entries)",
        ),
    ] {
        let files = Rc::new(Files(vec![(path.into(), String::new())]));
        let read = Workspace::read(Some(("ci/matrix.yaml", &matrix)), None);
        let workspace = Workspace::in_checkout(
            read.file.clone(),
            None,
            Some(Rc::new(CheckoutReader::new(files))),
        );
        let found = diagnose(&workspace.plan(&Selection::workflow("many")));
        let found = found.iter().filter(|one| one.severity() != Severity::Note);
        assert_eq!(Vec::from_iter(found.map(|one| &*one.message)), [message]);
    }
}

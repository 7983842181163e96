//! The commands of the gates, run on the sample files.

use std::io::{Seek, Write};
use std::process::Command;

use fanout_gates::{BROKEN_COMMIT, IMPORT_CHECKER, MENDED_COMMIT, SAMPLE_RUNS_ALLOWED};

const ROUTE: &str = "route --tier ci-tier.json --impact ci-impact.json --lanes ci-lanes.json";
const CHANGES: &str = "changes projects.yaml --file -";

/// The exit code, standard output and standard error.
fn fanout(arguments: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).unwrap();
    stdin.rewind().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_fanout"))
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../static/gates"))
        .args(arguments.split(' '))
        .stdin(stdin)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn cut(sha: &str, evidence: &str) -> String {
    format!("cut --legs candidate-legs.json --sha {sha} {evidence}")
        .trim_end()
        .to_owned()
}

fn as_powershell_saves(text: &str) -> Vec<u8> {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn changes_gives_the_projects_and_with_a_matrix_the_jobs() {
    let (code, out, _) = fanout(&format!("{CHANGES} --format github"), "cudax/a.cu\n");
    assert_eq!(
        (code, &*out),
        (0, "FULL_BUILD=cudax\nLITE_BUILD=cccl_c_stf python\n")
    );
    let with_matrix = format!("{CHANGES} --matrix ../sample-matrix.yaml -m [skip-docs]");
    let (code, out, _) = fanout(&with_matrix, "test/stdpar/a.cpp");
    assert_eq!(code, 0);
    assert!(
        out.contains("NVHPC stdpar") && out.contains("1 job.\nThe merge is blocked"),
        "{out}"
    );
    let (_, out, _) = fanout(&format!("{with_matrix} --format json"), "test/stdpar/a.cpp");
    let report: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!(report["plan"]["jobs"][0]["project"], "stdpar");
}

#[test]
fn route_says_why_each_leg_builds() {
    let (code, out, _) = fanout(
        &format!("{ROUTE} --event pull-request.json --file -"),
        IMPORT_CHECKER,
    );
    assert_eq!(code, 0);
    assert!(
        out.contains("builds     x64-sycl  The selector `sycl_zip` is set."),
        "{out}"
    );
    assert!(out.contains("Light tier: 2 of 6 legs build."), "{out}");
}

#[test]
fn blind_spots_need_no_diff_and_no_event() {
    let (_, out, _) = fanout(
        "changes projects.yaml --matrix ../sample-matrix.yaml --blind-spots",
        "",
    );
    assert!(out.starts_with("hole[no-lite-entry]: python_tsan"), "{out}");
    let (_, out, _) = fanout(
        &format!(
            "{} --blind-spots",
            ROUTE.replace("tier.json", "tier-before.json")
        ),
        "",
    );
    assert!(
        out.contains("hole[full-tier-only]: windows.yml / x64-sycl"),
        "{out}"
    );
}

#[test]
fn the_cut_exits_with_zero_only_when_every_leg_is_green() {
    assert_eq!(
        fanout(
            &cut(MENDED_COMMIT, "runs-refused.json runs-allowed.json"),
            ""
        )
        .0,
        0
    );
    let (code, out, _) = fanout(
        &cut(BROKEN_COMMIT, "runs-refused.json runs-allowed.json"),
        "",
    );
    assert!(
        code == 1 && out.contains("gh workflow run windows.yml"),
        "{out}"
    );
    let (code, out, _) = fanout(&cut(MENDED_COMMIT, ""), "");
    assert!(code == 1 && out.contains("gh api --paginate"), "{out}");
    for unusable in ["-", "missing.json"] {
        let (code, out, _) = fanout(
            &cut(MENDED_COMMIT, &format!("runs-allowed.json {unusable}")),
            "",
        );
        assert_eq!((code, &*out), (2, ""));
    }
}

#[test]
fn files_from_powershell_give_the_same_answer() {
    for (arguments, text) in [
        (CHANGES.to_owned(), "cub/é.h\npython/a.py\n"),
        (format!("{ROUTE} --event -"), "{\n\"name\": \"schedule\"}\n"),
        (cut(MENDED_COMMIT, "-"), SAMPLE_RUNS_ALLOWED),
    ] {
        let clean = fanout(&arguments, text);
        assert_eq!(clean.0, 0);
        assert_eq!(fanout(&arguments, as_powershell_saves(text)), clean);
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let evidence = SAMPLE_RUNS_ALLOWED.replace("Images of ", r"\u001b[2J");
    for (arguments, input) in [
        (CHANGES.to_owned(), r#""docs/\033[2J""#),
        (format!("{ROUTE} --event -"), r#"{"name": "\u001b[2J"}"#),
        (cut(MENDED_COMMIT, "-"), &evidence),
        (cut(MENDED_COMMIT, "-"), r#"{"message": "\u001b[2J"}"#),
    ] {
        let (_, out, errors) = fanout(&arguments, input);
        let shown = out + &errors;
        assert!(
            shown.contains(r"\u{1b}[2J") && !shown.contains('\u{1b}'),
            "{shown}"
        );
    }
}

#[test]
fn standard_input_serves_only_one_input() {
    let (code, _, errors) = fanout(
        &format!("{ROUTE} --event - --file -"),
        r#"{"name": "push"}"#,
    );
    assert!(code == 2 && errors.contains("only one"), "{errors}");
}

//! The matrix commands, run as people run them.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use fanout_matrix::SAMPLE;
use serde_json::Value;
use tempfile::TempDir;

struct Done {
    code: i32,
    out: String,
    err: String,
}

impl Done {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

fn run(folder: &Path, args: &[&str], input: &str) -> Done {
    let output = output_of(folder, args, input.as_bytes());
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Done {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn output_of(folder: &Path, args: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fanout"));
    command.args(args).current_dir(folder).env("NO_COLOR", "1");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

fn fanout(args: &[&str]) -> Done {
    run(&std::env::temp_dir(), args, "")
}

fn with_override(entries: &str) -> String {
    SAMPLE.replacen(
        "\n  override:\n",
        &format!("\n  override:\n    - {entries}\n"),
        1,
    )
}

fn folder_with(matrix: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("m.yaml"), matrix).unwrap();
    folder
}

#[test]
fn an_entry_expands_with_no_file() {
    let done = fanout(&["expand", "--entry", "{jobs: [test], project: thrust}"]);
    let expected = "\
Id  Project  Job         Toolkit  Host compiler  Device compiler  Runner
E   Thrust   build       13.4     GCC16          nvcc             linux-amd64-cpu16
I   Thrust   └ test_cpu  13.4     GCC16          nvcc             linux-amd64-cpu16
M   Thrust   └ test_gpu  13.4     GCC16          nvcc             linux-amd64-gpu-t4-latest-1

override: 3 jobs, 1 on a GPU runner.
An override blocks the merge until it is emptied.
Definitions: the built-in sample of 2026-09-03. Give a matrix file to use its own.
";
    assert_eq!(
        (done.code, done.out.as_str(), done.err.as_str()),
        (0, expected, "")
    );
}

#[test]
fn an_error_is_shown_as_rustc_shows_one() {
    let done = fanout(&[
        "expand",
        "--entry",
        "- {jobs: [build], args: é, cxx: gcc-12}",
        "--format",
        "workflow-json",
    ]);
    let expected = "\
error[unknown-compiler]: unknown host compiler `gcc-12`
 --> entry:1:33
  |
1 | - {jobs: [build], args: é, cxx: gcc-12}
  |                                 ^^^^^^
  |
  = note: CI stops here, so no job of the workflow runs.
  = help: Did you mean `gcc12`?

";
    assert_eq!(
        (done.code, done.out.as_str(), done.err.as_str()),
        (1, "", expected)
    );
}

#[test]
fn a_long_line_is_cut_and_keeps_its_column() {
    let done = fanout(&[
        "check",
        "--entry",
        &format!("{{jobs: [build], args: {}, cxx: 5}}", "é".repeat(5000)),
    ]);
    assert!(
        done.err.contains("entry:1:5030") && done.err.len() < 2000,
        "{}",
        done.err
    );
}

#[test]
fn out_dir_holds_cis_files_and_no_stale_override() {
    let folder = folder_with(&with_override("{jobs: [build], project: thrust}"));
    let read = |name: &str| fs::read_to_string(folder.path().join("out").join(name)).ok();
    assert_eq!(
        run(folder.path(), &["expand", "m.yaml", "--out-dir", "out"], "").code,
        0
    );
    assert_eq!(
        read("job_list.txt").unwrap(),
        "     Thrust nvcc GCC:\n   1 id: A      standalone    [CTK13.4 GCC16] Build(amd64)\n"
    );
    assert_eq!(
        read("job_ids.json").unwrap(),
        "{\n  \"A\": \"Thrust nvcc GCC [CTK13.4 GCC16] Build(amd64)\"\n}"
    );
    assert!(
        read("runner_summary.json")
            .unwrap()
            .contains(r"|    1 | `linux-amd64-cpu16`\n")
    );
    assert!(
        read("override.json")
            .unwrap()
            .contains("\"project\": \"thrust\"")
    );
    run(
        folder.path(),
        &[
            "expand",
            "m.yaml",
            "--workflows",
            "nightly",
            "--out-dir",
            "out",
        ],
        "",
    );
    assert_eq!(
        (read("override.json"), read("workflow.json").is_some()),
        (None, true)
    );
}

#[test]
fn warnings_fail_only_on_request() {
    let args = ["check", "--entry", "{jobs: [build], std: 'xy'}"];
    assert_eq!(fanout(&args).code, 0);
    assert_eq!(fanout(&[&args[..], &["--deny-warnings"]].concat()).code, 1);
    let report = fanout(&[&args[..], &["--format", "json"]].concat()).json();
    let found = &report["diagnostics"][0];
    assert_eq!(
        (
            &report["version"],
            &found["code"],
            &found["column"],
            &found["end_column"]
        ),
        (&1.into(), &"invalid-std".into(), &22.into(), &26.into())
    );
}

#[test]
fn fix_changes_only_the_fault_in_a_file_as_windows_saves_it() {
    let saved = |project| {
        format!(
            "\u{feff}{}",
            with_override(&format!("{{jobs: [build], project: {project}}}  # é"))
                .replace('\n', "\r\n")
        )
    };
    let folder = folder_with(&saved("CUB"));
    assert_eq!(run(folder.path(), &["check", "m.yaml"], "").code, 1);
    assert_eq!(
        run(folder.path(), &["check", "m.yaml", "--fix"], "").code,
        0
    );
    assert_eq!(
        fs::read_to_string(folder.path().join("m.yaml")).unwrap(),
        saved("cub")
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(
        run(folder.path(), &["check", "-", "--fix"], "{jobs: build}\n").out,
        "{jobs: ['build']}\n"
    );
}

#[cfg(unix)]
#[test]
fn fix_keeps_a_link_and_the_files_owner_and_permissions() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    let folder = folder_with("{jobs: build}");
    let (file, link) = (
        folder.path().join("m.yaml"),
        folder.path().join("link.yaml"),
    );
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("m.yaml", &link).unwrap();
    // Only root may give a file away, and only root would change its owner by replacing it.
    let _ = chown(&file, Some(4321), Some(4321));
    let owner = || {
        fs::metadata(&file)
            .map(|file| (file.uid(), file.gid()))
            .unwrap()
    };
    let before = owner();
    run(folder.path(), &["check", "link.yaml", "--fix"], "");
    assert_eq!(owner(), before);
    assert_eq!(
        (
            link.is_symlink(),
            fs::metadata(&file).unwrap().permissions().mode() & 0o777
        ),
        (true, 0o640)
    );
    assert_eq!(fs::read_to_string(file).unwrap(), "{jobs: ['build']}");
}

#[test]
fn a_users_text_cannot_steer_the_terminal_or_github() {
    let entry = r#"- {jobs: [build], args: "\e[2J\n::stop-commands::x"}
- {jobs: ["a\n::error::%0A\e\x9b"]}"#;
    for command in [
        &["expand"][..],
        &["explain"],
        &["check", "--format", "github"],
    ] {
        let done = fanout(&[command, &["--entry", entry]].concat());
        let text = done.out + &done.err;
        assert!(
            !text.contains(|c: char| c.is_control() && c != '\n')
                && !text.contains("\n::stop")
                && !text.contains("\n::error::"),
            "{text}"
        );
    }
    let annotation = fanout(&["check", "--format", "github", "--entry", "{jobs: ['50%']}"]).out;
    assert!(annotation.starts_with("::error file=entry,line=1,endLine=1,col=9,endColumn=14,title=unknown-job::unknown job `50%25`%0ACI stops"), "{annotation}");
    assert_eq!(annotation.lines().count(), 1);
}

#[test]
fn diff_compares_files_or_workflows() {
    let folder = folder_with(SAMPLE);
    let with_gcc17 = SAMPLE.replacen("      16:", "      17: {stds: [17, 20, 23]}\n      16:", 1);
    let done = run(folder.path(), &["diff", "m.yaml", "-"], &with_gcc17);
    assert!(
        done.out.contains(" jobs: GCC16 to GCC17\n")
            && done.out.ends_with("still 114 jobs in all.\n"),
        "{}",
        done.out
    );
    let report = run(
        folder.path(),
        &[
            "diff",
            "m.yaml",
            "--new-workflows",
            "pull_request_lite",
            "--format",
            "json",
        ],
        "",
    )
    .json();
    let count = |key: &str| report[key].as_array().unwrap().len();
    assert_eq!(114 + count("added") - count("removed"), 28);
    let broken = run(
        folder.path(),
        &["diff", "m.yaml", "-", "--format", "markdown"],
        "workflows: [",
    );
    assert!(
        broken.code == 1
            && broken
                .out
                .contains("Unknown: CI would reject the new matrix.")
    );
}

#[test]
fn explain_answers_for_a_question_a_job_and_a_line() {
    let explain = |subject: &[&str]| {
        let entries =
            "- {jobs: [test], project: cudax, cxx: msvc}\n- {jobs: [install], project: packaging}";
        fanout(
            &[
                &["explain", "--entry", entries, "--format", "json"],
                subject,
            ]
            .concat(),
        )
    };
    assert_eq!(
        explain(&["--ask", "cudax, test, msvc"]).json()["answer"]["outcome"],
        "excluded"
    );
    assert_eq!(
        explain(&["--job", "A"]).json()["jobs"][0]["override_entry"],
        "{jobs: ['install'], project: 'packaging'}"
    );
    assert_eq!(
        explain(&["--line", "1"]).json()["dropped"][0]["jobs"][0],
        "test"
    );
    assert_eq!(
        [["--job", "zz"], ["--line", "9"], ["--ask", "what"]].map(|subject| explain(&subject).code),
        [2, 2, 2]
    );
}

#[test]
fn wrong_usage_and_unreadable_files_exit_with_2() {
    for args in [
        &["expand", "no-such-file.yaml"][..],
        &["expand", "--entry", " "],
        &["check"],
        &["diff", "-", "-"],
        &["expand", "."],
    ] {
        let done = fanout(args);
        assert!(
            done.code == 2 && done.out.is_empty() && done.err.starts_with("error: "),
            "{args:?}: {}",
            done.err
        );
    }
}

#[test]
fn jobs_are_narrowed_and_counted() {
    let expand = |flags: &[&str]| {
        let entry = "{jobs: [test], project: [thrust, cudax], cxx: [gcc13, clang]}";
        fanout(&[&["expand", "--entry", entry], flags].concat())
    };
    let summary = "Project  Jobs  On GPUs\ncudax    4     2\nThrust   6     2\n\noverride: 10 jobs, 4 on GPU runners.\n";
    assert!(expand(&["--summary"]).out.starts_with(summary));
    assert_eq!(
        expand(&[
            "--where",
            "!clang",
            "--group-by",
            "project,gpu",
            "--format",
            "csv"
        ])
        .out,
        "project,gpu,jobs,gpu_jobs\r\ncudax,,1,0\r\ncudax,T4,1,1\r\nThrust,,2,0\r\nThrust,T4,1,1\r\n"
    );
    let report = expand(&[
        "--group-by",
        "cxx",
        "--exclude-gpu-jobs",
        "--format",
        "json",
    ])
    .json();
    assert_eq!(
        report["rows"][1],
        serde_json::json!({"values": ["GCC13"], "jobs": 3, "gpu_jobs": 0})
    );
    assert!(
        expand(&["--summary", "--format", "markdown"])
            .out
            .ends_with("| cudax | 4 | 2 |\n| Thrust | 6 | 2 |\n")
    );
    for flags in [
        &["--group-by", "colour"][..],
        &["--summary", "--format", "yaml"],
        &["--where", "!msvcc"],
    ] {
        assert_eq!(expand(flags).code, 2, "{flags:?}");
    }
}

#[test]
fn an_explanation_leads_with_the_override_and_then_the_producers_command() {
    let out = fanout(&[
        "explain",
        "--entry",
        "{jobs: [test], project: cudax}",
        "--ask",
        "test",
    ])
    .out;
    let places = [
        "Override",
        "ci/build_cudax.sh",
        "ci/test_cudax.sh",
        "Runner",
        "entry:1:",
    ];
    let places = places.map(|text| {
        out.rfind(text)
            .unwrap_or_else(|| panic!("no {text} in {out}"))
    });
    assert!(places.is_sorted(), "{out}");
}

#[test]
fn fix_passes_on_standard_input_that_is_not_utf8_as_it_came() {
    let utf16 = "\u{feff}{jobs: build}\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    for input in [b"{jobs: build, args: caf\xe9}\n".to_vec(), utf16.collect()] {
        let output = output_of(&std::env::temp_dir(), &["check", "-", "--fix"], &input);
        assert_eq!((output.status.code(), output.stdout), (Some(1), input));
    }
}

//! Hostile sizes, with the command held to 512 MB: each is refused by name, or simply handled.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::process::{Command, Stdio};

use fanout_matrix::SAMPLE;
use tempfile::NamedTempFile;

const FANOUT: &str = env!("CARGO_BIN_EXE_fanout");

fn saved(text: &str) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}

/// The command, with at most so many megabytes of address space.
fn capped(megabytes: usize) -> Command {
    let script = format!(r#"ulimit -v {} && exec "$0" "$@""#, megabytes * 1024);
    let mut command = Command::new("sh");
    command.args(["-c", &script, FANOUT]);
    command
}

/// The exit code and the messages. Running out of memory gives no code.
fn expand(matrix: &str, format: &str) -> (Option<i32>, String) {
    let file = saved(matrix);
    let output = capped(512)
        .args(["expand", "--format", format])
        .arg(file.path())
        .stdout(Stdio::null())
        .output()
        .unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[track_caller]
fn assert_ends(matrix: &str, format: &str, code: i32, words: &str) {
    let (found, messages) = expand(matrix, format);
    assert!(
        found == Some(code) && messages.contains(words),
        "{found:?}: {messages:.600}"
    );
}

#[track_caller]
fn assert_refused(matrix: &str, limit: &str) {
    assert_ends(matrix, "json", 1, limit);
}

fn with_override(entries: &str) -> String {
    SAMPLE.replacen("  override:\n", &format!("  override:\n{entries}"), 1)
}

fn building(tags: &str) -> String {
    with_override(&format!(
        "    - {{jobs: [build], project: cudax, {tags}}}\n"
    ))
}

fn numbers(count: usize) -> String {
    format!("{:?}", Vec::from_iter(0..count))
}

#[test]
fn a_cross_product_of_a_billion() {
    let thousand = numbers(1000);
    let tags = format!("sm: {thousand}, py_version: {thousand}, py_ctk_mode: {thousand}");
    assert_refused(&building(&tags), "limit of 1,000,000 combinations");
}

#[test]
fn more_jobs_than_ci_has_ids() {
    let crossed = |count| {
        building(&format!(
            "py_version: {}, py_ctk_mode: {}",
            numbers(count),
            numbers(256)
        ))
    };
    assert_ends(&crossed(256), "workflow-json", 1, "CI's limit of 65,535");
    assert_refused(&crossed(400), "limit of 100,000 jobs");
}

#[test]
fn aliases_of_aliases() {
    let level = |level: usize| {
        format!(
            "a{level}: &a{level} [{}]\n",
            format!("*a{}, ", level - 1).repeat(9)
        )
    };
    let tower = |base: &str, height| {
        format!(
            "a0: &a0 {base}\n{}{SAMPLE}",
            String::from_iter((1..height).map(level))
        )
    };
    assert_refused(&tower("x", 12), "limit of 2 million values");
    assert_refused(&tower(&"x".repeat(100_000), 5), "limit of 32 MB of text");
}

#[test]
fn deep_nesting_however_it_is_written() {
    let by_alias = (1..100).map(|level| format!("- &a{level} [*a{}]\n", level - 1));
    for text in [
        "[".repeat(10_000),
        "{a: ".repeat(10_000),
        "- ".repeat(10_000),
        format!("- &a0 x\n{}", String::from_iter(by_alias)),
    ] {
        assert_refused(&text, "limit of 64 levels");
    }
}

#[test]
fn a_cycle_in_needs_ends_as_it_does_in_ci() {
    let matrix = with_override("    - {jobs: [test], project: cudax}\n")
        .replace("  build: {gpu: false}", "  build: {needs: test}");
    assert_ends(&matrix, "json", 0, "runs more than once");
}

#[test]
fn five_megabytes_are_read_and_nine_are_not() {
    let entry = "    - {jobs: ['build'], project: 'cudax', std: 'max', ctk: '12.X', cxx: 'gcc12'}  # one of very many\n";
    let of_size = |bytes: usize| with_override(&entry.repeat(bytes / entry.len()));
    assert_eq!(
        expand(&of_size(5 << 20), "workflow-json"),
        (Some(0), String::new())
    );
    assert_refused(&of_size(9 << 20), "limit of 8 M");
}

#[test]
fn eight_megabytes_of_tiny_values() {
    for value in ["a,", "?,"] {
        assert_refused(
            &format!("[{}]", value.repeat(4_000_000)),
            "limit of 2 million values",
        );
    }
}

#[test]
fn long_texts_in_many_jobs() {
    let (long, limit) = ("x".repeat(1_000_000), "bytes of job names and commands");
    assert_refused(
        &building(&format!("py_version: {}, args: {long}", numbers(60_000))),
        limit,
    );
    assert_refused(
        &building(&format!(
            "py_version: {}, args: \"{}\"",
            numbers(6),
            "\\0".repeat(1_000_000)
        )),
        limit,
    );
    let many = building(&format!("py_version: {}", numbers(1000)));
    assert_refused(
        &many.replace("  cudax:\n", &format!("  cudax:\n    name: {long}\n")),
        limit,
    );
    assert_ends(
        &building(&format!("py_version: {}", numbers(20_000))),
        "workflow-json",
        1,
        "bytes of entries repeated",
    );
}

#[test]
fn a_workflow_json_larger_than_its_plan_is_streamed() {
    let matrix = building(&format!("py_version: {}", numbers(3_500)));
    assert_ends(&matrix, "workflow-json", 0, "github-limit");
}

#[test]
fn floods_of_errors_and_warnings() {
    assert_refused(
        &with_override(&"    - {jobs: [nope]}\n".repeat(2000)),
        "limit of 500 errors",
    );
    let careless = "    - {jobs: [build], project: cudax, py_version: 3.10}\n";
    assert_ends(
        &with_override(&careless.repeat(2000)),
        "json",
        0,
        "limit is 500 of this kind",
    );
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(FANOUT);
    let output = command
        .args(["expand", "--format", "workflow-json"])
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!(
        (output.status.code(), output.stderr.as_slice()),
        (Some(0), &b""[..])
    );
}

#[test]
fn explain_lists_a_few_of_half_a_million_dropped_combinations() {
    let tags = format!(
        "cxx: msvc, std: 17, py_version: {}, sm: {}",
        numbers(1000),
        numbers(500)
    );
    let file = saved(&building(&tags));
    let output = capped(512)
        .arg("explain")
        .arg(file.path())
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success() && text.contains("And 499,980 more combinations"),
        "{text:.600}"
    );
}

#[test]
fn check_holds_one_file_at_a_time() {
    // The text alone of all these files is larger than the cap.
    let file = saved(&format!("{SAMPLE}# {}\n", "x".repeat(4 << 20)));
    for format in ["text", "json"] {
        let output = capped(96)
            .args(["check", "--format", format])
            .args([file.path(); 30])
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(0), "{format}");
    }
}

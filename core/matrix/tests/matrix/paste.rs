//! What people paste, and that every place points into the text as pasted.

use fanout_matrix::{Content, ENTRY_ID, Pasted, Workspace, recognise};
use fanout_syntax::{Code, Node, Source, Style, apply_fixes};

const A: &str = "{jobs: ['build'], cxx: 'gcc'}";
const B: &str = "{jobs: ['test']}";

fn source(text: &str) -> Source {
    let text = text.replace("$A", A).replace("$B", B);
    Source::new(ENTRY_ID, "entry", text)
}

fn assert_placed(source: &Source, node: &Node) {
    if let (Some(text), Style::Plain | Style::SingleQuoted) = (node.as_text(), node.style) {
        assert_eq!(source.slice(node.span).trim_matches('\''), text);
    }
    let pairs = node
        .pairs()
        .iter()
        .flat_map(|pair| [&pair.key, &pair.value]);
    for child in pairs.chain(node.as_list().unwrap_or_default()) {
        assert_placed(source, child);
    }
}

fn summary(source: &Source, pasted: &Pasted) -> String {
    let flow = |node: &Node| {
        assert_placed(source, node);
        node.value.flow()
    };
    let parts: Vec<_> = match &pasted.content {
        Content::Empty => vec!["empty".into()],
        Content::Matrix(_) => vec!["matrix".into()],
        Content::Workflows(all) => all
            .iter()
            .map(|pair| format!("{}={}", pair.key.value, flow(&pair.value)))
            .collect(),
        Content::Entries(entries) => entries.iter().map(flow).collect(),
    };
    parts.join(" ").replace(A, "$A").replace(B, "$B")
}

#[track_caller]
fn check(text: &str, expected: &str, wrapping: Option<&str>) {
    for text in [
        text.to_owned(),
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}\n"),
    ] {
        let source = source(&text);
        let pasted = recognise(&source).unwrap_or_else(|error| panic!("{text:?}: {error:?}"));
        assert_eq!(summary(&source, &pasted), expected, "{text:?}");
        assert_eq!(pasted.wrapping.map(|(_, name)| name), wrapping, "{text:?}");
    }
}

#[test]
fn entries_in_any_style_at_any_indent() {
    for text in [
        "$A",
        "      - $A",
        "jobs: [build]\ncxx: gcc",
        "    - jobs:\n        - build\n      cxx: gcc",
        r#"[{"jobs":["build"],"cxx":"gcc"}]"#,
    ] {
        check(text, "$A", None);
    }
    check(
        "{gpus: h100, jobs: [test]}",
        "{gpus: 'h100', jobs: ['test']}",
        None,
    );
    check("project: thrust", "{project: 'thrust'}", None);
    check("  # nothing here: only words\n", "empty", None);
}

#[test]
fn several_entries_however_they_were_copied() {
    for text in [
        "- $A\n- $B",
        "- $A\n    # more\n    - $B",
        "    - $A\n- $B",
        "$A\n$B",
        "$A # one\n\n$B # two",
        "  $A,\n  $B,",
        "$A\n    - $B",
        "{jobs: ['build'],\n cxx: 'gcc'}\n$B",
        "- jobs: [build]\n      cxx: gcc\n    - jobs: [test]",
    ] {
        check(text, "$A $B", None);
    }
    check("- jobs: [build]\n      cxx: gcc", "$A", None);
    check("jobs: [build]\n      cxx: gcc", "$A", None);
}

#[test]
fn workflows_with_or_without_their_heading() {
    check("  override:\n    - $A", "override=[$A]", None);
    check("overide:\n- $A", "overide=[$A]", None);
    check("override:", "override=null", None);
    check(
        "workflows:\n  nightly:\n    - $A\n  weekly: []",
        "nightly=[$A] weekly=[]",
        None,
    );
    check(
        "override:\n    - $A\n  nightly:\n    - $B",
        "override=[$A] nightly=[$B]",
        None,
    );
    check(
        "override:\n\n  nightly:\n    - $B",
        "override=null nightly=[$B]",
        None,
    );
}

#[test]
fn markdown_with_prose_around_it() {
    let fence = Some("a Markdown fence");
    check("Try this: é\n\n```yaml\n- $A\n```\nThanks: me", "$A", fence);
    check(
        "```sh\nls\n```\n  ~~~\n  override:\n    - $A\n  ~~~",
        "override=[$A]",
        fence,
    );
    check("```\n$A\n$B", "$A $B", fence);
    check("Add `- $A` to it.", "$A", fence);
    check("```\n# - $A\n```", "$A", fence);
    check("```yaml\nprojects: {}\njobs: {}\n```", "matrix", fence);
}

#[test]
fn commented_examples_without_their_sentences() {
    let marks = Some("comment marks");
    let example = "# Runs first: see below.\n  #\n  # Example:\n  # override:\n  #   # Slow: all of it\n  #   - { jobs: ['build'],\n  #       cxx: 'gcc' }\n  #\n  #   # Quick\n  #   - $B\n  #\n  # NOTE: keep the `override:` key.";
    check(example, "override=[$A, $B]", marks);
    check("# - $A\n#- $B", "$A $B", marks);
    check("# Like so:\n# jobs: [build]\n# cxx: gcc", "$A", marks);
    check(
        "# - jobs: [build]\n#   cxx: gcc\n# That is all.",
        "$A",
        marks,
    );
    check("# - $A\n- $B", "$B", None);
}

#[test]
fn the_entry_in_a_failed_jobs_log() {
    let printed = [
        "##[group]Run the step",
        "\x1b[36;1mecho -e \"\\e[1;34mOverride matrix entry:\\e[0m\"\x1b[0m",
        "\x1b[36;1mecho -e \"\\e[1;34m    $entry\\e[0m\"\x1b[0m",
        "\x1b[1;34mOverride matrix entry:\x1b[0m",
        "\x1b[1;34m    - $A\x1b[0m",
        "      later: output",
    ];
    let log = Some("log time stamps and colour codes");
    for prefix in [
        "",
        "2026-08-22T10:11:12.1234567Z ",
        "CUB / [C++17] Build\tRun job\t2026-08-22T10:11:12.1234567Z ",
        "Sat, 22 Aug 2026 10:11:12 GMT ",
    ] {
        let lines = printed.map(|line| format!("{prefix}{line}"));
        for escape in ["\x1b", "^[", ""] {
            check(&lines.join("\n").replace('\x1b', escape), "$A", log);
            check(&lines[4].replace('\x1b', escape), "$A", log);
        }
    }
    check("Override matrix entry:\n    - $A", "$A", log);
    check(
        "Override matrix entry:\n    - jobs: [build]\n      cxx: gcc\nDone",
        "$A",
        log,
    );
}

#[test]
fn a_broken_whole_file_is_never_repaired() {
    for text in [
        "workflows: {}\n  projects: {}\n  gpus: {}",
        "projects: {}\nnote: |\n  ```\n  - $A\n  ```\ngpus: [",
        "projects: {}\ngpus: \x1b[0m{}",
    ] {
        assert_eq!(
            recognise(&source(text)).unwrap_err().code,
            Code::YamlSyntax,
            "{text}"
        );
    }
}

#[test]
fn fixes_apply_to_the_text_as_pasted() {
    for wrapped in [
        "é\n```\n- ENTRY\n```",
        "  # - ENTRY",
        "- $A\n    - ENTRY",
        "$A\nENTRY",
        "\x1b[1;34m    - ENTRY\x1b[0m",
    ] {
        let broken = source(&wrapped.replace("ENTRY", "{jobs: ['a'] cxx: gcc}"));
        let error = recognise(&broken).unwrap_err();
        let mended = source(&wrapped.replace("ENTRY", "{jobs: ['a'], cxx: gcc}"));
        assert_eq!(apply_fixes(&broken.text, &error.fix).0, mended.text);
    }
}

#[test]
fn a_no_break_space_after_a_colon_is_named_and_replaced() {
    let entry = "{jobs: [build], cxx:\u{a0}gcc}";
    let errors = Workspace::read(None, Some(entry))
        .plan(&Default::default())
        .errors;
    assert!(errors[0].help.contains("U+00A0"), "{errors:?}");
    assert_eq!(
        apply_fixes(entry, &errors[0].fix).0,
        "{jobs: [build], cxx: gcc}"
    );
}

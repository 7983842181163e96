use fanout_gates::{ChangedPaths, GateInput};
use fanout_syntax::limits;
use proptest::prelude::*;

use crate::support::assert_mentions;

/// Each change as `STATUS [OLD>]PATH`.
fn read(text: &str) -> Vec<String> {
    let changes = ChangedPaths::read(GateInput::new("diff", text))
        .unwrap()
        .changes
        .into_iter();
    let old = |path: Option<String>| path.map_or(String::new(), |path| path + ">");
    changes
        .map(|change| format!("{} {}{}", change.status, old(change.old_path), change.path))
        .collect()
}

#[test]
fn a_bare_path_counts_as_modified() {
    let text = "\u{feff}a.c\r\n\r\n  docs/a b.md  \rM\nCI notes.txt";
    assert_eq!(
        read(text),
        ["M a.c", "M docs/a b.md", "M M", "M CI notes.txt"]
    );
}

#[test]
fn name_status_keeps_the_whole_status_and_both_sides() {
    let text = "A\tx y\nR087\told a\tnew b\nC100\ta\tb\nD       gone\nR100    p    q\n";
    assert_eq!(
        read(text),
        [
            "A x y",
            "R087 old a>new b",
            "C100 a>b",
            "D gone",
            "R100 p>q"
        ]
    );
}

#[test]
fn short_status_reads_both_columns() {
    let text = "## main\n M a\nM  b\nMM c\n?? d\nAM e\n D f\nMD g\nR  h -> i\nUU j\n!! k\nRM \"l -> m\" -> n";
    let expected = [
        "M a",
        "M b",
        "M c",
        "A d",
        "A e",
        "D f",
        "D g",
        "R h>i",
        "U j",
        "R l -> m>n",
    ];
    assert_eq!(read(text), expected);
}

#[test]
fn a_fence_around_the_list_is_no_path() {
    assert_eq!(read("```text\n---\na.c\n```\n"), ["M a.c"]);
}

#[test]
fn quoted_paths_are_unquoted() {
    let text = "\"caf\\303\\251.c\"\nA\t\"a\\tb\\\"\\\\\"\n?? \"x y\"";
    assert_eq!(read(text), ["M café.c", "A a\tb\"\\", "A x y"]);
}

#[test]
fn a_git_patch_gives_every_kind_of_change() {
    let text = r#"Subject: a message
---
 a | 2 +-
diff --git a/a b/c.sql b/a b/c.sql
index 1..2 100644
--- a/a b/c.sql
+++ b/a b/c.sql
@@ -1,2 +1,2 @@
--- a/comment
+++ b/comment

diff --git a/empty b/empty
new file mode 100644
diff --git a/logo.png b/logo.png
deleted file mode 100644
Binary files a/logo.png and /dev/null differ
diff --git a/old name b/new
similarity index 87%
rename from old name
rename to new
diff --git "a/caf\303\251" "b/caf\303\251"
old mode 100644
new mode 100755
diff --git src/bare src/bare
diff --git i/src/x w/src/x
"#;
    let expected = [
        "M a b/c.sql",
        "A empty",
        "D logo.png",
        "R087 old name>new",
        "M café",
        "M src/bare",
        "M src/x",
    ];
    assert_eq!(read(text), expected);
    assert_eq!(read(&text.replace('\n', "\r\n")), expected);
}

#[test]
fn a_plain_unified_diff_needs_no_git_header() {
    let text = "--- a/x.c\t2026-01-01\n+++ b/x.c\t2026-01-02\n@@ -1 +1 @@\n-a\n\\ No newline at end of file\n+b\n\
        --- /dev/null\n+++ b/new.c\n@@ -0,0 +1 @@\n+a\n--- a/old.c\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n";
    assert_eq!(read(text), ["M x.c", "A new.c", "D old.c"]);
}

#[test]
fn other_output_of_git_is_refused_with_its_line() {
    for (text, part) in [
        ("a\n3\t1\tsrc/a.c", "diff:2:1"),
        ("R100\tonly-one", "two paths"),
        ("a\0b\0", "-z"),
        ("diff --git \n", "names no file"),
        ("On branch main", "long form"),
        (" a.c | 2 +-\n 1 file changed, 1 insertion(+)", "--stat"),
        ("\u{1b}[1mdiff --git a/a b/a", "colour"),
        ("fatal: bad revision", "error from git"),
        (&"a\n".repeat(limits::CHANGED_PATHS + 1), "limit of 50000"),
    ] {
        assert_mentions(
            ChangedPaths::read(GateInput::new("diff", text)).expect_err(part),
            &[part],
        );
    }
}

#[test]
fn paths_are_read_as_git_would_write_them() {
    let text = "./cub/a.cu\ncub\\b.cu\n.\\cub\\c.cu\nM\t././cub//d.cu\n?? new/";
    assert_eq!(
        read(text),
        [
            "M cub/a.cu",
            "M cub/b.cu",
            "M cub/c.cu",
            "M cub/d.cu",
            "A new/"
        ]
    );
}

#[test]
fn the_header_of_a_commit_is_skipped_and_the_head_commits_message_is_kept() {
    let commit = |message: &str, rest: &str| {
        format!(
            "commit 1a2b3c4d (HEAD -> a)\nMerge: 1 2\nAuthor: A <a@example.com>\nDate:   Mon\n\n    Title\n\n    {message}\n\n{rest}\n\n"
        )
    };
    let mail = |message: &str| {
        format!(
            "From 1a2b3c4d Mon Sep 17\nSubject: {message}\n\n---\n a | 1 +\ndiff --git a/a b/a\n"
        )
    };
    for text in [
        commit("head", "M\ta"),
        commit("head", "Notes:\n    older\n\na").replace('\n', "\r\n"),
        commit("head", "a") + &commit("older", "a"),
        commit("head", "diff --git a/a b/a\n@@ -1 +1 @@\n     older")
            + &commit("older", "diff --git a/a b/a"),
        mail("older") + &mail("head"),
        "1a2b3c4 head\nM\ta\n5d6e7f8 older\nM\ta".to_owned(),
    ] {
        let diff = ChangedPaths::read(GateInput::new("diff", &text)).unwrap();
        assert_eq!(diff.sorted_paths(), ["a"], "{text}");
        assert!(
            diff.message.contains("head") && !diff.message.contains("older"),
            "{text}"
        );
    }
}

#[test]
fn a_line_that_is_no_path_is_refused() {
    for (text, part) in [
        ("https://example.com/o/r/pull/1", "address"),
        ("#10890", "pull request"),
        ("o/r#1", "pull request"),
        ("10890", "pull request"),
        ("\tmodified:   cub/a.cu", "long form"),
        ("* cub/a.cu", "bullet"),
        ("- cub/a.cu", "bullet"),
        ("1. cub/a.cu", "bullet"),
        ("`cub/a.cu`", "quotes"),
        ("'cub/a.cu'", "quotes"),
        ("[\"cub/a.cu\"]", "brackets"),
        ("cub/a.cu thrust/b.cu", "several paths"),
        ("cub/a.cu,thrust/b.cu", "several paths"),
        ("M cub/ thrust/", "several paths"),
        ("\"a b\" \"c\"", "several paths"),
        ("commit 1a2b3c4d\nAuthor: A\n\n    Title", "names no file"),
    ] {
        assert_mentions(
            ChangedPaths::read(GateInput::new("diff", text)).expect_err(text),
            &[part],
        );
    }
    assert_eq!(read("[id]/page.js"), ["M [id]/page.js"]);
    assert_eq!(read("A\ta.b c.d\n\"e.f g\""), ["A a.b c.d", "M e.f g"]);
}

proptest! {
    #[test]
    fn any_mixture_of_headers_is_read_or_refused_in_place(
        text in r#"(diff --git |--- |\+\+\+ |@@ -1,2 \+1 @@|rename from |R1|[ab]/|é| -> |[\n\t "\\3M?]){0,24}"#,
    ) {
        match ChangedPaths::read(GateInput::new("diff", &text)) {
            Ok(diff) => prop_assert!(diff.changes.len() <= text.lines().count()),
            Err(error) => prop_assert!(error.line.is_none_or(|line| line as usize <= text.lines().count())),
        }
    }
}

//! What the reader says about YAML that PyYAML refuses: the place, the cause and the cure.

use fanout_syntax::{Code, Diagnostic, SourceId, apply_fixes, read_yaml};

/// `§` marks where the error starts.
#[track_caller]
fn refused(marked: &str, words: &str) -> Diagnostic {
    let error = *read_yaml(&marked.replace('§', ""), SourceId::default()).expect_err(marked);
    assert!(
        error.message.contains(words),
        "{marked:?}: {}",
        error.message
    );
    assert_eq!(
        Some(error.span.range().start),
        marked.find('§'),
        "{marked:?}"
    );
    error
}

#[track_caller]
fn fixed(marked: &str, words: &str, expected: &str) -> bool {
    let fix = refused(marked, words).fix.expect(marked);
    assert_eq!(apply_fixes(&marked.replace('§', ""), [&fix]).0, expected);
    assert!(
        read_yaml(expected, SourceId::default()).is_ok(),
        "{expected:?}"
    );
    fix.safe
}

#[test]
fn slips_with_one_cure_have_a_safe_fix() {
    for (marked, words, expected) in [
        ("  a:\n§\t- b", "tab", "  a:\n    - b"),
        ("a:\n    - b\n  §\t- c", "tab", "a:\n    - b\n    - c"),
        ("{a:§\t1}", "tab", "{a: 1}"),
        ("- {a: 1}§\t \n- b", "tab", "- {a: 1}\n- b"),
        ("{a: [b]§ c: d}", "comma", "{a: [b], c: d}"),
        ("{a: 17§ c: d}", "comma", "{a: 17, c: d}"),
        ("- {a: 'b'§\n   c: d}", "comma", "- {a: 'b',\n   c: d}"),
        ("- {a: b}§,\n- c", "comma", "- {a: b}\n- c"),
        ("a: §‘b: c’", "curly", "a: 'b: c'"),
        (
            "a:\n  - {b: 1}\n  §{c: 2}",
            "`- `",
            "a:\n  - {b: 1}\n  - {c: 2}",
        ),
        ("a: 1\n§b:2", "space", "a: 1\nb: 2"),
        (
            "{a: ‘b’, c: §“it's: d”}",
            "curly",
            "{a: ‘b’, c: 'it''s: d'}",
        ),
        ("{a: §'b’}", "never closed", "{a: 'b'}"),
        ("['a'§ 'b']", "comma", "['a', 'b']"),
        ("a: §=", "reserved", "a: '='"),
        ("a: §2026-02-30", "date", "a: '2026-02-30'"),
    ] {
        assert!(fixed(marked, words, expected), "{marked:?}");
    }
}

#[test]
fn other_slips_have_a_guess() {
    for (marked, words, expected) in [
        ("- {a: [b]§\n- {c: d}", "still open", "- {a: [b]}\n- {c: d}"),
        ("- {a: b§\n- {c: d}", "still open", "- {a: b}\n- {c: d}"),
        ("a: [b§\nc: d", "still open", "a: [b]\nc: d"),
        ("{a: [b§}", "still open", "{a: [b]}"),
        ("{a: §'b, c: d}", "never closed", "{a: 'b', c: d}"),
        ("{jobs§ ['a']}", "no `:`", "{jobs: ['a']}"),
        ("{a: 'b'§ c}", "comma", "{a: 'b', c}"),
        ("{a: 1§ a: 2}", "comma", "{a: 1, a: 2}"),
        ("{a: [1]§ b: 2, b: 3}", "comma", "{a: [1], b: 2, b: 3}"),
        ("- a: 1\n  b: 2\n  §a:3", "space", "- a: 1\n  b: 2\n  a: 3"),
        ("a: 1\n§http://b", "space", "a: 1\nhttp: //b"),
        ("a:\n  - 'b'\n  §-DX=1", "`- `", "a:\n  - 'b'\n  - DX=1"),
        ("a:\n  b:\n§\tc: 1", "tab", "a:\n  b:\n    c: 1"),
        (
            "- a:\n    - [b]\n§\t- a: c",
            "tab",
            "- a:\n    - [b]\n    - a: c",
        ),
        (
            "- {a: §'b}\n- {c: 'd'}",
            "not closed",
            "- {a: 'b'}\n- {c: 'd'}",
        ),
        (
            "a:\n    - [b]\n   §- [c]",
            "indentation",
            "a:\n    - [b]\n    - [c]",
        ),
        ("[a,§, b]", "comma", "[a, b]"),
        ("a: [b]§]", "closes nothing", "a: [b]"),
    ] {
        assert!(!fixed(marked, words, expected), "{marked:?}");
    }
}

#[test]
fn an_open_bracket_is_pointed_at_too() {
    let error = refused("- {a: [b],\n   c: d§", "still open");
    assert_eq!(error.related[0].0.range(), 2..3);
}

#[test]
fn each_refusal_names_its_cause() {
    for (marked, words, code) in [
        ("a: §*all", "`*all` has no anchor", Code::YamlAlias),
        ("[&a 1, §&a 2]", "twice", Code::YamlAlias),
        ("<<: §1", "merges mappings", Code::YamlAlias),
        (
            "a: 1\n§---\nb: 2",
            "second document",
            Code::YamlSecondDocument,
        ),
        (
            "a: 1\n...\n§b: 2",
            "second document",
            Code::YamlSecondDocument,
        ),
        ("a: |\n  b\n§\tc", "tab", Code::YamlTab),
        ("a: é§\x1b", "U+001B", Code::YamlSyntax),
        ("a: b§: c", "second key", Code::YamlSyntax),
        ("a: b\n  c§: d", "part of the text above", Code::YamlSyntax),
        ("a: 1\n§- b", "list item", Code::YamlSyntax),
        ("a: 1\n§<<<<<<< ours", "merge conflict", Code::YamlSyntax),
        ("a:\n  - b\n§\u{a0} - c", "no-break space", Code::YamlSyntax),
        ("{a: b§?}", "`?`", Code::YamlSyntax),
        ("{§{a: b}}", "cannot be a key", Code::YamlSyntax),
        ("a: \"C:§\\dir\"", "backslash", Code::YamlSyntax),
        ("a: 'it§'s'", "ends the text", Code::YamlSyntax),
        ("a: §*.cu", "alias", Code::YamlSyntax),
        ("a: §@b", "`@`", Code::YamlSyntax),
        ("a: §!b [c]", "tag", Code::YamlSyntax),
        ("a: §!!int b", "does not fit", Code::YamlSyntax),
        ("a: | §b", "same line", Code::YamlSyntax),
        ("§%YAML 2.0\n---", "directive", Code::YamlSyntax),
    ] {
        assert_eq!(refused(marked, words).code, code, "{marked:?}");
    }
}

#[test]
fn a_key_ends_within_1024_characters() {
    let key = "é".repeat(1024);
    assert!(read_yaml(&format!("{key}: a"), SourceId::default()).is_ok());
    assert!(read_yaml(&format!("{key}é: a"), SourceId::default()).is_err());
}

#[test]
fn a_misplaced_key_is_moved_and_not_its_neighbours() {
    let (one, two) = ("  a:\n    - x\n", "  b:\n    - y\n");
    for (before, indent, entries, after) in [
        ("", "", "    - {jobs: [x]}\n", one),
        ("", "", "  - {jobs: [x]}\n", one),
        ("", "    ", "", one),
        ("", "   ", "    - jobs: [x]\n      std: 17\n", one),
        (one, "", "    - {jobs: [x]}\n", ""),
    ] {
        let text =
            |key: &str| format!("workflows:\n{before}  # Why.\n{key}\n{entries}{after}{two}");
        fixed(
            &text(&format!("{indent}§override:")),
            "not lined up",
            &text("  override:"),
        );
    }
}

//! What the reader makes of sound YAML. Each expectation is what PyYAML gives.

use fanout_syntax::{Node, SourceId, Value, read_yaml, yaml_quote};
use proptest::prelude::*;

fn root(text: &str) -> Node {
    read_yaml(text, SourceId::default())
        .unwrap_or_else(|error| panic!("{text:?}: {error:?}"))
        .root
}

/// Each text with Python's `str()` of its value.
fn check(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let value = root(text).value;
        assert_eq!(value.to_string(), *expected, "{text:?}");
        assert_eq!(
            root(&value.flow()).value.to_string(),
            *expected,
            "{text:?} written back"
        );
    }
}

#[test]
fn unquoted_scalars_have_the_types_of_yaml_1_1() {
    check(&[
        (
            "[3.10, 12.0, 1., .5, -.5, 1e2, 1.0e2]",
            "[3.1, 12.0, 1.0, 0.5, '-.5', '1e2', '1.0e2']",
        ),
        (
            "[1.0e+16, 1.5e-7, -.inf, .NaN, 0:1.5]",
            "[1e+16, 1.5e-07, -inf, nan, 1.5]",
        ),
        (
            "[075, 08, 1_00, 0x5a, -0b11, 1:30, 1:60]",
            "[61, '08', 100, 90, -3, 90, '1:60']",
        ),
        ("0x10000000000000000", "18446744073709551616"),
        (
            "[yes, No, ON, oFF, y, ~, Null, '1']",
            "[True, False, True, 'oFF', 'y', None, None, '1']",
        ),
        (
            "[!!str 1, !!int '2', !!float 1e2, ! '3']",
            "['1', 2, 100.0, 3]",
        ),
        ("!!omap [a: 1]", "[['a', 1]]"),
        ("2026-8-2", "2026-8-2"),
    ]);
}

#[test]
fn layouts_that_only_some_readers_accept() {
    check(&[
        (
            "{jobs:['a'], cxx:gcc12}",
            "{'jobs': ['a'], 'cxx:gcc12': None}",
        ),
        (
            "a:\n    - {b: [1,\n2], c: 'x\ny'}#d",
            "{'a': [{'b': [1, 2], 'c': 'x y'}]}",
        ),
        (
            "a:\n- b\n- - c\n  - d: e\nf:\n|\n g",
            "{'a': ['b', ['c', {'d': 'e'}]], 'f': 'g'}",
        ),
        ("? a\n: - b\n? c", "{'a': ['b'], 'c': None}"),
        (
            "\u{feff}%YAML 1.1\r\n---\r\na: 1\rb: 2\u{85}...\n",
            "{'a': 1, 'b': 2}",
        ),
        ("[a: 1, ? b, c,]", "[{'a': 1}, {'b': None}, 'c']"),
        ("# only\tthis", "None"),
    ]);
}

#[test]
fn lines_of_text_fold() {
    check(&[
        ("- a\n  b\n\n  c # d", r"['a b\nc']"),
        ("['it''s \r\n  so']", r#"["it's so"]"#),
        (
            "[\"a\\t\\x41\\\n  b\\ud83c\\udfc3\\_\"]",
            r"['a\tAb🏃\xa0']",
        ),
        (
            "- |\n a\n  b\n\n- >-\n a\n b\n\n c\n- |+1\n  a\n\n",
            r"['a\n b\n', 'a b\nc', ' a\n\n']",
        ),
    ]);
}

#[test]
fn keys_repeat_and_merge_as_in_a_dictionary() {
    check(&[
        (
            "{1: a, b: b, 1.0: c, true: d, '1': e}",
            "{1: 'd', 'b': 'b', '1': 'e'}",
        ),
        (
            "{c: 0, <<: [{a: 1}, {b: 2, a: 2, c: 2}]}",
            "{'b': 2, 'a': 1, 'c': 0}",
        ),
        (
            "- &a\n  &b k: v\n- *a\n- *b",
            "[{'k': 'v'}, {'k': 'v'}, 'k']",
        ),
        ("&a {<<: *a, =: 1, '<<': 2}", "{'=': 1, '<<': 2}"),
        ("{<<: !any [!!int {a: 1}]}", "{'a': 1}"),
    ]);
    let many: String = (0..40).map(|key| format!("{key}: a\n")).collect();
    let document = read_yaml(
        &format!("{many}<<: {{1: c}}\n39.0: b\n0: b"),
        SourceId::default(),
    )
    .unwrap();
    assert_eq!(document.root.pairs().len(), 40);
    let repeated = document
        .repeated_keys
        .iter()
        .map(|key| key.earlier.key.as_int());
    assert_eq!(repeated.collect::<Vec<_>>(), [Some(39), Some(0)]);
}

#[test]
fn spans_cover_the_value_alone() {
    let text = "é: &x !!seq ['a', b c ]  # d\nf:\ng: *x\nh:\n  - i # j\n";
    let root = root(text);
    let spans: Vec<_> = root
        .pairs()
        .iter()
        .map(|pair| &text[pair.value.span.range()])
        .collect();
    assert_eq!(spans, ["['a', b c ]", "", "*x", "- i"]);
    assert_eq!(&text[root.get("g").unwrap().items()[1].span.range()], "b c");
    assert!(text[..root.get("f").unwrap().span.range().start].ends_with("f:"));
}

#[test]
fn json_is_pythons() {
    let value = root("{a: [é🏃, \"\\\"\\x7f\\b\"], 1.0: .inf, ~: {}}").value;
    assert_eq!(
        value.json().unwrap(),
        r#"{"a": ["\u00e9\ud83c\udfc3", "\"\u007f\b"], "1.0": Infinity, "null": {}}"#
    );
    let indented = fanout_syntax::python_json(&root("{a: [1.0e+16, []]}")).unwrap();
    assert_eq!(indented, "{\n  \"a\": [\n    1e+16,\n    []\n  ]\n}");
    assert_eq!(root("[2026-08-22]").value.json(), None);
    assert_eq!(root("&a [*a]").value.json(), None);
}

#[test]
fn equality_and_truth_are_pythons() {
    let equal = |left, right| root(left).value.equals(&root(right).value);
    assert!(equal("[1, {a: 0, b: ~}]", "[true, {b: null, a: 0.0}]"));
    assert!(!equal("17", "'17'") && !equal(".nan", ".nan") && !equal("{a: 1}", "{a: 2}"));
    assert!(!equal("9007199254740993", "9007199254740992.0"));
    assert!(
        root("[0, 0.0, '', [], {}, no, ~]")
            .items()
            .iter()
            .all(|item| !item.value.truthy())
    );
    assert!(
        root("['0', [0], .nan]")
            .items()
            .iter()
            .all(|item| item.value.truthy())
    );
}

proptest! {
    #[test]
    fn quoted_text_reads_back(characters in prop::collection::vec(any::<char>(), 0..12)) {
        let text = String::from_iter(characters);
        prop_assert!(root(&yaml_quote(&text)).value.equals(&Value::Text(text.into())));
    }
}

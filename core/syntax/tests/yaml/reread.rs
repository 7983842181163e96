//! Reading only an edit gives the tree of a whole reading, or leaves the text to one.

use fanout_syntax::{SourceId, read_yaml, reread_yaml};

fn reread(before: &str, after: &str) -> Option<String> {
    let document = read_yaml(before, SourceId::default()).unwrap();
    let root = document.is_literal.then_some(document.root)?;
    reread_yaml(&root, before, after).map(|(root, _)| format!("{root:?}"))
}

#[test]
fn an_edit_in_plain_brackets_is_read_alone() {
    for (before, after) in [
        ("a: [k: l]\nb: c\n", "a: [k l]\nb: c\n"),
        ("a:\n- {k: l}\n", "a:\n- {k: l, m: n}\n"),
        ("a: {k: !!str 1}\n", "a: {k: !!str 12}\n"),
    ] {
        let whole = read_yaml(after, SourceId::default()).unwrap().root;
        assert_eq!(reread(before, after), Some(format!("{whole:?}")));
    }
}

#[test]
fn an_edit_below_a_tag_is_left_to_a_whole_reading() {
    for (before, after) in [
        ("a: !!omap [k: l]\n", "a: !!omap [k l]\n"),
        ("a: !!omap [k: l]\n", "a: !!omap [k: m]\n"),
        ("a: !!pairs\n- k: {l: m}\n", "a: !!pairs\n- k: {l: n}\n"),
        ("a: [b, c]\n", "a: [b, !!omap [c: d]]\n"),
    ] {
        assert_eq!(reread(before, after), None, "{after}");
    }
}

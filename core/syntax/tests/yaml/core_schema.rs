use fanout_syntax::{Code, Node, SourceId, YamlVersion, read_yaml_as};

fn read(text: &str) -> Result<Node, Code> {
    let document = read_yaml_as(text, SourceId(0), YamlVersion::Core);
    document
        .map(|document| document.root)
        .map_err(|error| error.code)
}

fn value(written: &str) -> String {
    format!(
        "{:?}",
        read(&format!("a: {written}\n"))
            .unwrap()
            .get("a")
            .unwrap()
            .value
    )
}

#[test]
fn only_the_core_types_are_not_text() {
    for text in [
        "on",
        "yes",
        "off",
        "1_0",
        "1:30",
        "2026-08-22",
        "=",
        "<<",
        "0x",
        "-0x1",
        "1e",
        "+",
        ".",
        "1.2.3",
        "inf",
    ] {
        assert_eq!(value(text), format!("Text({text:?})"));
    }
    for (written, number) in [
        ("010", 10.0),
        ("0x10", 16.0),
        ("0o10", 8.0),
        ("1e2", 100.0),
        ("3.10", 3.1),
        ("-.5", -0.5),
        ("-.inf", f64::NEG_INFINITY),
    ] {
        assert_eq!(value(written), format!("Float({number:?})"));
    }
    assert_eq!(
        [value("~"), value("True"), value("'1'"), value("!!str 1")],
        ["Null", "Bool(true)", "Text(\"1\")", "Text(\"1\")"]
    );
}

#[test]
fn nothing_is_merged_and_an_anchor_can_be_set_again() {
    let root = read("a: &x {b: 1}\nc: &x two\nd: {<<: *x}\n").unwrap();
    assert_eq!(
        root.get("d").unwrap().get("<<").unwrap().as_text(),
        Some("two")
    );
}

#[test]
fn a_tab_separates_but_does_not_indent() {
    let root = read("a:\tb\tc\t# note\n\t\nd: [e?,\tf]\t\n").unwrap();
    assert_eq!(root.get("a").unwrap().as_text(), Some("b\tc"));
    assert_eq!(root.get("d").unwrap().items()[0].as_text(), Some("e?"));
    assert_eq!(read("a:\n\tb: c\n").unwrap_err(), Code::YamlTab);
}

//! Any text is a trigger's filter pattern or is refused, and matching obeys the laws of its signs.
#![no_main]

use fanout_actions::FilterPattern;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // What follows a `¦` is the name to match.
    let (pattern, name) = text.split_once('¦').unwrap_or((text, ""));
    let matches = |pattern: &str, name: &str| {
        FilterPattern::new(pattern).is_ok_and(|pattern| pattern.matches(name))
    };
    if matches(pattern, name) && !pattern.starts_with(['!', '?', '+']) {
        assert!(matches(&format!("!{pattern}"), name));
        assert!(matches(&format!("**/{pattern}"), name));
        assert!(matches(&format!("**/{pattern}"), &format!("a/b/{name}")));
    }
    let escaped: String = name
        .chars()
        .flat_map(|character| ['\\', character])
        .collect();
    assert!(matches(&format!("{escaped}*"), name));
    assert!(!matches(&format!("{escaped}*"), &format!("{name}/")));
});

//! Any text is read or refused with sound places, and what was read can be written and read again.
//! Reading only what an edit touched gives the same tree as reading it all.
#![no_main]

use fanout_fuzz::{check_diagnostic, check_node};
use fanout_syntax::{Node, SourceId, read_yaml, reread_yaml};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // What follows a `¦` is typed into what precedes it.
    let (text, typed) = text.split_once('¦').unwrap_or((text, ""));
    let root = match read_yaml(text, SourceId::default()) {
        Ok(document) => {
            if document.is_literal {
                check_edits(&document.root, text, typed);
            }
            document.root
        }
        Err(error) => return check_diagnostic(text, &error),
    };
    check_node(text, &root);
    // Aliases can make a value far longer than its text, and so too long to read again.
    if let Some(json) = root.value.json().filter(|json| json.len() < 1 << 20) {
        let again =
            read_yaml(&root.value.flow(), SourceId::default()).expect("what was written is read");
        assert_eq!(again.root.value.json(), Some(json));
        assert_eq!(again.root.value.to_string(), root.value.to_string());
    }
});

fn check_edits(root: &Node, text: &str, typed: &str) {
    for (at, replaced) in text.char_indices().step_by(text.len() / 8 + 1) {
        let edited = [&text[..at], typed, &text[at + replaced.len_utf8()..]].concat();
        if let Some((spliced, _)) = reread_yaml(root, text, &edited) {
            let whole =
                read_yaml(&edited, SourceId::default()).expect("what was reread can be read");
            assert!(whole.is_literal);
            assert_eq!(format!("{spliced:?}"), format!("{:?}", whole.root));
        }
    }
}

//! Any text is read or refused with sound places, and what was read can be written and read again.
#![no_main]

use fanout_core::text::SourceId;
use fanout_core::yaml::read;
use fanout_fuzz::{check_diagnostic, check_node};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let root = match read(text, SourceId::File) {
        Ok(document) => document.root,
        Err(error) => return check_diagnostic(text, &error),
    };
    check_node(text, &root);
    // Aliases can make a value far longer than its text, and so too long to read again.
    if let Some(json) = root.value.json().ok().filter(|json| json.len() < 1 << 20) {
        let again = read(&root.value.flow(), SourceId::File).expect("what was written is read");
        assert_eq!(again.root.value.json(), Ok(json));
        assert_eq!(again.root.value.to_string(), root.value.to_string());
    }
});

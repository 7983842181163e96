//! Links, drafts, differences and addresses: any text is decoded or refused, and survives a round trip.
#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use fanout_model::{Address, Draft, InputSet, Link, Mode, apply_delta, delta_between};

fn check_link(fragment: &str) {
    if let Ok(link) = Link::decode(fragment) {
        assert_eq!(Link::decode(&link.encode().unwrap()), Ok(link));
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check_link(text);
    // A mutated payload rarely passes zlib's checksum, so the text is also tried as what is inside.
    if text.starts_with('[') {
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 0);
        check_link(&format!("v1.playground.{}", URL_SAFE_NO_PAD.encode(packed)));
    }
    if let Some(draft) = Draft::decode(text) {
        for mode in Mode::ALL {
            let inputs = InputSet::from_link(mode, &draft.fields);
            assert!(!inputs.contents(mode).is_empty());
        }
        assert_eq!(Draft::decode(&draft.encode()), Some(draft));
    }
    if let Some((base, other)) = text.split_once('|') {
        let _ = apply_delta(base, other);
        assert_eq!(
            apply_delta(base, &delta_between(base, other)).as_deref(),
            Ok(other)
        );
    }
    if let Ok(Address::Github(file)) = Address::parse(text) {
        assert!(
            file.file_url()
                .starts_with("https://raw.githubusercontent.com/")
        );
        assert!(file.commit_url().starts_with("https://api.github.com/"));
        assert!(!file.label().is_empty());
    }
});

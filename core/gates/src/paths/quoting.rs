//! Git's quoted paths: C escapes between double quotes, with bytes in octal.

/// The path that the text stands for; text that is not quoted stands for itself.
pub(super) fn unquote(text: &str) -> String {
    match split_quoted(text) {
        Some((path, "")) => path,
        _ => text.to_owned(),
    }
}

/// The quoted path at the start of the text, and what follows it.
pub(super) fn split_quoted(text: &str) -> Option<(String, &str)> {
    let mut rest = text.strip_prefix('"')?.as_bytes();
    let mut bytes = Vec::new();
    loop {
        let (byte, length) = match *rest {
            [] => return None,
            [b'"', ..] => break,
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                ((a - b'0') << 6 | (b - b'0') << 3 | (c - b'0'), 4)
            }
            [b'\\', letter, ..] => match b"abtnvfr".iter().position(|&known| known == letter) {
                Some(at) => (7 + at as u8, 2),
                None => (letter, 2),
            },
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    let after = &text[text.len() - rest.len() + 1..];
    Some((String::from_utf8_lossy(&bytes).into_owned(), after))
}

/// A path as git would write it: without quotes or `./`, and with slashes for backslashes.
pub(super) fn repository_path(text: &str) -> String {
    let path = match split_quoted(text) {
        Some((path, "")) => path,
        _ => text.replace('\\', "/"),
    };
    let segments: Vec<&str> = path.split('/').collect();
    // An empty first segment makes the path absolute, and an empty last one makes it a folder.
    let is_kept = |&(at, segment): &(usize, &&str)| match *segment {
        "." => segments.len() == 1,
        "" => at == 0 || at + 1 == segments.len(),
        _ => true,
    };
    let kept: Vec<&str> = segments
        .iter()
        .enumerate()
        .filter(is_kept)
        .map(|kept| *kept.1)
        .collect();
    kept.join("/")
}

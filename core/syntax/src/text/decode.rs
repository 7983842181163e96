//! Files as people save them: UTF-8, or the UTF-16 that PowerShell's `>` writes.

use std::fmt;

use super::{Position, Source, SourceId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    /// Without a byte-order mark. Line breaks are as they were.
    pub text: String,
    pub encoding: Encoding,
    /// Whether the file began with a byte-order mark, for whoever writes it back.
    pub had_mark: bool,
}

/// Displays as `LINE:COLUMN: message`, to follow a file's name and a colon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeError {
    pub position: Position,
    /// What is wrong, and the cure.
    pub message: String,
}

impl fmt::Display for DecodeError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Position { line, column } = self.position;
        write!(out, "{line}:{column}: {}", self.message)
    }
}

impl std::error::Error for DecodeError {}

pub fn decode(bytes: impl Into<Vec<u8>>) -> Result<Decoded, DecodeError> {
    let mut bytes = bytes.into();
    match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            Err(error_after("", "the file is UTF-32"))
        }
        [0xff, 0xfe, ..] => utf16(&bytes[2..], u16::from_le_bytes, true),
        [0xfe, 0xff, ..] => utf16(&bytes[2..], u16::from_be_bytes, true),
        [1..=0x7f, 0, 1..=0x7f, 0, ..] => utf16(&bytes, u16::from_le_bytes, false),
        [0, 1..=0x7f, 0, 1..=0x7f, ..] => utf16(&bytes, u16::from_be_bytes, false),
        [0xef, 0xbb, 0xbf, ..] => utf8(bytes.split_off(3), true),
        _ => utf8(bytes, false),
    }
}

fn utf8(bytes: Vec<u8>, had_mark: bool) -> Result<Decoded, DecodeError> {
    let text = String::from_utf8(bytes).map_err(|error| {
        let (valid, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
        let problem = format!("the byte 0x{:02X} is not valid UTF-8", rest[0]);
        error_after(&String::from_utf8_lossy(valid), &problem)
    })?;
    Ok(Decoded {
        text,
        encoding: Encoding::Utf8,
        had_mark,
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16, had_mark: bool) -> Result<Decoded, DecodeError> {
    let (units, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(units.len());
    for character in char::decode_utf16(units.iter().copied().map(unit)) {
        text.push(
            character.map_err(|_| error_after(&text, "half of a UTF-16 character is missing"))?,
        );
    }
    if !odd_byte.is_empty() {
        return Err(error_after(
            &text,
            "the file ends inside a UTF-16 character",
        ));
    }
    Ok(Decoded {
        text,
        encoding: Encoding::Utf16,
        had_mark,
    })
}

fn error_after(valid: &str, problem: &str) -> DecodeError {
    DecodeError {
        position: Source::new(SourceId::default(), "", valid).position(valid.len() as u32),
        message: format!("{problem}; save the file as UTF-8"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wide(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let text = "a: é🏃\r\n";
        for (saved, had_mark) in [(text.to_owned(), false), (format!("\u{feff}{text}"), true)] {
            for (bytes, encoding) in [
                (saved.clone().into_bytes(), Encoding::Utf8),
                (wide(&saved, u16::to_le_bytes), Encoding::Utf16),
                (wide(&saved, u16::to_be_bytes), Encoding::Utf16),
            ] {
                assert_eq!(
                    decode(bytes),
                    Ok(Decoded {
                        text: text.into(),
                        encoding,
                        had_mark
                    })
                );
            }
        }
    }

    #[test]
    fn bad_bytes_are_located() {
        let error = |bytes: &[u8]| decode(bytes).unwrap_err().to_string();
        assert_eq!(
            error(b"a\n\xc3\xa9 \xe9"),
            "2:3: the byte 0xE9 is not valid UTF-8; save the file as UTF-8"
        );
        assert!(error(b"\xff\xfea\0b").starts_with("1:2: the file ends inside"));
        assert!(error(b"\xff\xfea\0\x00\xd8b\0").starts_with("1:2: half of"));
        assert!(error(b"\xff\xfe\0\0a\0\0\0").contains("UTF-32"));
    }
}

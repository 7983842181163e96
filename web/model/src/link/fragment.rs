//! A share link's fragment: `v1.MODE.PAYLOAD`, the fields as JSON, in zlib, in URL-safe base64.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::Fields;

/// Bytes of a link's fields once inflated.
pub(crate) const INFLATED_BYTES: usize = 16 << 20;
const VERSION: u32 = 1;
const COMPRESSION_LEVEL: u8 = 9;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// Which part of the page reads the fields, in lower-case letters.
    pub mode: String,
    pub fields: Fields,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    Damaged,
    Newer,
    TooLarge,
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged => f.write_str(
                "This link is damaged, most likely cut short when it was copied. Ask for the whole link.",
            ),
            Self::Newer => f.write_str(
                "This link was made by a newer Fanout. Reload the page, or open it where it was made.",
            ),
            Self::TooLarge => write!(
                f,
                "A link holds at most {} MB of text, and this is more. Send the file itself.",
                INFLATED_BYTES >> 20
            ),
        }
    }
}

impl std::error::Error for LinkError {}

impl Link {
    /// The fragment, without its `#`.
    pub fn encode(&self) -> Result<String, LinkError> {
        let json = serde_json::to_string(&self.fields).map_err(|_| LinkError::Damaged)?;
        if json.len() > INFLATED_BYTES {
            return Err(LinkError::TooLarge);
        }
        let payload = compress_to_vec_zlib(json.as_bytes(), COMPRESSION_LEVEL);
        let payload = URL_SAFE_NO_PAD.encode(payload);
        Ok(format!("v{VERSION}.{}.{payload}", self.mode))
    }

    /// Reads a fragment, with or without its `#`.
    pub fn decode(fragment: &str) -> Result<Self, LinkError> {
        let mut parts = fragment.trim_start_matches('#').splitn(3, '.');
        let version = parts.next().and_then(|part| part.strip_prefix('v'));
        match version.and_then(|digits| digits.parse::<u32>().ok()) {
            Some(VERSION) => {}
            Some(later) if later > VERSION => return Err(LinkError::Newer),
            _ => return Err(LinkError::Damaged),
        }
        let (mode, payload) = parts.next().zip(parts.next()).ok_or(LinkError::Damaged)?;
        Ok(Self {
            mode: mode.to_owned(),
            fields: inflate(payload)?,
        })
    }
}

fn inflate(payload: &str) -> Result<Fields, LinkError> {
    // Chat programs take the punctuation after a link for part of it.
    let payload = payload.trim_end_matches(['.', ',', ')', '>']);
    let packed = URL_SAFE_NO_PAD
        .decode(payload)
        .map_err(|_| LinkError::Damaged)?;
    let json =
        decompress_to_vec_zlib_with_limit(&packed, INFLATED_BYTES).map_err(|error| match error
            .status
        {
            TINFLStatus::HasMoreOutput => LinkError::TooLarge,
            _ => LinkError::Damaged,
        })?;
    let json = std::str::from_utf8(&json).map_err(|_| LinkError::Damaged)?;
    serde_json::from_str(json).map_err(|_| LinkError::Damaged)
}

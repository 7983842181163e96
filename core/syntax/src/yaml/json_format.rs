//! Python's spacing and escapes, for `serde_json`.
//!
//! JSON has no bytes, so both layouts take bytes for a value that is spelt already, and copy them.

use std::io::{self, Write};

use serde_json::ser::Formatter;

/// Python's layout when it is given no indent.
pub(super) struct OneLine;

impl Formatter for OneLine {
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn write_byte_array<W: ?Sized + Write>(&mut self, out: &mut W, spelt: &[u8]) -> io::Result<()> {
        out.write_all(spelt)
    }
}

/// Python's layout with `indent=2`. It writes an indent at once, where `PrettyFormatter` writes each level.
pub(super) struct Indented {
    /// A comma, a line break and the present indent.
    separator: Vec<u8>,
    /// Whether the innermost list or mapping has no item yet.
    is_empty: bool,
}

const INDENT: &[u8] = b"  ";

impl Default for Indented {
    fn default() -> Self {
        Self {
            separator: b",\n".into(),
            is_empty: true,
        }
    }
}

impl Indented {
    fn open<W: ?Sized + Write>(&mut self, out: &mut W, bracket: u8) -> io::Result<()> {
        self.separator.extend_from_slice(INDENT);
        self.is_empty = true;
        out.write_all(&[bracket])
    }

    fn close<W: ?Sized + Write>(&mut self, out: &mut W, bracket: u8) -> io::Result<()> {
        self.separator.truncate(self.separator.len() - INDENT.len());
        if !std::mem::take(&mut self.is_empty) {
            out.write_all(&self.separator[1..])?;
        }
        out.write_all(&[bracket])
    }
}

impl Formatter for Indented {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b'[')
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b']')
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b'{')
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b'}')
    }

    #[inline]
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.is_empty = false;
        out.write_all(&self.separator[usize::from(first)..])
    }

    #[inline]
    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    #[inline]
    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn write_byte_array<W: ?Sized + Write>(&mut self, out: &mut W, spelt: &[u8]) -> io::Result<()> {
        out.write_all(spelt)
    }
}

/// Escapes each character after `~`, which JSON has only inside strings. Each write must be whole
/// characters, as those of `serde_json` are, even through a `BufWriter`.
pub(super) struct AsciiOnly<W>(pub W);

impl<W: Write> Write for AsciiOnly<W> {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        // With no early exit, the compiler checks many bytes at a time.
        if json.iter().copied().fold(0, u8::max) <= b'~' {
            return self.0.write_all(json).map(|()| json.len());
        }
        let mut escaped = Vec::with_capacity(json.len());
        for unit in str::from_utf8(json)
            .map_err(io::Error::other)?
            .encode_utf16()
        {
            match u8::try_from(unit) {
                Ok(byte @ ..=b'~') => escaped.push(byte),
                _ => write!(escaped, "\\u{unit:04x}")?,
            }
        }
        self.0.write_all(&escaped).map(|()| json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

//! The one place that converts between bytes, lines and columns, and UTF-16 offsets.

use std::cell::OnceCell;

use super::{SourceId, Span};

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// A named text.
#[derive(Debug)]
pub struct Source {
    pub id: SourceId,
    pub name: String,
    pub text: String,
    line_starts: OnceCell<Vec<u32>>,
    /// Where each character of several bytes ends, so that a long line costs no more than a short one.
    wide_ends: OnceCell<Vec<Offsets>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Offsets {
    bytes: u32,
    chars: u32,
    utf16: u32,
}

impl Offsets {
    fn after_ascii(self, count: u32) -> Self {
        Self {
            bytes: self.bytes + count,
            chars: self.chars + count,
            utf16: self.utf16 + count,
        }
    }
}

impl Source {
    pub fn new(id: SourceId, name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            id,
            name: name.into(),
            text: text.into(),
            line_starts: OnceCell::new(),
            wide_ends: OnceCell::new(),
        }
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    pub fn position(&self, offset: u32) -> Position {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset).max(1);
        let column = self
            .offsets(offset)
            .chars
            .saturating_sub(self.offsets(starts[line - 1]).chars);
        Position {
            line: line as u32,
            column: column + 1,
        }
    }

    /// The line that holds `offset`, without its line break.
    pub fn line_at(&self, offset: u32) -> Span {
        self.line(self.position(offset).line).unwrap_or_default()
    }

    /// A line by its number, without its line break.
    pub fn line(&self, number: u32) -> Option<Span> {
        let starts = self.line_starts();
        let start = *starts.get((number as usize).checked_sub(1)?)? as usize;
        let end = starts
            .get(number as usize)
            .map_or(self.text.len(), |&next| next as usize);
        let length = self.text[start..end].trim_end_matches(['\r', '\n']).len();
        Some(Span::new(self.id, start..start + length))
    }

    /// `NAME:LINE:COLUMN`.
    pub fn locate(&self, offset: u32) -> String {
        let Position { line, column } = self.position(offset);
        format!("{}:{line}:{column}", self.name)
    }

    pub fn to_utf16(&self, offset: u32) -> u32 {
        self.offsets(offset).utf16
    }

    /// The byte offset of an editor's offset, on a character boundary inside the text.
    pub fn from_utf16(&self, utf16: u32) -> usize {
        let wide = self.wide_ends();
        let before = wide[wide.partition_point(|end| end.utf16 <= utf16) - 1];
        let mut offset = (before.bytes as usize)
            .saturating_add((utf16 - before.utf16) as usize)
            .min(self.text.len());
        while !self.text.is_char_boundary(offset) {
            offset -= 1;
        }
        offset
    }

    fn offsets(&self, bytes: u32) -> Offsets {
        let wide = self.wide_ends();
        let before = wide[wide.partition_point(|end| end.bytes <= bytes) - 1];
        before.after_ascii(bytes - before.bytes)
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| line_starts(&self.text))
    }

    fn wide_ends(&self) -> &[Offsets] {
        self.wide_ends.get_or_init(|| wide_ends(&self.text))
    }
}

fn line_starts(text: &str) -> Vec<u32> {
    // A byte-order mark takes no column.
    let mut starts = vec![if text.starts_with('\u{feff}') { 3 } else { 0 }];
    let bytes = text.as_bytes();
    if !bytes.contains(&b'\r') {
        starts.extend(text.match_indices('\n').map(|(at, _)| at as u32 + 1));
        return starts;
    }
    for (at, &byte) in bytes.iter().enumerate() {
        if byte == b'\n' || (byte == b'\r' && bytes.get(at + 1) != Some(&b'\n')) {
            starts.push(at as u32 + 1);
        }
    }
    starts
}

fn wide_ends(text: &str) -> Vec<Offsets> {
    // Nearly all of a matrix is ASCII, which is passed a block at a time.
    const BLOCK: usize = 256;
    let mut last = Offsets::default();
    let mut ends = vec![last];
    let blocks = text.as_bytes().chunks(BLOCK).enumerate();
    let places = blocks
        .filter(|(_, block)| !block.is_ascii())
        .flat_map(|(index, block)| index * BLOCK..index * BLOCK + block.len());
    let characters = places.filter_map(|at| Some((at, text.get(at..)?.chars().next()?)));
    for (at, wide) in characters.filter(|(_, c)| !c.is_ascii()) {
        let start = last.after_ascii(at as u32 - last.bytes);
        last = Offsets {
            bytes: start.bytes + wide.len_utf8() as u32,
            chars: start.chars + 1,
            utf16: start.utf16 + wide.len_utf16() as u32,
        };
        ends.push(last);
    }
    ends
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_editors_count_utf16() {
        let source = Source::new(SourceId::default(), "m.yaml", "\u{feff}a\r\né🏃x\rz");
        let x = source.text.find('x').unwrap();
        assert_eq!(source.locate(3), "m.yaml:1:1");
        assert_eq!(source.locate(x as u32), "m.yaml:2:3");
        assert_eq!(source.locate(x as u32 + 2), "m.yaml:3:1");
        assert_eq!(source.to_utf16(x as u32), 7);
        assert_eq!(source.from_utf16(7), x);
        assert_eq!(source.from_utf16(6), x - 4);
        assert_eq!(source.from_utf16(u32::MAX), source.text.len());
        assert_eq!(source.slice(source.line_at(x as u32)), "é🏃x");
    }
}

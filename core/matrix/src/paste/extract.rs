//! A text cut out of another, which knows where each of its parts came from.

use std::ops::Range;

/// The inside of a wrapping.
pub(crate) struct Unwrapped {
    pub inside: Extract,
    /// Where the wrapping first shows.
    pub mark: Range<usize>,
    pub name: &'static str,
}

#[derive(Default)]
pub(crate) struct Extract {
    pub text: String,
    /// The copied parts, in order. What lies between them was inserted.
    pieces: Vec<CopiedRange>,
}

struct CopiedRange {
    start: u32,
    origin: Range<u32>,
}

impl Extract {
    pub(crate) fn copy(&mut self, original: &str, range: Range<usize>) {
        let (start, origin) = (self.text.len() as u32, range.start as u32..range.end as u32);
        match self.pieces.last_mut() {
            Some(last) if last.origin.end == origin.start && last.end() == start => {
                last.origin.end = origin.end
            }
            _ => self.pieces.push(CopiedRange { start, origin }),
        }
        self.text.push_str(&original[range]);
    }

    pub(crate) fn insert(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// The range of the original that a range of the extract came from.
    pub(crate) fn origin(&self, range: Range<usize>) -> Range<usize> {
        let (start, end) = (range.start as u32, range.end as u32);
        // Where two pieces meet, an end belongs to the earlier and a start to the later.
        let last = self
            .pieces
            .partition_point(|piece| piece.start < end)
            .saturating_sub(1);
        let end = self
            .pieces
            .get(last)
            .map_or(0, |piece| piece.origin_of(end));
        let first = self
            .pieces
            .get(self.pieces.partition_point(|piece| piece.end() <= start));
        first.map_or(end, |piece| piece.origin_of(start).min(end))..end
    }
}

impl CopiedRange {
    fn end(&self) -> u32 {
        self.start + (self.origin.end - self.origin.start)
    }

    fn origin_of(&self, offset: u32) -> usize {
        (self.origin.start + offset.saturating_sub(self.start)).min(self.origin.end) as usize
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// Where `content` starts.
    pub start: usize,
    /// Where the next line starts.
    pub next: usize,
    /// The spaces before `content`.
    pub indent: usize,
    /// The line's text, without its indent and line break.
    pub content: &'a str,
}

impl<'a> Line<'a> {
    fn new(start: usize, next: usize, text: &'a str) -> Self {
        let content = text.trim_start_matches(' ');
        let indent = text.len() - content.len();
        Self {
            start: start + indent,
            next,
            indent,
            content,
        }
    }

    /// What is left after the first `length` bytes of content.
    pub(crate) fn after(self, length: usize) -> Self {
        Self::new(self.start + length, self.next, &self.content[length..])
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.start + self.content.len()
    }

    /// The range of the line, with its indent and line break.
    pub(crate) fn whole(self) -> Range<usize> {
        self.start - self.indent..self.next
    }

    pub(crate) fn is_code(self) -> bool {
        !self.content.is_empty() && !self.content.starts_with('#')
    }

    /// What follows the dash of a list item.
    pub(crate) fn item(self) -> Option<Self> {
        self.content.starts_with("- ").then(|| self.after(1))
    }

    /// From the `{` of a line that starts an entry in braces, with or without a dash.
    pub(crate) fn flow_entry(self) -> Option<Self> {
        Some(self.item().unwrap_or(self)).filter(|entry| entry.content.starts_with('{'))
    }
}

pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let body = text.strip_prefix('\u{feff}').unwrap_or(text);
    body.split_inclusive('\n')
        .scan(text.len() - body.len(), |next, line| {
            let start = std::mem::replace(next, *next + line.len());
            Some(Line::new(start, *next, line.trim_end_matches(['\r', '\n'])))
        })
}

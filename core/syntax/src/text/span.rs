use std::ops::Range;

/// Which text a span points into. Whoever holds several texts numbers them, and diagnostics are
/// sorted in that order. The default suits a text that is read alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceId(pub u32);

/// A range of UTF-8 bytes in one text, on character boundaries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub source: SourceId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(source: SourceId, range: Range<usize>) -> Self {
        Self {
            source,
            start: range.start as u32,
            end: range.end as u32,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The smallest span that covers both.
    pub fn to(self, other: Self) -> Self {
        Self {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
            ..self
        }
    }

    pub fn contains(self, other: Self) -> bool {
        self.source == other.source && self.start <= other.start && other.end <= self.end
    }

    /// Whether a cursor at `offset` is inside the span or at either end.
    pub fn touches(self, source: SourceId, offset: usize) -> bool {
        self.contains(Self::new(source, offset..offset))
    }

    pub fn at_start(self) -> Self {
        Self {
            end: self.start,
            ..self
        }
    }

    pub fn at_end(self) -> Self {
        Self {
            start: self.end,
            ..self
        }
    }
}

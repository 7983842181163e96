//! One pass from text to tree, by recursive descent, with no tokens or events in between.
//!
//! Between any two steps the cursor rests on the next token, past blanks and comments.

mod block;
mod block_mistakes;
mod block_scalar;
mod build;
mod cursor;
mod document;
mod flow;
mod flow_mistakes;
mod mapping;
mod mistakes;
mod plain;
mod properties;
mod quote_mistakes;
mod quoted;
mod tags;

pub(super) use document::is_printable;

use std::ops::Range;

use build::{Size, TextCache};
use cursor::Cursor;
use rustc_hash::FxHashMap;

use super::{Document, Node, RepeatedKey, YamlVersion};
use crate::diagnostic::{Checked, Code, Diagnostic};
use crate::limits::INPUT_BYTES;
use crate::text::{SourceId, Span};
use properties::Anchor;

pub fn read_yaml(text: &str, source: SourceId) -> Checked<Document> {
    read_yaml_as(text, source, YamlVersion::PyYaml)
}

pub fn read_yaml_as(text: &str, source: SourceId, version: YamlVersion) -> Checked<Document> {
    read_placed(text, &|range| Span::new(source, range), version)
}

/// Reads a text that was cut out of another. `place` finds a range of it in the original.
pub fn read_yaml_mapped(text: &str, place: &dyn Fn(Range<usize>) -> Span) -> Checked<Document> {
    read_placed(text, place, YamlVersion::PyYaml)
}

fn read_placed(
    text: &str,
    place: &dyn Fn(Range<usize>) -> Span,
    version: YamlVersion,
) -> Checked<Document> {
    check_yaml_size(text, place(0..0))?;
    let mut reader = Reader {
        cursor: Cursor::new(text, version),
        place,
        depth: 0,
        size: Size::default(),
        anchors: FxHashMap::default(),
        tag_handles: FxHashMap::default(),
        has_tagged_collection: false,
        items: Vec::new(),
        texts: TextCache::new(text.len()),
        last_scalar: 0..0,
        repeated_keys: Vec::new(),
    };
    reader.check_printable()?;
    Ok(Document {
        root: reader.document()?,
        is_literal: reader.anchors.is_empty()
            && reader.tag_handles.is_empty()
            && !reader.has_tagged_collection
            && reader.repeated_keys.is_empty(),
        repeated_keys: reader.repeated_keys,
    })
}

/// Refuses a text past the limit on input, pointing at `start`.
pub(super) fn check_yaml_size(text: &str, start: Span) -> Checked<()> {
    if text.len() <= INPUT_BYTES {
        return Ok(());
    }
    Err(Box::new(Diagnostic::new(
        Code::LimitExceeded,
        start,
        format!(
            "the text is over the size limit of {} MB",
            INPUT_BYTES >> 20
        ),
        "Check that this is the right file, or remove the workflows that you do not need.",
    )))
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    place: &'a dyn Fn(Range<usize>) -> Span,
    /// Collections open around the cursor.
    depth: usize,
    /// Of everything so far, with aliases written out.
    size: Size,
    anchors: FxHashMap<&'a str, Anchor>,
    tag_handles: FxHashMap<&'a str, String>,
    /// A tag such as `!!omap` changes how the items below it are read.
    has_tagged_collection: bool,
    /// The items of every open list, so that each list is allocated once.
    items: Vec<Node>,
    texts: TextCache,
    /// The latest plain or quoted scalar, which often explains an error just after it.
    last_scalar: Range<usize>,
    repeated_keys: Vec<RepeatedKey>,
}

impl Reader<'_> {
    fn span(&self, range: Range<usize>) -> Span {
        (self.place)(range)
    }
}

//! Finds the matrix, workflows or entries in whatever was pasted.
//!
//! A whole file gets CI's verdict and nothing else. Only a fragment is unwrapped or realigned.

mod comments;
mod extract;
mod fence;
mod layout;
mod log;
mod shape;

use std::ops::Range;

use extract::{Extract, Unwrapped};
use fanout_syntax::{Checked, Code, Node, Pair, RepeatedKey, Source, Span, read_yaml_mapped};

/// Every span points into the text as it was pasted.
#[derive(Clone, Debug)]
pub struct Pasted {
    pub content: Content,
    pub repeated_keys: Vec<RepeatedKey>,
    /// As [`yaml::Document::is_literal`].
    pub is_literal: bool,
    /// What was taken off to reach the YAML, such as "a Markdown fence".
    pub wrapping: Option<(Span, &'static str)>,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// Nothing but blanks and comments.
    Empty,
    /// A mapping with at least one section of definitions.
    Matrix(Node),
    /// Named lists of entries, with or without `workflows:` above them.
    Workflows(Vec<Pair>),
    /// Anything else. An item need not be a mapping.
    Entries(Vec<Node>),
}

type ToSpan<'a> = &'a dyn Fn(Range<usize>) -> Span;
type Unwrapper = fn(&str) -> Option<Unwrapped>;

pub fn recognise(source: &Source) -> Checked<Pasted> {
    let unwrappers: [Unwrapper; 3] = [fence::unwrap, log::unwrap, comments::unwrap];
    recognise_within(
        &source.text,
        &|range| Span::new(source.id, range),
        &unwrappers,
    )
}

/// `unwrappers` go from the outermost wrapping to the innermost.
fn recognise_within(text: &str, place: ToSpan, unwrappers: &[Unwrapper]) -> Checked<Pasted> {
    let plain = read(text, place);
    if is_final(&plain) {
        return plain;
    }
    for (tried, unwrap) in unwrappers.iter().enumerate() {
        if let Some(Unwrapped { inside, mark, name }) = unwrap(text) {
            drop(plain);
            let inner = recognise_within(
                &inside.text,
                &|range| place(inside.origin(range)),
                &unwrappers[tried + 1..],
            )?;
            return Ok(Pasted {
                wrapping: Some((place(mark), name)),
                ..inner
            });
        }
    }
    if shape::has_definitions(text) {
        return plain;
    }
    realigned(text, place, plain)
}

fn read(text: &str, place: ToSpan) -> Checked<Pasted> {
    let document = read_yaml_mapped(text, place)?;
    Ok(Pasted {
        content: shape::classify(document.root),
        repeated_keys: document.repeated_keys,
        is_literal: document.is_literal,
        wrapping: None,
    })
}

fn is_final(reading: &Checked<Pasted>) -> bool {
    match reading {
        Ok(pasted) => shape::is_convincing(&pasted.content),
        Err(error) => error.code == Code::LimitExceeded,
    }
}

/// Tries the layouts that the text may have had before it was copied.
fn realigned(text: &str, place: ToSpan, mut best: Checked<Pasted>) -> Checked<Pasted> {
    let read_layout = |layout: Extract| read(&layout.text, &|range| place(layout.origin(range)));
    for reading in layout::candidates(text).map(read_layout) {
        match (&reading, &best) {
            (
                Ok(Pasted {
                    content: Content::Matrix(_),
                    ..
                }),
                _,
            ) => break,
            _ if is_final(&reading) => return reading,
            (Ok(_), Err(_)) => best = reading,
            // The layout that reads further has found the real mistake.
            (Err(new), Err(old)) if new.span.start > old.span.end => best = reading,
            _ => {}
        }
    }
    best
}

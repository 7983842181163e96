//! Finds the matrix, workflows or entries in whatever was pasted.

mod shape;

use crate::diagnostic::Checked;
use crate::text::{Source, Span};
use crate::yaml::{self, Node, Pair, RepeatedKey};

/// Every span points into the text as it was pasted.
#[derive(Clone, Debug)]
pub struct Pasted {
    pub content: Content,
    pub repeated_keys: Vec<RepeatedKey>,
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

pub fn recognise(source: &Source) -> Checked<Pasted> {
    let document = yaml::read(&source.text, source.id)?;
    Ok(Pasted {
        content: shape::classify(document.root),
        repeated_keys: document.repeated_keys,
        wrapping: None,
    })
}

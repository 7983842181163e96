//! Texts, and places in them.

mod source;
mod span;

pub use source::{Position, Source};
pub use span::{SourceId, Span};

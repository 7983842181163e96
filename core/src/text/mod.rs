//! Texts, and places in them.

mod decode;
mod source;
mod span;

pub use decode::{DecodeError, Decoded, Encoding, decode};
pub use source::{Position, Source};
pub use span::{SourceId, Span};

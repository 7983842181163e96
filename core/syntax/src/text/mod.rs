//! Texts, and places in them.

mod curly;
mod difference;
mod escape;
mod job_name;
mod source;
mod span;
mod words;

pub use curly::{CURLY_QUOTES, curly_quoted, straightened};
pub use difference::{is_same, shared_ends};
pub use escape::{excerpt, is_unprintable, printable, shell_quote};
pub use job_name::shortened_job_name;
pub use source::{Position, Source};
pub use span::{SourceId, Span};
pub use words::{counted, listed, natural_key, push_natural_key, thousands};

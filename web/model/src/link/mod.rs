//! What the page stores: share links and drafts. Both carry inputs, never results.
//!
//! Every format here has a version, and every released version must keep opening.
//! `docs/links.md` describes them.

pub(crate) mod address;
pub(crate) mod delta;
mod draft;
mod fields;
mod fragment;

pub use draft::Draft;
pub use fields::Fields;
pub(crate) use fragment::INFLATED_BYTES;
pub use fragment::{Link, LinkError};

#[cfg(test)]
mod tests;

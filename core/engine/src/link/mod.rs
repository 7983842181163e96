//! What the page stores: share links and drafts. Both carry inputs, never results.
//!
//! Every format here has a version, and every released version must keep opening.
//! `docs/playground.md` describes them.

pub mod address;
pub mod delta;
mod draft;
mod fields;
mod fragment;

pub use draft::Draft;
pub use fields::Fields;
pub use fragment::{INFLATED_BYTES, Link, LinkError};

#[cfg(test)]
mod tests;

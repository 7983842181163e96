//! One request in, one report out.

mod actions;
mod gates;
mod matrix;

pub use actions::*;
pub use gates::*;
pub use matrix::*;

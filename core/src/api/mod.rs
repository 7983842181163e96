//! One request in, one report out.

mod gates;
mod matrix;

pub use gates::*;
pub use matrix::*;

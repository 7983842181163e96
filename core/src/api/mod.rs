//! One request in, one report out.

mod actions;
mod gates;
mod matrix;
mod review;

pub use actions::*;
pub use gates::*;
pub use matrix::*;
pub use review::*;

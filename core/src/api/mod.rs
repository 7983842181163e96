//! One request in, one report out.

mod actions;
mod gates;
mod matrix;
mod repository;
mod review;
mod run;

pub use actions::*;
pub use gates::*;
pub use matrix::*;
pub use repository::*;
pub use review::*;
pub use run::*;

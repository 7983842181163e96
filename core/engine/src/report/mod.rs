//! The serialised answers about a matrix.

mod changes;
mod check;
mod diff;
mod explain;
mod plan;

pub use changes::*;
pub use check::*;
pub use diff::*;
pub use explain::*;
pub use plan::*;

//! The only serialised types.

mod changes;
mod cut;
mod gate;
mod route;

pub use changes::*;
pub use cut::*;
pub use gate::{BlindSpot, GateError};
pub use route::*;

pub const VERSION: u32 = 1;

//! The serialised answers of the gates.

mod changes;
mod cut;
mod gate;
mod route;

pub use changes::*;
pub use cut::*;
pub use gate::*;
pub use route::*;

//! Several runs side by side: one folder under each event, or two folders under one.

mod change;
mod grid;
mod names;

pub use change::{EventChange, LegChange};
pub use grid::{EventGrid, GridLeg, LateLeg};
pub use names::PossibleNames;

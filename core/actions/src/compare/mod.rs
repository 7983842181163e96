//! Several runs side by side: one folder under each event, or two folders under one.

mod change;
mod grid;
mod late;
mod names;
mod paths;

pub use change::{EventChange, LegChange};
pub use grid::{EventGrid, GridLeg, LateLeg};
pub use names::PossibleNames;
pub use paths::{EditedFilter, FilterEdit};

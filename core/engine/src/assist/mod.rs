//! Help for an editor: what may be typed here, and what this value means.

mod complete;
mod cursor;
mod hover;
mod sections;
mod workflow;

pub use complete::values_in_use;
pub use complete::{Completion, Completions, complete};
pub use hover::{Hover, hover};

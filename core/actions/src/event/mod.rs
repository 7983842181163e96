//! What is known of an event, and whether it starts a workflow.

mod facts;
mod skip;
mod start;
mod usual;

pub use facts::{CHANGED_PATHS, RunFacts};
pub use skip::skip_marker;
pub(crate) use start::Occasion;
pub use usual::UsualEvent;

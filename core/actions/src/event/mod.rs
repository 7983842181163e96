//! What is known of an event, and whether it starts a workflow.

mod checkout;
mod facts;
mod follow;
mod payload;
mod skip;
mod start;
mod usual;

pub use checkout::CheckoutFacts;
pub use facts::{CHANGED_PATHS, RunFacts};
pub use skip::skip_marker;
pub(crate) use start::Occasion;
pub use usual::UsualEvent;

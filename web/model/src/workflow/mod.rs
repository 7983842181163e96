//! One of GitHub's workflows as the page shows it: a form for the event, and the jobs as a sheet.

mod export;
mod form;
mod merge;
mod order;
mod preview;
mod sheet;

pub use form::{AwaitedField, WorkflowField};
pub use merge::Supposition;
pub use preview::{EventOffer, WorkflowPreview};

/// A workflow that shows a matrix, an awaited value and a blind spot.
pub const SAMPLE_WORKFLOW: &str = include_str!("../../../../static/sample-workflow.yml");

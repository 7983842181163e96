//! The rules of a CI matrix and of the gates around it. No files, clock, network or DOM.
//!
//! Each function takes one request and gives one report. Start a request from `default()` and set
//! its fields; later releases may add more.
//!
//! ```
//! let mut request = fanout_core::ExpandRequest::default();
//! request.entry = Some("{jobs: [test], project: thrust}".into());
//! let plan = fanout_core::expand(&request);
//! let jobs: Vec<_> = plan.jobs.iter().map(|job| job.job.as_str()).collect();
//! assert_eq!(jobs, ["build", "test_cpu", "test_gpu"]);
//! ```
//!
//! The items documented here are the stable API. Hidden modules serve the other crates of this
//! workspace and may change in any release.

mod api;
mod order;
pub mod report;

pub use api::*;

#[doc(hidden)]
pub mod assist;
#[doc(hidden)]
pub mod changes;
#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod diff;
#[doc(hidden)]
pub mod expand;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod gate;
#[doc(hidden)]
pub mod learn;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod link;
#[doc(hidden)]
pub mod lint;
#[doc(hidden)]
pub mod matrix;
#[doc(hidden)]
pub mod paste;
#[doc(hidden)]
pub mod plan;
#[doc(hidden)]
pub mod sm;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod view;
#[doc(hidden)]
pub mod workspace;
#[doc(hidden)]
pub mod yaml;

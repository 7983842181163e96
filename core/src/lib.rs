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
//! Everything here is the stable API. The crates below it may change in any release.

#![warn(unreachable_pub)]

mod api;
pub mod report;

pub use api::*;

//! The answers that are built on a plan, against the built-in sample.

mod assist;
mod diff;
mod exports;
mod findings;
mod overrides;
mod review;
mod run_support;
mod runs;
#[path = "../../../matrix/tests/matrix/support.rs"]
#[allow(dead_code)]
mod support;
mod texts;
mod times;
mod upkeep;
mod verdicts;
mod workflow_assist;

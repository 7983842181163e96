//! The answers that are built on a plan, against the built-in sample.

mod addresses;
mod assist;
mod diff;
mod exports;
mod learn;
mod overrides;
mod properties;
mod review;
mod run_display;
mod run_support;
mod runs;
mod sheet;
#[path = "../../../matrix/tests/matrix/support.rs"]
#[allow(dead_code)]
mod support;
mod texts;
mod times;
mod versions;
mod views;
mod workflows;

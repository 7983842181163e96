//! The page's answers: addresses, lessons, runs, loaded versions and workflows.

mod addresses;
mod canned_github;
mod learn;
mod merge_gate;
mod properties;
mod repositories;
mod run_display;
#[path = "../../../../core/engine/tests/engine/run_support.rs"]
#[allow(dead_code)]
mod run_support;
mod sheet;
#[path = "../../../../core/matrix/tests/matrix/support.rs"]
#[allow(dead_code)]
mod support;
mod versions;
mod views;
mod workflows;

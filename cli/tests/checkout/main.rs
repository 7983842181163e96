//! The commands in real git repositories, as people and the GitHub Action run them.

#[cfg(unix)]
mod action;
mod bases;
#[path = "../../../web/model/tests/model/canned_github.rs"]
#[allow(dead_code, reason = "the model's own tests use the rest")]
mod canned_github;
mod earned;
mod finding;
mod merge;
mod one_review;
mod overrides;
mod repository;
mod review;
mod runs;
#[cfg(unix)]
mod scripts;
#[cfg(unix)]
mod verify;
mod workflows;

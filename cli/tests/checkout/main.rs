//! The commands in real git repositories, as people and the GitHub Action run them.

#[cfg(unix)]
mod action;
mod bases;
mod finding;
mod merge;
mod overrides;
mod repository;
mod review;
mod runs;
#[cfg(unix)]
mod scripts;
#[cfg(unix)]
mod verify;
mod workflows;

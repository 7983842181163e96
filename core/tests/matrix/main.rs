//! The rules of a matrix, and what is built on a plan, against the built-in sample.

mod assist;
mod diff;
mod expansion;
mod explain;
mod exports;
mod generations;
mod learn;
mod properties;
mod selection;
mod sm_targets;
mod support;
mod views;

//! The rules of a matrix, against the built-in sample.

mod agreement;
mod checkout;
mod expansion;
mod explain;
mod filter;
mod generations;
mod paste;
mod reuse;
mod sections;
mod selection;
mod sm_targets;
mod support;

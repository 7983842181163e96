//! GitHub's workflows, from a text to its jobs.

mod calls;
mod comparing;
mod documented;
mod expressions;
mod limits;
mod matrices;
mod scheduling;
mod support;
mod triggers;
mod warnings;

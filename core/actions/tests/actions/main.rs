//! GitHub's workflows, from a text to its jobs.

mod calls;
mod checkout;
mod comparing;
mod documented;
mod expressions;
mod leg_filter;
mod limits;
mod matrices;
mod merge;
mod paths_filter;
mod scheduling;
mod support;
mod triggers;
mod warnings;

//! A plan's jobs in words and counts, which lints, explanations and views share.

mod column;
mod covered;
mod dropped;
mod runners;
mod summary;
mod tally;

pub use column::Column;
pub use covered::Covered;
pub use dropped::{Dropped, describe_combination, lost_job};
pub(crate) use runners::may_pass_github_limits;
pub use runners::{Gauge, Pool, github_limits, runner_pools};
pub use summary::Summary;
pub use tally::Tally;

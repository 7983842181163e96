//! A plan counted, filtered and arranged for people. The page and the command only draw these.

mod column;
mod coverage;
mod dropped;
mod runners;
mod summary;
mod table;
mod tally;

pub use column::Column;
pub use coverage::{Cell, Coverage};
pub use dropped::{Dropped, describe_combination, lost_job};
pub use runners::{Gauge, Pool, github_limits, runner_pools};
pub use summary::Summary;
pub use table::{Row, Table, TableQuery};
pub(crate) use tally::Tally;

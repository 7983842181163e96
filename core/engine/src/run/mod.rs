//! A real run, alone or laid over a matrix's plan: which jobs failed, which nobody saw, and how long they take.

mod choice;
mod failures;
mod hours;
mod join;
mod like_failures;
mod names;
mod overlay;
mod plan_times;
mod report;
mod run_jobs;
mod time_diff;
mod time_tables;
mod timings;
mod verdict;

pub use failures::{BisectInputs, FailureReport};
pub(crate) use hours::totals_by;
pub use hours::{JobTime, NamedTotal, TimeChange, TimeTotal};
pub use like_failures::LikeFailures;
pub use overlay::RunOverlay;
pub use plan_times::{LongestChain, PlanTimes, TimesReport};
pub use report::{ResultsReport, RunJobReport, UnplannedJob};
pub use run_jobs::{RunJobs, is_matrix_run};
pub use time_diff::{NamedChange, TimesDiff};
pub use time_tables::timed_csv;
pub use timings::Timings;

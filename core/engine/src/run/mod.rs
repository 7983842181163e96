//! A real run laid over the plan: which jobs failed, which nobody saw, and how long they take.

mod address;
mod choice;
mod example;
mod failures;
mod hours;
mod join;
mod matrix_run;
mod names;
mod overlay;
mod plan_times;
mod report;
mod review;
mod sheet;
mod time_diff;
mod time_tables;
mod timings;

pub use address::{DEFAULT_REPOSITORY, RunAddress};
pub use choice::{RunFit, RunQuery};
pub use example::example_run;
pub use failures::{BisectInputs, FailureReport};
pub use hours::{TimeChange, TimeTotal, duration};
pub use join::JobResult;
pub use matrix_run::{MatrixRun, is_matrix_run};
pub use overlay::RunOverlay;
pub use plan_times::{LongestChain, NamedTotal, PlanTimes, TimesReport};
pub use report::{ResultsReport, RunJobReport, UnplannedJob, results_report};
pub use review::ReviewTimes;
pub use time_diff::{NamedChange, TimesDiff};
pub use timings::{JobTime, Timings};

//! A real run laid over the plan: which jobs failed, which nobody saw, and how long they take.

mod address;
mod choice;
mod desk_run;
mod display;
mod example;
mod failures;
mod hours;
mod join;
mod loading;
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

pub use address::RunAddress;
pub use choice::{RunFit, RunQuery};
pub use desk_run::DeskRun;
pub use display::{JobsMark, RunDisplay, ShownRun};
pub use example::example_run;
pub use failures::{BisectInputs, FailureReport};
pub use hours::{TimeChange, TimeTotal, duration};
pub use join::JobResult;
pub use loading::{EXAMPLE_RUN, OpenRun, RunOrigin, is_matrix_run};
pub use matrix_run::MatrixRun;
pub use overlay::RunOverlay;
pub use plan_times::{LongestChain, NamedTotal, PlanTimes, TimesReport};
pub use report::{ResultsReport, RunJobReport, UnplannedJob, results_report};
pub use review::ReviewTimes;
pub use time_diff::{NamedChange, TimesDiff};
pub use timings::{JobTime, Timings};

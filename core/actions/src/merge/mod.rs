//! What stands between a pull request and the merge: required checks, gate jobs, and what a
//! failure does to them.

mod failure;
mod gate;
mod path_list;
mod required;
mod rules;
mod scenarios;
mod steps;
mod survey;
mod tracked;

pub(crate) use failure::{Failure, outcome_when_green};
pub use failure::{Outcome, SupposedFailure};
pub(crate) use gate::{Gate, ancestors, gates, tests_the_change};
pub(crate) use path_list::{PathList, modified};
pub use required::{CheckState, CheckStatus};
pub(crate) use required::{Origin, producers};
pub use rules::{MergeRules, RequiredCheck};
pub use scenarios::{Expectation, Scenario, ScenarioFile};
pub(crate) use steps::{IN_STEP, any_text, continues_on_error, only_echoes, step_with_id};
pub use survey::RepositoryView;
pub(crate) use survey::Survey;
pub use tracked::IdleFolder;
pub(crate) use tracked::TrackedPaths;

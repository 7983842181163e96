//! Which jobs a GitHub workflow runs for an event, under what names, and where.
//! It runs no step, and of their outputs it knows only those of `dorny/paths-filter`.
//!
//! Nothing is guessed: a value that was not given is unknown, and so is whatever depends on it.
//! A workflow that is read always comes with its diagnostics, and never fails as a whole.

#![warn(unreachable_pub)]

mod changed_file;
mod compare;
mod datum;
mod event;
mod expression;
mod folder;
mod leg_filter;
mod limits;
mod lint;
mod merge;
mod paths_filter;
mod pattern;
mod run;
mod runner;
mod strategy;
mod workflow;

pub use changed_file::{ChangedFile, FileChange};
pub use compare::{
    EditedFilter, EventChange, EventGrid, FilterEdit, GridLeg, LateLeg, LegChange, PossibleNames,
};
pub use event::{CHANGED_PATHS, CheckoutFacts, RunFacts, UsualEvent, skip_marker};
pub use folder::{Surroundings, UnseenPart, WorkflowFolder};
pub use leg_filter::LegFilter;
pub use limits::FILTERED_FILES;
pub use merge::{
    CheckState, CheckStatus, Expectation, IdleFolder, MergeRules, Outcome, RepositoryView,
    RequiredCheck, Scenario, ScenarioFile, SupposedFailure,
};
pub use paths_filter::FilterFile;
pub use pattern::FilterPattern;
pub use run::{ActionsJob, FolderRun, JobReason, MatrixValues, RunState, WorkflowRun};
pub use workflow::{WorkflowFile, is_github_workflow};

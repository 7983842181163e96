//! Which jobs a GitHub workflow runs for an event, under what names, and where. It never reads steps.
//!
//! Nothing is guessed: a value that was not given is unknown, and so is whatever depends on it.
//! A workflow that is read always comes with its diagnostics, and never fails as a whole.

#![warn(unreachable_pub)]

mod compare;
mod datum;
mod event;
mod expression;
mod folder;
mod limits;
mod lint;
mod pattern;
mod run;
mod strategy;
mod workflow;

pub use compare::{EventChange, EventGrid, GridLeg, LateLeg, LegChange, PossibleNames};
pub use event::{CHANGED_PATHS, RunFacts, UsualEvent, skip_marker};
pub use folder::WorkflowFolder;
pub use pattern::FilterPattern;
pub use run::{ActionsJob, FolderRun, JobReason, MatrixValues, RunState, WorkflowRun};
pub use workflow::{WorkflowFile, is_github_workflow};

//! What only the page has: its inputs, drafts, links and history, loading from GitHub, and the lessons.
//!
//! Invariant: no files, clock, network or DOM. The browser is reached through [`Browser`], and GitHub
//! through requests that the page makes and answers that it hands back.

#![warn(unreachable_pub)]

mod copyable;
mod coverage;
mod incident;
mod learn;
mod link;
mod run;
mod session;
mod sheet;
mod versions;
mod workflow;

pub use copyable::{CopyableText, copyable_override, matrix_with_override};
pub use coverage::Coverage;
pub use incident::{GATE_TERMS, INCIDENT_STEPS, IncidentOutcome, IncidentStep};
pub use learn::{
    ANNOTATED_EXAMPLE, FieldSwitches, ItemChange, Lesson, LessonGoal, StageItem, StageRow,
    ValueSwitch, WalkStage, entry_near, learners_plan, lessons, stages, switches,
};
pub use link::address::{Address, GithubFile};
pub use link::delta::{apply_delta, delta_between, fingerprint};
pub use link::{Draft, Fields, Link, LinkError};
pub use run::{
    EXAMPLE_RUN, JobsMark, MatrixResults, RunDisplay, RunDownload, RunLoader, RunOrigin,
};
pub use session::{
    Browser, ChangeField, EXAMPLE_ENTRY, FileOrigin, FileSide, GateField, GateView, HistoryEntry,
    InputSet, Intent, Mode, NO_DIFF, OpenFile, Placement, SavedDraft, Session, StorageArea,
    as_edited, is_placeable, is_read_from_folder, path_by_content, public_address,
};
pub use sheet::{
    ColumnStyle, Connector, DetailPart, DetailSection, GraphPlace, GraphRow, JobCard, JobDetails,
    JobSection, JobSheet, JobSource, JobStatus, SheetCell, SheetColumn, SheetQuery, SheetRow,
    SheetRows, StatusTone, UNGROUPED, locate,
};
pub use versions::{
    AS_LOADED, DroppedFolder, GithubReader, LoadedRepository, LoadedVersions, PageReview,
    PullRequestFacts, ReadFailure, Snapshots, fetch_file,
};
pub use workflow::{
    AwaitedField, EventOffer, SAMPLE_WORKFLOW, Supposition, WorkflowField, WorkflowPreview,
};

//! A repository's texts, and every answer drawn from them. The page, the command and the package ask
//! the [`Engine`], and decide nothing themselves.
//!
//! Invariant: no files, clock, network or DOM, and samples never mix with a user's files.

#![warn(unreachable_pub)]

mod assist;
mod diff;
mod engine;
mod export;
mod gate_samples;
mod incident;
mod learn;
mod link;
mod matrix_coverage;
mod overrides;
mod preview;
mod report;
mod review;
mod run;
mod session;
mod sheet;
mod source_lookup;
mod versions;
mod view;
mod workflows;

// The crates below, whose types the answers are made of.
pub use {
    fanout_actions as actions, fanout_gates as gates, fanout_matrix as matrix,
    fanout_syntax as syntax,
};

pub use assist::{Completion, Completions, Hover, complete, hover};
pub use diff::{Diff, MatrixDiff, PlanComparison, WorkflowDiff};
pub use engine::{
    Checks, Engine, Handover, KnownPath, Provenance, Text, TextCursor, Topic, WorkflowTally,
};
pub use export::{
    Breakdown, markdown_table, markdown_text, plan_csv, plan_markdown, plan_yaml, timed_csv,
};
pub use gate_samples::{
    BROKEN_COMMIT, IMPORT_CHECKER, MENDED_COMMIT, SAMPLE_CANDIDATE_LEGS, SAMPLE_IMPACT,
    SAMPLE_LANES, SAMPLE_LANES_BEFORE, SAMPLE_PROJECTS, SAMPLE_RUNS_ALLOWED, SAMPLE_RUNS_REFUSED,
    SAMPLE_TIER, SAMPLE_TIER_BEFORE,
};
pub use incident::{GATE_TERMS, INCIDENT_STEPS, IncidentOutcome, IncidentStep};
pub use learn::{
    ANNOTATED_EXAMPLE, FieldSwitches, ItemChange, Lesson, LessonGoal, StageItem, StageRow,
    ValueSwitch, WalkStage, entry_near, lessons, stages, switches,
};
pub use link::address::{Address, GithubFile};
pub use link::delta::{apply_delta, delta_between, fingerprint};
pub use link::{Draft, Fields, Link, LinkError};
pub use overrides::{OverrideChoice, OverrideRefusal, OverrideReport, rewrite_override};
pub use preview::{Preview, PreviewMatrix, preview};
pub use report::{
    AnswerReport, ChangesReport, CheckReport, DiagnosticReport, DiffReport, DroppedReport,
    EditReport, ExplainReport, FixReport, FixedReport, JobExplanation, JobReport, LikeChange,
    Location, PlanReport, PoolReport, Remark, StepReport, TargetsReport, WorkflowCount,
    WorkflowTotals, check_report, diagnostic_reports, diff_report, explain_report, fixed_report,
    plan_report,
};
pub use review::{
    ChangedLeg, JobSet, JobSign, ProjectRun, Review, ReviewReport, ReviewRow, ReviewSection,
    RowReport, SectionReport, StillRunReport, WorkflowChange,
};
pub use run::{
    BisectInputs, DeskRun, EXAMPLE_RUN, FailureReport, JobResult, JobTime, JobsMark, LongestChain,
    MatrixRun, NamedChange, NamedTotal, OpenRun, PlanTimes, ResultsReport, ReviewTimes, RunAddress,
    RunDisplay, RunFit, RunJobReport, RunOrigin, RunOverlay, RunQuery, ShownRun, TimeChange,
    TimeTotal, TimesDiff, TimesReport, Timings, UnplannedJob, duration, example_run, is_matrix_run,
    results_report,
};
pub use session::{
    Browser, Desk, EXAMPLE_ENTRY, FileOrigin, FileSide, GateField, GateView, HistoryEntry, Intent,
    Mode, NO_DIFF, OpenFile, Placement, SavedDraft, Session, StorageArea, as_edited,
    is_read_from_folder, pasted_file, path_by_content,
};
pub use sheet::{
    ColumnStyle, Connector, DetailPart, DetailSection, GraphPlace, GraphRow, JobCard, JobDetails,
    JobSection, JobSheet, JobSource, JobStatus, SheetCell, SheetColumn, SheetQuery, SheetRow,
    SheetRows, StatusTone, UNGROUPED, locate,
};
pub use source_lookup::SourceLookup;
pub use versions::{
    AS_LOADED, DeskReview, GithubFailure, GithubReader, LoadedVersions, PullRequestAddress,
    PullRequestFacts,
};
pub use view::{Coverage, JobTable, TableQuery, TableRow};
pub use workflows::{
    ActionsJobReport, ActionsReport, AwaitedField, AwaitedValue, EventGridLeg, EventGridReport,
    EventOffer, SAMPLE_WORKFLOW, STEPS_NOT_CHECKED, WORKFLOW_FOLDER, WorkflowChecks, WorkflowField,
    WorkflowSpot, WorkflowStart, WorkflowTrial, actions_report, candidate_legs_draft,
    is_workflow_path, lanes_draft,
};

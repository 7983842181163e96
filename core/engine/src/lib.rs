//! A [`Repository`], a [`Change`] to it, and every answer drawn from them. The page, the command and
//! the package bring facts and show answers, and decide nothing themselves.
//!
//! Invariant: no files, clock, network or DOM, and samples never mix with a user's files.

#![warn(unreachable_pub)]

mod assist;
mod change;
mod check;
mod diff;
mod document_kind;
mod export;
mod inventory;
mod judgement;
mod matrix_coverage;
mod overrides;
mod preview;
mod report;
mod repository;
mod review;
mod run;
mod scenarios;
mod source_lookup;
mod spare_entries;
mod workflows;

pub use assist::{Completion, Completions, Hover, complete, hover, values_in_use};
pub use change::{Change, Verification};
pub use check::{Check, CheckPart};
pub use diff::{Diff, PlanComparison};
pub use document_kind::{DocumentKind, KnownPath, WORKFLOW_FOLDER, is_workflow_path};
pub use export::{
    Breakdown, csv_line, markdown_rows, markdown_text, plan_csv, plan_markdown, plan_yaml,
};
pub use judgement::Judgement;
pub use overrides::{
    OverrideChoice, OverrideRefusal, OverrideReport, place_override, rewrite_override,
};
pub use preview::Preview;
pub use report::{
    AnswerReport, ChangesReport, CheckReport, DiagnosticReport, DiffReport, DroppedReport,
    EditReport, ExplainReport, FixReport, FixedReport, JobExplanation, JobReport, LikeChange,
    PlanReport, PoolReport, Remark, SectionJobReport, StepReport, TargetsReport, WorkflowCount,
    WorkflowTotals, diagnostic_reports, diff_report, explain_report, fixed_report, plan_report,
};
pub use repository::{
    CheckedWorkflows, Checks, Provenance, Repository, RepositoryFacts, Text, TextCursor, Topic,
};
pub use review::{
    ChangedLeg, JobSet, JobSign, LostReport, ProjectRun, Review, ReviewReport, ReviewRow,
    ReviewSection, ReviewTimes, RowReport, SectionReport, StillRunReport, WorkflowChange,
};
pub use run::{
    BisectInputs, FailureReport, JobTime, LikeFailures, LongestChain, NamedChange, NamedTotal,
    PlanTimes, ResultsReport, RunJobReport, RunJobs, RunOverlay, TimeChange, TimeTotal, TimesDiff,
    TimesReport, Timings, UnplannedJob, is_matrix_run, timed_csv,
};
pub use scenarios::{ScenarioFailure, ScenarioJob, ScenarioResult, TestReport};
pub use source_lookup::{Location, SourceLookup};
pub use spare_entries::{SpareEntries, SpareEntry};
pub use workflows::{
    ActionsJobReport, ActionsReport, AwaitedValue, EventAnswer, EventGridLeg, EventGridReport,
    EventQuestion, WorkflowSpot, WorkflowStart, candidate_legs_draft, lanes_draft,
};

//! What the API returns, and `--format json` prints. These are the only serialised results.
//!
//! Each report carries [`VERSION`]. A release may add fields and values without raising it.

pub use fanout_actions::{CheckState, CheckStatus, IdleFolder, MatrixValues, RunState};
pub use fanout_engine::{
    ActionsJobReport, ActionsReport, AnswerReport, AwaitedValue, BisectInputs, ChangedLeg,
    ChangesReport, CheckReport, DiagnosticReport, DiffReport, DroppedReport, EditReport,
    EventGridLeg, EventGridReport, ExplainReport, FailureReport, FixReport, FixedReport,
    JobExplanation, JobReport, JobTime, LikeChange, LikeFailures, Location, LongestChain,
    LostReport, NamedChange, NamedTotal, OverrideReport, PlanReport, PoolReport, ProjectRun,
    Remark, ResultsReport, ReviewReport, ReviewTimes, RowReport, RunJobReport, ScenarioFailure,
    ScenarioJob, ScenarioResult, SectionJobReport, SectionReport, SpareEntries, SpareEntry,
    StepReport, StillRunReport, TargetsReport, TestReport, TimeChange, TimeTotal, TimesDiff,
    TimesReport, UnplannedJob, WorkflowChange, WorkflowCount, WorkflowSpot, WorkflowStart,
    WorkflowTotals,
};
pub use fanout_gates::{
    BlindSpot, Build, Builds, ChangedProject, CommitTag, CutLeg, CutReport, GateError, LegGrid,
    LegGridCell, LegGridRow, LegState, MergeVerdict, PassedOverRun, RequiredContext, RouteReport,
    RoutedLane, RoutedLeg, SelectorCause, SelectorMode, Tier,
};
pub use fanout_matrix::{Certainty, Generation, Outcome, Role, StepKind};
pub use fanout_syntax::{Severity, VERSION, Verdict};

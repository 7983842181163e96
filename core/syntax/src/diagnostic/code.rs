//! The stable codes. `docs/checks.md` and `docs/workflow-checks.md` have an example of each.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// CI rejects the file.
    Error,
    /// CI accepts it, and a run is wasted or coverage is lost.
    Warning,
    /// Often deliberate.
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident $consequence:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            $($variant,)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity,)* }
            }

            /// What follows if nothing is done, in a sentence.
            pub fn consequence(self) -> &'static str {
                match self { $(Self::$variant => $consequence,)* }
            }
        }
    };
}

const UNTESTED: &str = "A change can break something that no job tests.";
const LATE: &str = "A break shows only after the merge.";
const UNREADABLE: &str = "CI cannot read the file, so no job runs.";
const REJECTED: &str = "CI stops here, so no job of the workflow runs.";
const INVALID_WORKFLOW: &str =
    "GitHub refuses the workflow, or fails each run that reaches this job.";

impl Code {
    /// The fault of a gate's file, and the blind spots. `docs/gates.md` and `docs/actions.md` describe them.
    pub const OF_GATES: &[Self] = &[
        Self::InvalidGateInput,
        Self::UnmappedProject,
        Self::MissingProject,
        Self::NoLiteEntry,
        Self::UnknownDependency,
        Self::UnwatchedLeg,
        Self::NoPullRequest,
        Self::FullTierOnly,
        Self::UndefinedJob,
        Self::UnknownSelector,
        Self::ScheduledOnly,
        Self::Unscheduled,
        Self::LoosePattern,
        Self::AfterMerge,
        Self::LaneDrift,
        Self::ScheduleOnly,
        Self::ReleaseOnly,
        Self::Housekeeping,
        Self::UnlistedLeg,
    ];

    /// The codes that need the files beside a matrix. `docs/checks.md` describes them.
    pub const OF_CHECKOUTS: &[Self] = &[
        Self::MissingScript,
        Self::ScriptNotExecutable,
        Self::RefusedFlag,
        Self::UnknownPreset,
        Self::MissingDevcontainer,
    ];

    /// The codes that only a GitHub workflow can have.
    pub const OF_WORKFLOWS: &[Self] = &[
        Self::WorkflowSyntax,
        Self::InvalidExpression,
        Self::InvalidNeeds,
        Self::InvalidStrategy,
        Self::InvalidCall,
        Self::AlwaysTrue,
        Self::NeverRuns,
        Self::SkippedByAncestor,
        Self::StuckCheck,
        Self::RedCanMerge,
        Self::GateAlwaysRed,
        Self::LeavesGate,
        Self::DeadPattern,
        Self::BroadNegation,
        Self::MissingNeed,
        Self::MissingStep,
        Self::MissingMatrixKey,
        Self::MissingWorkflow,
        Self::MissingBranch,
        Self::ImpossibleEvent,
        Self::FalseIsTrue,
        Self::OverwrittenInclude,
        Self::UnusedRunners,
        Self::SharedConcurrency,
        Self::DraftNeverRuns,
        Self::OutsideGate,
        Self::ForeignCheck,
        Self::InvalidRules,
        Self::InvalidScenario,
    ];
}

codes! {
    YamlSyntax "yaml-syntax" Error UNREADABLE;
    YamlTab "yaml-tab" Error UNREADABLE;
    YamlAlias "yaml-alias" Error UNREADABLE;
    YamlSecondDocument "yaml-second-document" Error UNREADABLE;
    Encoding "encoding" Error UNREADABLE;
    LimitExceeded "limit-exceeded" Error "Fanout stops here, and cannot say what CI would run.";
    OldFormat "old-format" Error "Fanout cannot say what CI would run.";
    OtherFormat "other-format" Error "Fanout cannot say what that project's CI would run.";
    NotAMatrix "not-a-matrix" Error "There is nothing to expand.";
    InvalidDefinition "invalid-definition" Error REJECTED;
    UnknownWorkflow "unknown-workflow" Error REJECTED;
    InvalidWorkflow "invalid-workflow" Error REJECTED;
    UnknownTag "unknown-tag" Error REJECTED;
    MissingTag "missing-tag" Error REJECTED;
    WrongType "wrong-type" Error REJECTED;
    UnknownJob "unknown-job" Error REJECTED;
    UnknownProject "unknown-project" Error REJECTED;
    UnknownToolkit "unknown-toolkit" Error REJECTED;
    UnknownCompiler "unknown-compiler" Error REJECTED;
    UnknownDeviceCompiler "unknown-device-compiler" Error REJECTED;
    UnknownGpu "unknown-gpu" Error REJECTED;
    ClangCudaNeedsClang "clang-cuda-needs-clang" Error REJECTED;
    NoCommonStd "no-common-std" Error REJECTED;
    ProducerConflict "producer-conflict" Error REJECTED;
    CodegenTarget "codegen-target" Error REJECTED;
    EmptyGroup "empty-group" Error REJECTED;
    TooManyJobs "too-many-jobs" Error REJECTED;
    InvalidSection "invalid-section" Error "CI stops before it builds the workflow, so no job runs.";
    WorkflowSyntax "workflow-syntax" Error INVALID_WORKFLOW;
    InvalidExpression "invalid-expression" Error INVALID_WORKFLOW;
    InvalidNeeds "invalid-needs" Error INVALID_WORKFLOW;
    InvalidStrategy "invalid-strategy" Error INVALID_WORKFLOW;
    InvalidCall "invalid-call" Error INVALID_WORKFLOW;
    InvalidRules "invalid-rules" Error "Fanout cannot say which checks are required.";
    InvalidScenario "invalid-scenario" Error "No scenario is tested, and `required` is not read.";

    NumberChanged "number-changed" Warning "CI uses the changed number, so the wrong version runs or none is found.";
    CurlyQuotes "curly-quotes" Warning "CI passes them on as letters, so the job gets another value than was meant.";
    UnsupportedStd "unsupported-std" Warning "CI starts the job all the same, and it fails to configure or compile.";
    InvalidStd "invalid-std" Warning "CI passes it to the build unchecked, and no exclusion on `std` matches it.";
    NoJobs "no-jobs" Warning "The entry looks like coverage and runs nothing.";
    RepeatedKey "repeated-key" Warning "YAML keeps only the last value, so the earlier one has no effect.";
    RepeatedJob "repeated-job" Warning "A `job_map` replaces only the first, so the other runs unmapped.";
    RepeatedAlias "repeated-alias" Warning "CI takes the first version with the alias, so the later one is never chosen.";
    RunsTwice "runs-twice" Warning "CI runs the same job once after each producer, and holds a runner for each.";
    SharedJobsList "shared-jobs-list" Warning "CI edits that list in place, so one entry runs the other's jobs.";
    MalformedSm "malformed-sm" Warning "CMake refuses the value, so the job fails as it configures.";
    UnsupportedSm "unsupported-sm" Warning "nvcc refuses the architecture, so the build fails.";
    SmCannotRun "sm-cannot-run" Warning "The job takes a GPU runner and fails at its first kernel.";
    NoDevcontainer "no-devcontainer" Warning "The job fails as it looks for its container.";
    HostTooNew "host-too-new" Warning "nvcc refuses the host compiler, so the build fails.";
    ClangCudaHost "clang-cuda-host" Warning "The image and the version of Clang CUDA come from `cxx`, so the build fails.";
    UnknownCpu "unknown-cpu" Warning "No runner has that label, so the job waits until it times out.";
    EnvironmentNotList "environment-not-list" Warning "CI reads `environment` as a list, so the variables are not set.";
    EnvironmentSplit "environment-split" Warning "The variable loses the rest of its value, and the job may not start.";
    RefusedTag "refused-tag" Warning "The script stops at the flag that it does not know, before it builds anything.";
    ForeignJob "foreign-job" Warning "The project's script does not know this job's options, so it fails or tests nothing new.";
    DeadExclusion "dead-exclusion" Warning "The jobs that the rule was meant to remove still run.";
    OverrideMissing "override-missing" Warning "CI finds no override, and runs the whole pull request workflow.";
    GithubLimit "github-limit" Warning "GitHub refuses to start the jobs, after CI has accepted the matrix.";
    UndefinedInSection "undefined-in-section" Warning "The job may wait for a runner, or look for an image, that does not exist.";
    MissingScript "missing-script" Warning "The job takes a runner, and fails as it starts.";
    ScriptNotExecutable "script-not-executable" Warning "The job takes a runner, and fails as it starts.";
    RefusedFlag "refused-flag" Warning "The job takes a runner, and its script stops before it builds anything.";
    UnknownPreset "unknown-preset" Warning "CMake refuses the preset, so the job fails as it configures.";
    MissingDevcontainer "missing-devcontainer" Warning "The job fails as it looks for its container.";
    AlwaysTrue "always-true" Warning "The job runs where its condition was meant to skip it.";
    NeverRuns "never-runs" Warning "The job looks like coverage, and GitHub counts its skip as a pass.";
    SkippedByAncestor "skipped-by-ancestor" Warning "The job is skipped in silence, and the run still passes.";
    StuckCheck "stuck-check" Warning "The pull request waits for the check for ever, and cannot merge.";
    RedCanMerge "red-can-merge" Warning "A pull request can merge while a job is red.";
    GateAlwaysRed "gate-always-red" Warning "No pull request can merge, however green its jobs.";
    LeavesGate "leaves-gate" Warning "From now on a pull request can merge while this job is red.";
    DeadPattern "dead-pattern" Warning "The changes that it was meant for start nothing.";
    BroadNegation "broad-negation" Warning "The filter is true for almost every change.";
    MissingNeed "missing-need" Warning "The value is always empty, so what tests it always goes one way.";
    MissingStep "missing-step" Warning "The output is always empty, so the jobs that test it always go one way.";
    MissingMatrixKey "missing-matrix-key" Warning "The value is empty in every leg.";
    MissingWorkflow "missing-workflow" Warning "No run of that name ends, so it never starts this workflow.";
    MissingBranch "missing-branch" Warning "The event never starts the workflow.";
    ImpossibleEvent "impossible-event" Warning "The comparison always goes one way.";
    FalseIsTrue "false-is-true" Warning "The condition gives one answer, whatever the output says.";
    OverwrittenInclude "overwritten-include" Warning "It looks like two legs, and only the later one runs.";
    UnusedRunners "unused-runners" Warning "The legs look like several platforms, and all run on one.";
    SharedConcurrency "shared-concurrency" Warning "GitHub cancels runs that were meant to finish.";
    DraftNeverRuns "draft-never-runs" Warning "The skip counts as a pass, so the pull request can merge without the job.";

    StdNotListed "std-not-listed" Note "CI passes it to the build unchecked.";
    QuotedStd "quoted-std" Note "The build is the same, but no exclusion on `std` would match it.";
    Ignored "ignored" Note "It looks like a choice, and changes nothing that is built.";
    TestsExcluded "tests-excluded" Note "The builds still run, without those tests.";
    UnknownKey "unknown-key" Note "The file may be newer than Fanout's rules, so CI may differ.";
    OutsideGate "outside-gate" Note "A pull request can merge while these jobs are red.";
    ForeignCheck "foreign-check" Note "If nothing else reports it, a pull request waits for ever.";
    PastedText "pasted-text" Note "CI itself reads only a whole, plain `ci/matrix.yaml`.";

    InvalidGateInput "invalid-gate-input" Error "Fanout cannot say what the gate would do.";
    UnmappedProject "unmapped-project" Warning UNTESTED;
    MissingProject "missing-project" Warning UNTESTED;
    NoLiteEntry "no-lite-entry" Warning UNTESTED;
    UnknownDependency "unknown-dependency" Warning UNTESTED;
    UnwatchedLeg "unwatched-leg" Warning UNTESTED;
    NoPullRequest "no-pull-request" Warning LATE;
    FullTierOnly "full-tier-only" Warning LATE;
    UndefinedJob "undefined-job" Warning "The cut waits for a job that never runs.";
    UnknownSelector "unknown-selector" Warning UNTESTED;
    ScheduledOnly "scheduled-only" Note LATE;
    Unscheduled "unscheduled" Note "Nothing tests it on the main branch.";
    LoosePattern "loose-pattern" Note "Paths that it was not meant for may match.";
    AfterMerge "after-merge" Warning LATE;
    LaneDrift "lane-drift" Warning "What Fanout says of the lanes is not what GitHub does.";
    ScheduleOnly "schedule-only" Note LATE;
    ReleaseOnly "release-only" Note "A break shows only in a release.";
    Housekeeping "housekeeping" Note LATE;
    UnlistedLeg "unlisted-leg" Note "The gate does not wait for this leg.";
}

//! CCCL's `ci/matrix.yaml`: its dialects, expansion, plans, lints, explanations and CI's own files.
//!
//! Invariant: a plan has CI's jobs and CI's verdict. Errors stand beside the jobs of the sound
//! entries, and no lint or explanation changes a plan.

#![warn(unreachable_pub)]

mod checkout;
mod describe;
mod expand;
mod explain;
mod export;
mod filter;
mod index;
mod lint;
mod matrix;
mod paste;
mod plan;
mod quoting;
mod script;
mod sections;
mod sm;
mod workspace;

pub use checkout::{CheckoutReader, RepositoryFile, RepositoryFiles, is_checkout_path};
pub use describe::{
    Column, Covered, Dropped, Gauge, Pool, Summary, Tally, describe_combination, github_limits,
    lost_job, runner_pools,
};
pub use expand::{
    AxisValue, Cause, Combination, Config, Entry, Event, Identity, Named, Role, SharedJobs, Spec,
    StdKeyword, TagAxis,
};
pub use explain::{
    Answer, Explanation, Inquiry, Outcome, PresetOptions, Reproduction, StdGrid, StdRow, Step,
    StepKind, Subject, alias_step, answer_in, ask, default_step, event_step, job_names, replay,
    sm_step, smallest_entry, std_steps,
};
pub use export::{
    OVERRIDE_FILE, WorkflowJson, as_override, ci_files, devcontainers_json, override_block,
    workflow_json,
};
pub use filter::{FilterTerm, JobFilter, JobListing};
pub use index::{
    CombinationIndex, EntryIndex, GroupIndex, Indices, JobIndex, OccurrenceIndex, PartIndex,
};
pub use lint::{Analysis, diagnose, is_routine, repair};
pub use matrix::{
    CPUS, DEFINITION_SECTIONS, DEVCONTAINERS, DefinitionTable, Dialect, EXCLUDE, Extensions, Found,
    Generation, Host, Id, JobType, Matrix, OVERRIDE, PULL_REQUEST, RunnerTemplate, StdSet, Tag,
    Workflow, alias_names, host_alias, split_host,
};
pub use paste::{Content, Pasted, recognise};
pub use plan::{Group, Job, Part, Plan, Selection};
pub use sections::{Field, FieldKind, Section, SectionJob};
pub use sm::{Arch, Certainty, KEYWORDS, Targets};
pub use workspace::{
    ENTRY_ID, Input, InputContents, MATRIX_ID, ReadingFault, SAMPLE, SAMPLE_DATE, SAMPLE_NAME,
    Workspace,
};

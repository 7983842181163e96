//! The crate's root and `report` as version 0.1.0 published them. A program that used any of this
//! must still compile, so nothing here may be changed or removed.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;

use fanout_core::report::*;
use fanout_core::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

fn is_request<T: Clone + Debug + Default + Eq + DeserializeOwned + Send + Sync>() {}
fn is_report<T: Clone + Debug + Eq + Serialize + Send + Sync>() {}
fn is_error<T: Clone + Eq + Error + Send + Sync>() {}
fn is_hashed<T: Hash>() {}
fn is_ordered<T: Ord>() {}

/// Compiles only if each struct has the traits of `$check`, and each field has exactly this type.
macro_rules! structs {
    ($check:ident: $($name:ident { $($field:ident: $type:ty,)* })*) => {$(
        $check::<$name>();
        $(let _: fn(&mut $name) -> &mut $type = |value| &mut value.$field;)*
    )*};
}

/// Checks each variant's JSON. An enum that was released `closed` may not gain a variant either.
macro_rules! variants {
    (closed $name:ident: $($variant:ident = $text:literal),*) => {
        let _ = |value: $name| match value { $($name::$variant => (),)* };
        $(assert_eq!($name::$variant.name(), $text);)*
        variants!(open $name: $($variant = $text),*);
    };
    (open $name:ident: $($variant:ident = $text:literal),*) => {
        is_report::<$name>();
        let _: fn(&$name) -> $name = |value| *value;
        $(assert_eq!(serde_json::to_value($name::$variant).unwrap(), $text);)*
    };
}

#[test]
fn requests_keep_their_fields() {
    structs! { is_request:
        GateFile {
            name: String, text: String,
        }
        ChangesRequest {
            projects: GateFile, diff: GateFile, message: String, matrix: Option<GateFile>,
        }
        RouteRequest {
            tier: GateFile, impact: GateFile, event: GateEvent, lanes: Option<GateFile>,
            diff: Option<GateFile>, legs: Option<GateFile>, results: Option<GateFile>,
        }
        CutRequest {
            legs: GateFile, sha: String, evidence: Vec<GateFile>,
        }
        CheckRequest {
            matrix: Option<String>, file_name: Option<String>, entry: Option<String>,
        }
        ExpandRequest {
            matrix: Option<String>, file_name: Option<String>, entry: Option<String>,
            workflows: Vec<String>, allow_override: bool, full_build_projects: Option<Vec<String>>,
            lite_build_projects: Vec<String>,
        }
        ExplainRequest {
            plan: ExpandRequest, question: Option<String>, job: Option<String>, line: Option<u32>,
        }
        DiffRequest {
            old: ExpandRequest, new: ExpandRequest,
        }
        GateEvent {
            name: String, repository: String, head_repository: String, head_ref: String,
            author: String, author_type: String, labels: Vec<String>, draft: bool,
        }
    }
}

#[test]
fn reports_keep_their_fields() {
    structs! { is_report:
        ChangesReport {
            version: u32, summary: String, full_build: Vec<String>, lite_build: Vec<String>,
            projects: Vec<ChangedProject>, ignored: Vec<String>, merge: MergeVerdict,
            notes: Vec<String>, blind_spots: Vec<BlindSpot>, plan: Option<PlanReport>,
        }
        ChangedProject {
            key: String, name: String, matrix_project: Option<String>, build: Build, reason: String,
            paths: Vec<String>, path_count: usize, chain: Vec<String>,
            full_dependencies: Vec<String>, lite_dependencies: Vec<String>,
        }
        MergeVerdict {
            blocked: bool, summary: String, reasons: Vec<String>, tags: Vec<CommitTag>,
            matrix_runs: bool,
        }
        CommitTag {
            tag: String, skips: String, blocks: bool,
        }
        Location {
            file: String, line: u32, column: u32, end_line: u32, end_column: u32,
        }
        Remark {
            message: String, location: Location,
        }
        EditReport {
            location: Location, text: String,
        }
        FixReport {
            title: String, safe: bool, edits: Vec<EditReport>,
        }
        DiagnosticReport {
            severity: Severity, code: String, message: String, consequence: String, help: String,
            file: String, line: u32, column: u32, end_line: u32, end_column: u32,
            related: Vec<Remark>, fix: Option<FixReport>,
        }
        WorkflowCount {
            file: String, name: String, accepted: bool, jobs: usize, gpu_jobs: usize,
        }
        CheckReport {
            version: u32, accepted: bool, workflows: Vec<WorkflowCount>,
            diagnostics: Vec<DiagnosticReport>,
        }
        FixedReport {
            version: u32, text: String, applied: usize, diagnostics: Vec<DiagnosticReport>,
        }
        CutReport {
            version: u32, green: bool, summary: String, sha: String, legs: Vec<CutLeg>,
            passed_over: Vec<PassedOverRun>, warnings: Vec<String>, dispatch: Vec<String>,
            watch: Vec<String>, collect: Vec<String>,
        }
        CutLeg {
            workflow: String, job: String, state: LegState, run: Option<String>, reason: String,
        }
        PassedOverRun {
            run: String, workflow: Option<String>, reason: String,
        }
        LikeChange {
            summary: String, removed: Vec<String>, added: Vec<String>,
        }
        PoolReport {
            runner: String, before: usize, after: usize,
        }
        DiffReport {
            version: u32, known: bool, summary: String, before: Option<usize>, after: Option<usize>,
            added: Vec<JobReport>, removed: Vec<JobReport>, changes: Vec<LikeChange>,
            pools: Vec<PoolReport>, diagnostics: Vec<DiagnosticReport>,
        }
        StepReport {
            kind: StepKind, message: String, location: Location,
        }
        JobExplanation {
            job: JobReport, steps: Vec<StepReport>, targets: String, reproduce_in: String,
            reproduce: String, override_entry: String,
        }
        DroppedReport {
            entry: Location, combination: String, jobs: Vec<String>, reason: String,
            rule: Option<Location>,
        }
        AnswerReport {
            outcome: Outcome, message: String, reasons: Vec<Remark>,
        }
        ExplainReport {
            version: u32, accepted: bool, answer: Option<AnswerReport>, jobs: Vec<JobExplanation>,
            more_jobs: Vec<String>, dropped: Vec<DroppedReport>, diagnostics: Vec<DiagnosticReport>,
        }
        GateError {
            file: String, line: Option<u32>, column: Option<u32>, message: String, help: String,
        }
        BlindSpot {
            code: String, serious: bool, subject: String, message: String, help: String,
        }
        TargetsReport {
            certainty: Certainty, machine_code: Vec<String>, ptx: Vec<String>, runs: Option<bool>,
        }
        JobReport {
            id: String, group: String, role: Role, producer: Option<String>, name: String,
            project: String, job: String, cuda: String, host: String, cxx: String, cudacxx: String,
            std: Option<String>, sm: Option<String>, gpu: Option<String>, runner: String,
            image: String, environment: String, command: String, targets: TargetsReport,
            entries: Vec<Location>,
        }
        PlanReport {
            version: u32, accepted: bool, workflows: Vec<String>, blocks_merge: bool,
            generation: Generation, sample_date: Option<String>, gpu_jobs: usize,
            jobs: Vec<JobReport>, diagnostics: Vec<DiagnosticReport>,
        }
        RouteReport {
            version: u32, summary: String, tier: Tier, tier_reason: String, mode: SelectorMode,
            reason: String, mode_reason: String, cut_check: bool, selectors: Vec<(String, bool)>,
            selector_causes: Vec<SelectorCause>, owes: String, contexts: Vec<RequiredContext>,
            may_merge: Option<bool>, legs: Vec<(String, Vec<String>)>, lanes: Vec<RoutedLane>,
            blind_spots: Vec<BlindSpot>, grid: LegGrid,
        }
        SelectorCause {
            selector: String, reason: String, paths: Vec<String>, path_count: usize,
        }
        RequiredContext {
            name: String, owed: bool, result: Option<String>, problem: Option<String>,
        }
        RoutedLane {
            workflow: String, context: Option<String>, live: bool, reason: String,
            legs: Vec<RoutedLeg>,
        }
        RoutedLeg {
            name: String, jobs: Vec<String>, builds: bool, reason: String,
        }
        LegGrid {
            events: Vec<String>, rows: Vec<LegGridRow>,
        }
        LegGridRow {
            workflow: String, leg: String, cells: Vec<LegGridCell>, in_cut: Option<bool>,
        }
        LegGridCell {
            builds: Builds, selectors: Vec<String>,
        }
    }
}

#[test]
fn enums_keep_their_variants() {
    variants!(closed Severity: Error = "error", Warning = "warning", Note = "note");
    variants!(closed Role: Standalone = "standalone", Producer = "producer", Consumer = "consumer");
    variants!(closed Build: Full = "full", Lite = "lite", Untouched = "untouched");
    variants!(closed LegState: Green = "green", Pending = "pending", Red = "red",
        Skipped = "skipped", Absent = "absent");
    variants!(closed Tier: Full = "full", Light = "light", ReleaseLight = "release-light");
    variants!(closed SelectorMode: Full = "full", Impact = "impact");
    variants!(closed Builds: Always = "always", OnChange = "on-change", Never = "never");
    variants!(open Outcome: Runs = "runs", Excluded = "excluded", Filtered = "filtered",
        Overridden = "overridden", NotCovered = "not-covered", Unknown = "unknown");
    variants!(open StepKind: Entry = "entry", Default = "default", Cross = "cross", Alias = "alias",
        Sm = "sm", Std = "std", Needs = "needs", JobMap = "job-map", Exclusion = "exclusion",
        Pairing = "pairing", Merge = "merge");
    variants!(open Generation: GpuKeys = "gpu-keys", GpuRunners = "gpu-runners",
        RunnerTemplates = "runner-templates");
    variants!(open Certainty: Given = "given", UsualDefault = "usual-default", Unknown = "unknown",
        Malformed = "malformed");
    is_hashed::<(Severity, Role)>();
    is_ordered::<Severity>();
}

#[test]
fn functions_keep_their_signatures() {
    let _: fn(&ExpandRequest) -> PlanReport = expand;
    let _: fn(&CheckRequest) -> CheckReport = check;
    let _: fn(&CheckRequest) -> FixedReport = fix;
    let _: fn(&ExplainRequest) -> Result<ExplainReport, RequestError> = explain;
    let _: fn(&DiffRequest) -> DiffReport = diff;
    let _: fn(&ChangesRequest) -> Result<ChangesReport, GateError> = changes;
    let _: fn(&RouteRequest) -> Result<RouteReport, GateError> = route;
    let _: fn(&CutRequest) -> Result<CutReport, GateError> = cut;

    let _: fn(&ChangedProject) -> String = ChangedProject::label;
    let _: fn(&GateError) -> String = GateError::place;
    let _: fn(Generation) -> &'static str = Generation::period;
    let _: fn(&LegGridCell) -> String = LegGridCell::label;
    let _: fn(&LegGridRow) -> &'static str = LegGridRow::cut_label;
    let _: fn(&RouteReport) -> Option<&'static str> = RouteReport::cut_notice;
    let _: fn(&RouteReport) -> Option<&'static str> = RouteReport::merge_notice;
    is_error::<GateError>();
    is_error::<RequestError>();

    assert_eq!(GateFile::new("name", String::from("text")).text, "text");
    assert_eq!(VERSION, 1_u32);
}

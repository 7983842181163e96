// The package's declarations in version 0.1.0, without their comments. Do not edit: released.test.mjs holds later ones to these.

export function changes(request: ChangesRequest): ChangesReport;
export function check(request: CheckRequest): CheckReport;
export function cut(request: CutRequest): CutReport;
export function diff(request: DiffRequest): DiffReport;
export function expand(request: ExpandRequest): PlanReport;
export function explain(request: ExplainRequest): ExplainReport;
export function fix(request: CheckRequest): FixedReport;
export function route(request: RouteRequest): RouteReport;
export interface AnswerReport {
    outcome: Outcome;
    message: string;
    reasons: Remark[];
}
export interface BlindSpot {
    code: string;
    serious: boolean;
    subject: string;
    message: string;
    help: string;
}
export interface ChangedProject {
    key: string;
    name: string;
    matrix_project: string | null;
    build: Build;
    reason: string;
    paths: string[];
    path_count: number;
    chain: string[];
    full_dependencies: string[];
    lite_dependencies: string[];
}
export interface ChangesReport {
    version: number;
    summary: string;
    full_build: string[];
    lite_build: string[];
    projects: ChangedProject[];
    ignored: string[];
    merge: MergeVerdict;
    notes: string[];
    blind_spots: BlindSpot[];
    plan: PlanReport | null;
}
export interface ChangesRequest {
    projects: GateFile;
    diff: GateFile;
    message?: string;
    matrix?: GateFile | null;
}
export interface CheckReport {
    version: number;
    accepted: boolean;
    workflows: WorkflowCount[];
    diagnostics: DiagnosticReport[];
}
export interface CheckRequest {
    matrix?: string | null;
    file_name?: string | null;
    entry?: string | null;
}
export interface CommitTag {
    tag: string;
    skips: string;
    blocks: boolean;
}
export interface CutLeg {
    workflow: string;
    job: string;
    state: LegState;
    run: string | null;
    reason: string;
}
export interface CutReport {
    version: number;
    green: boolean;
    summary: string;
    sha: string;
    legs: CutLeg[];
    passed_over: PassedOverRun[];
    warnings: string[];
    dispatch: string[];
    watch: string[];
    collect: string[];
}
export interface CutRequest {
    legs: GateFile;
    sha: string;
    evidence?: GateFile[];
}
export interface DiagnosticReport {
    severity: Severity;
    code: string;
    message: string;
    consequence: string;
    help: string;
    file: string;
    line: number;
    column: number;
    end_line: number;
    end_column: number;
    related: Remark[];
    fix: FixReport | null;
}
export interface DiffReport {
    version: number;
    known: boolean;
    summary: string;
    before: number | null;
    after: number | null;
    added: JobReport[];
    removed: JobReport[];
    changes: LikeChange[];
    pools: PoolReport[];
    diagnostics: DiagnosticReport[];
}
export interface DiffRequest {
    old?: ExpandRequest;
    new?: ExpandRequest;
}
export interface DroppedReport {
    entry: Location;
    combination: string;
    jobs: string[];
    reason: string;
    rule: Location | null;
}
export interface EditReport {
    location: Location;
    text: string;
}
export interface ExpandRequest {
    matrix?: string | null;
    file_name?: string | null;
    entry?: string | null;
    workflows?: string[];
    allow_override?: boolean;
    full_build_projects?: string[] | null;
    lite_build_projects?: string[];
}
export interface ExplainReport {
    version: number;
    accepted: boolean;
    answer: AnswerReport | null;
    jobs: JobExplanation[];
    more_jobs: string[];
    dropped: DroppedReport[];
    diagnostics: DiagnosticReport[];
}
export interface ExplainRequest {
    plan?: ExpandRequest;
    question?: string | null;
    job?: string | null;
    line?: number | null;
}
export interface FixReport {
    title: string;
    safe: boolean;
    edits: EditReport[];
}
export interface FixedReport {
    version: number;
    text: string;
    applied: number;
    diagnostics: DiagnosticReport[];
}
export interface GateError {
    file: string;
    line: number | null;
    column: number | null;
    message: string;
    help: string;
}
export interface GateEvent {
    name: string;
    repository?: string;
    head_repository?: string;
    head_ref?: string;
    author?: string;
    author_type?: string;
    labels?: string[];
    draft?: boolean;
}
export interface GateFile {
    name?: string;
    text: string;
}
export interface JobExplanation {
    job: JobReport;
    steps: StepReport[];
    targets: string;
    reproduce_in: string;
    reproduce: string;
    override_entry: string;
}
export interface JobReport {
    id: string;
    group: string;
    role: Role;
    producer: string | null;
    name: string;
    project: string;
    job: string;
    cuda: string;
    host: string;
    cxx: string;
    cudacxx: string;
    std: string | null;
    sm: string | null;
    gpu: string | null;
    runner: string;
    image: string;
    environment: string;
    command: string;
    targets: TargetsReport;
    entries: Location[];
}
export interface LegGrid {
    events: string[];
    rows: LegGridRow[];
}
export interface LegGridCell {
    builds: Builds;
    selectors: string[];
}
export interface LegGridRow {
    workflow: string;
    leg: string;
    cells: LegGridCell[];
    in_cut: boolean | null;
}
export interface LikeChange {
    summary: string;
    removed: string[];
    added: string[];
}
export interface Location {
    file: string;
    line: number;
    column: number;
    end_line: number;
    end_column: number;
}
export interface MergeVerdict {
    blocked: boolean;
    summary: string;
    reasons: string[];
    tags: CommitTag[];
    matrix_runs: boolean;
}
export interface PassedOverRun {
    run: string;
    workflow: string | null;
    reason: string;
}
export interface PlanReport {
    version: number;
    accepted: boolean;
    workflows: string[];
    blocks_merge: boolean;
    generation: Generation;
    sample_date: string | null;
    gpu_jobs: number;
    jobs: JobReport[];
    diagnostics: DiagnosticReport[];
}
export interface PoolReport {
    runner: string;
    before: number;
    after: number;
}
export interface Remark {
    message: string;
    location: Location;
}
export interface RequiredContext {
    name: string;
    owed: boolean;
    result: string | null;
    problem: string | null;
}
export interface RouteReport {
    version: number;
    summary: string;
    tier: Tier;
    tier_reason: string;
    mode: SelectorMode;
    reason: string;
    mode_reason: string;
    cut_check: boolean;
    selectors: Record<string, boolean>;
    selector_causes: SelectorCause[];
    owes: string;
    contexts: RequiredContext[];
    may_merge: boolean | null;
    legs: Record<string, string[]>;
    lanes: RoutedLane[];
    blind_spots: BlindSpot[];
    grid: LegGrid;
}
export interface RouteRequest {
    tier: GateFile;
    impact: GateFile;
    event: GateEvent;
    lanes?: GateFile | null;
    diff?: GateFile | null;
    legs?: GateFile | null;
    results?: GateFile | null;
}
export interface RoutedLane {
    workflow: string;
    context: string | null;
    live: boolean;
    reason: string;
    legs: RoutedLeg[];
}
export interface RoutedLeg {
    name: string;
    jobs: string[];
    builds: boolean;
    reason: string;
}
export interface SelectorCause {
    selector: string;
    reason: string;
    paths: string[];
    path_count: number;
}
export interface StepReport {
    kind: StepKind;
    message: string;
    location: Location;
}
export interface TargetsReport {
    certainty: Certainty;
    machine_code: string[];
    ptx: string[];
    runs: boolean | null;
}
export interface WorkflowCount {
    file: string;
    name: string;
    accepted: boolean;
    jobs: number;
    gpu_jobs: number;
}
export type Build = "full" | "lite" | "untouched";
export type Builds = "always" | "on-change" | "never";
export type Certainty = "given" | "usual-default" | "unknown" | "malformed";
export type Generation = "gpu-keys" | "gpu-runners" | "runner-templates";
export type LegState = "green" | "pending" | "red" | "skipped" | "absent";
export type Outcome = "runs" | "excluded" | "filtered" | "overridden" | "not-covered" | "unknown";
export type Role = "standalone" | "producer" | "consumer";
export type SelectorMode = "full" | "impact";
export type Severity = "error" | "warning" | "note";
export type StepKind = "entry" | "default" | "cross" | "alias" | "sm" | "std" | "needs" | "job-map" | "exclusion" | "pairing" | "merge";
export type Tier = "full" | "light" | "release-light";

//! The gates around a matrix: changed paths, CCCL's change detection, and the routing and the
//! release cut of VMAFx's ADR-2198.
//!
//! Invariant: every file is checked as it is read, every verdict carries its reason, and the cut
//! fails closed. A matrix reaches this crate only as lists of names.

#![warn(unreachable_pub)]

mod cut;
mod detection;
mod evidence;
mod files;
mod glob;
mod input;
mod json;
mod listed;
mod paths;
mod report;
mod routing;
mod samples;
mod words;

pub use cut::check_cut;
pub use detection::detect::{Detection, PathBuilds, builds_by_path, detect};
pub use detection::holes::{MatrixCoverage, ProjectJob, map_blind_spots, map_findings};
pub use detection::layout::{GraphEdge, GraphLayout, graph_layout};
pub use detection::map::ProjectMap;
pub use detection::merge::{
    COMMIT_TAGS, MatrixState, doubt_unseen_paths, matrix_runs, merge_note, merge_verdict,
};
pub use detection::pattern::{PathRegex, RegexRefusal};
pub use evidence::{DEFAULT_REPOSITORY, Evidence, JobRecord, RunAddress, RunRecord};
pub use files::{
    GateEvent, check_candidate_legs, check_impact, check_lanes, check_tier, read_event,
};
pub use input::{GateInput, GateResult};
pub use listed::{ListedJobs, listed_candidates, listed_legs};
pub use paths::{ChangedPath, ChangedPaths};
pub use report::{
    BlindSpot, Build, Builds, ChangedProject, CommitTag, CutLeg, CutReport, GateError, LegGrid,
    LegGridCell, LegGridRow, LegState, MergeVerdict, PassedOverRun, RequiredContext, RouteReport,
    RoutedLane, RoutedLeg, SelectorCause, SelectorMode, Tier,
};
pub use routing::blind_spots::{blind_spot_summary, routing_blind_spots, routing_findings};
pub use routing::contexts::{ContextResults, read_results, suppose};
pub use routing::grid::leg_grid;
pub use routing::route::RoutingRules;
pub use routing::scenario::{AUTHORS, EVENTS, Scenario, TRAITS};
pub use samples::{
    BROKEN_COMMIT, IMPORT_CHECKER, MENDED_COMMIT, SAMPLE_CANDIDATE_LEGS, SAMPLE_IMPACT,
    SAMPLE_LANES, SAMPLE_LANES_BEFORE, SAMPLE_PROJECTS, SAMPLE_RUNS_ALLOWED, SAMPLE_RUNS_REFUSED,
    SAMPLE_TIER, SAMPLE_TIER_BEFORE,
};
pub use words::quoted;

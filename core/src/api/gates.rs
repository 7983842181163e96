//! The gates: a pull request's projects, an event's route, and the release cut.

pub use fanout_gates::GateEvent;

use fanout_engine::{KnownPath, Preview, Repository, Text};
use fanout_gates::read_results;
use serde::Deserialize;

use crate::report::{ChangesReport, CutReport, GateError, RouteReport};

/// The text of an input, and the name that messages call it by.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GateFile {
    /// Without one, messages use the file's usual name.
    #[serde(default)]
    pub name: String,
    pub text: String,
}

impl GateFile {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
        }
    }

    fn to_text(&self, usual_name: &str) -> Text {
        let name = if self.name.is_empty() {
            usual_name
        } else {
            &self.name
        };
        Text::yours(name, self.text.as_str())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ChangesRequest {
    /// The project map, such as CCCL's `ci/project_files_and_dependencies.yaml`.
    pub projects: GateFile,
    /// Changed paths, `git diff --name-status`, `git status --short` or a unified diff.
    pub diff: GateFile,
    /// The head commit's message.
    #[serde(default)]
    pub message: String,
    /// With a matrix, the report has the jobs and the matrix's blind spots too.
    #[serde(default)]
    pub matrix: Option<GateFile>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RouteRequest {
    /// `ci-tier.json`.
    pub tier: GateFile,
    /// `ci-impact.json`.
    pub impact: GateFile,
    pub event: GateEvent,
    /// `ci-lanes.json`. Without it, the report has the tier and the selectors, and no legs.
    #[serde(default)]
    pub lanes: Option<GateFile>,
    /// None when the diff is unknown, which is not the same as empty.
    #[serde(default)]
    pub diff: Option<GateFile>,
    /// `candidate-legs.json`, for the blind spots of the cut.
    #[serde(default)]
    pub legs: Option<GateFile>,
    /// A JSON object of conclusions by context, to learn whether they allow the merge.
    #[serde(default)]
    pub results: Option<GateFile>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CutRequest {
    /// `candidate-legs.json`.
    pub legs: GateFile,
    /// The candidate: the release pull request's base commit, in full.
    pub sha: String,
    /// The output of `gh api` or of `gh run view --json`.
    #[serde(default)]
    pub evidence: Vec<GateFile>,
}

fn given(file: &Option<GateFile>, usual_name: &str) -> Option<Text> {
    file.as_ref().map(|file| file.to_text(usual_name))
}

/// Which projects a CCCL pull request builds, and whether it may merge.
pub fn changes(request: &ChangesRequest) -> Result<ChangesReport, GateError> {
    let repository = Repository::default()
        .with(
            KnownPath::PROJECT_MAP,
            request.projects.to_text("projects.yaml"),
        )
        .with(KnownPath::CHANGED_PATHS, request.diff.to_text("diff"))
        .with(KnownPath::MATRIX, given(&request.matrix, "matrix.yaml"));
    Ok(Preview::of(&repository, &request.message)?.into_report())
}

/// The tier, selectors, contexts and legs of an event, and the blind spots of the rules.
pub fn route(request: &RouteRequest) -> Result<RouteReport, GateError> {
    let repository = Repository::default()
        .with(KnownPath::TIER, request.tier.to_text("ci-tier.json"))
        .with(KnownPath::IMPACT, request.impact.to_text("ci-impact.json"))
        .with(KnownPath::LANES, given(&request.lanes, "ci-lanes.json"))
        .with(
            KnownPath::CANDIDATE_LEGS,
            given(&request.legs, "candidate-legs.json"),
        )
        .with(KnownPath::ROUTED_PATHS, given(&request.diff, "diff"));
    let results = given(&request.results, "results").map(|text| read_results(text.gate_input()));
    repository.route(&request.event, results.transpose()?.as_ref())
}

/// Whether every candidate leg was seen green on the commit. An error is never a green cut.
pub fn cut(request: &CutRequest) -> Result<CutReport, GateError> {
    let mut repository = Repository::default()
        .with(
            KnownPath::CANDIDATE_LEGS,
            request.legs.to_text("candidate-legs.json"),
        )
        .with(
            KnownPath::CANDIDATE_SHA,
            Text::yours("sha", request.sha.as_str()),
        );
    for file in &request.evidence {
        repository.append(KnownPath::CUT_EVIDENCE, file.to_text("evidence"));
    }
    repository.cut()
}

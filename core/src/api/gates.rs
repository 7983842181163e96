//! The gates: a pull request's projects, an event's route, and the release cut.

pub use fanout_engine::gates::GateEvent;

use fanout_engine::gates::{
    ChangedPaths, CutReport, GateError, GateInput, ProjectMap, RouteReport, RoutingRules,
    check_cut, read_results,
};
use fanout_engine::matrix::Workspace;
use fanout_engine::{ChangesReport, PreviewMatrix, preview};
use serde::Deserialize;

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

    fn input<'a>(&'a self, usual_name: &'a str) -> GateInput<'a> {
        let name = if self.name.is_empty() {
            usual_name
        } else {
            &self.name
        };
        GateInput::new(name, &self.text)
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

/// Which projects a CCCL pull request builds, and whether it may merge.
pub fn changes(request: &ChangesRequest) -> Result<ChangesReport, GateError> {
    let map = ProjectMap::read(request.projects.input("projects.yaml"))?;
    let diff = ChangedPaths::read(request.diff.input("diff"))?;
    let matrix = request
        .matrix
        .as_ref()
        .map(|file| file.input("matrix.yaml"));
    let matrix = matrix
        .map(|input| PreviewMatrix::new(Workspace::read(Some((input.name, input.text)), None)));
    Ok(preview(&map, &diff, &request.message, matrix.as_ref())?.into_report())
}

/// The tier, selectors, contexts and legs of an event, and the blind spots of the rules.
pub fn route(request: &RouteRequest) -> Result<RouteReport, GateError> {
    let rules = RoutingRules::read(
        request.tier.input("ci-tier.json"),
        request.impact.input("ci-impact.json"),
        request
            .lanes
            .as_ref()
            .map(|file| file.input("ci-lanes.json")),
        request
            .legs
            .as_ref()
            .map(|file| file.input("candidate-legs.json")),
    )?;
    let diff = request
        .diff
        .as_ref()
        .map(|file| ChangedPaths::read(file.input("diff")));
    let results = request
        .results
        .as_ref()
        .map(|file| read_results(file.input("results")));
    rules.route(
        &request.event,
        diff.transpose()?.as_ref(),
        results.transpose()?.as_ref(),
    )
}

/// Whether every candidate leg was seen green on the commit. An error is never a green cut.
pub fn cut(request: &CutRequest) -> Result<CutReport, GateError> {
    let evidence: Vec<GateInput> = request
        .evidence
        .iter()
        .map(|file| file.input("evidence"))
        .collect();
    check_cut(
        request.legs.input("candidate-legs.json"),
        &request.sha,
        &evidence,
    )
}

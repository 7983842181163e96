//! GitHub's workflow files: the jobs that an event runs.

use std::collections::BTreeMap;

use fanout_actions::{RunFacts, UsualEvent};
use fanout_engine::{Repository, Text, actions_report};
use fanout_syntax::{excerpt, listed};
use serde::Deserialize;

use super::{GateFile, RequestError};
use crate::report::ActionsReport;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ActionsRequest {
    /// They can call one another by the last part of their names.
    pub workflows: Vec<GateFile>,
    /// Such as `push` or `tag`. With neither this nor `context`, it is `pull-request`.
    #[serde(default)]
    pub event: Option<String>,
    /// The default branch. Without it, the one that the filters name most.
    #[serde(default)]
    pub branch: Option<String>,
    /// Awaited values by name, such as `needs.plan.outputs.matrix`.
    #[serde(default)]
    pub values: BTreeMap<String, String>,
    /// JSON text with any of `github`, `inputs`, `vars`, `outputs` and `results`.
    #[serde(default)]
    pub context: Option<String>,
    /// The changed paths. None when they are unknown, which is not the same as empty.
    #[serde(default)]
    pub paths: Option<Vec<String>>,
    /// Supposes that the triggers fired.
    #[serde(default)]
    pub started: bool,
    /// Takes whatever was not given as null.
    #[serde(default)]
    pub assume_empty: bool,
}

impl ActionsRequest {
    fn facts(&self) -> Result<RunFacts, String> {
        let mut facts = RunFacts::default();
        let unknown = |name: &str| {
            let names = listed(UsualEvent::ALL.map(UsualEvent::name), "or");
            format!(
                "{} is no usual event. Give {names}, or a `context`",
                excerpt(name)
            )
        };
        facts.event = match &self.event {
            Some(name) => Some(UsualEvent::named(name).ok_or_else(|| unknown(name))?),
            None => self.context.is_none().then_some(UsualEvent::PullRequest),
        };
        (facts.branch, facts.paths) = (self.branch.clone(), self.paths.clone());
        (facts.started, facts.assume_empty) = (self.started, self.assume_empty);
        if let Some(json) = &self.context {
            facts
                .add_context(json)
                .map_err(|problem| format!("`context`: {problem}"))?;
        }
        for (name, value) in &self.values {
            facts.give(name, value)?;
        }
        Ok(facts)
    }
}

/// The jobs that GitHub's workflows run for an event. A mistake in one is a diagnostic.
pub fn actions(request: &ActionsRequest) -> Result<ActionsReport, RequestError> {
    let facts = request
        .facts()
        .map_err(|problem| RequestError(problem + "."))?;
    let (mut repository, mut names) = (Repository::default(), Vec::new());
    for file in &request.workflows {
        let name = if file.name.is_empty() {
            "workflow.yml"
        } else {
            &file.name
        };
        if repository.text(name).is_some() {
            return Err(RequestError(format!(
                "Two workflows are named {}.",
                excerpt(name)
            )));
        }
        repository.set(name, Text::yours(name, file.text.as_str()));
        names.push(name);
    }
    if names.is_empty() {
        return Err(RequestError("Give at least one of `workflows`.".into()));
    }
    let folder = repository.github_workflows(&names);
    Ok(actions_report(&folder, &folder.run(&facts)))
}

//! GitHub's workflow files: the jobs that an event runs.

use std::collections::BTreeMap;

use fanout_actions::UsualEvent;
use fanout_engine::{Change, EventQuestion, Repository, Text};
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
    /// `OWNER/NAME`. With it or `message`, a pull request has no labels, is by a person, and is also a push.
    #[serde(default)]
    pub repository: Option<String>,
    /// The head commit's message, for tags such as `[skip ci]`.
    #[serde(default)]
    pub message: Option<String>,
    /// The files that `dorny/paths-filter` steps name, each under its path in the repository.
    #[serde(default)]
    pub filter_files: Vec<GateFile>,
    /// Lists only the legs that match, such as `test os:windows`.
    #[serde(default)]
    pub filter: Option<String>,
}

impl ActionsRequest {
    fn question(&self) -> Result<EventQuestion, RequestError> {
        let unknown = |name: &str| {
            let names = listed(UsualEvent::ALL.map(UsualEvent::name), "or");
            RequestError(format!(
                "{} is no usual event. Give {names}, or a `context`.",
                excerpt(name)
            ))
        };
        let event = self
            .event
            .as_deref()
            .map(|name| UsualEvent::named(name).ok_or_else(|| unknown(name)));
        let files = |paths: &Vec<String>| paths.iter().map(|path| path.as_str().into()).collect();
        Ok(EventQuestion {
            event: event.transpose()?,
            other_event: None,
            branch: self.branch.clone(),
            values: self.values.clone().into_iter().collect(),
            context: self
                .context
                .as_deref()
                .map(|json| Text::yours("`context`", json)),
            paths: self.paths.as_ref().map(files),
            started: self.started,
            assume_empty: self.assume_empty,
            filter: self.filter.clone().unwrap_or_default(),
        })
    }
}

/// The jobs that GitHub's workflows run for an event. A mistake in one is a diagnostic.
pub fn actions(request: &ActionsRequest) -> Result<ActionsReport, RequestError> {
    let question = request.question()?;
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
    for file in &request.filter_files {
        repository.set(&file.name, Text::yours(&file.name, file.text.as_str()));
    }
    repository.facts_mut().name.clone_from(&request.repository);
    let change = Change {
        message: request.message.clone(),
        ..Change::default()
    };
    let folder = repository.github_workflows(&names);
    let answer = question.answer(&repository, &change, &folder);
    Ok(answer.map_err(RequestError)?.report(&folder))
}

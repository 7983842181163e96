//! The one place that decides an event and its facts: what the user gave, over what the checkout knows.

use std::rc::Rc;

use fanout_actions::{
    ChangedFile, CheckoutFacts, FileChange, RunFacts, UsualEvent, WorkflowFolder,
};
use fanout_gates::ChangedPaths;
use fanout_syntax::Order;

use crate::change::Change;
use crate::repository::{Repository, Text};

/// The settings of the bot that copies pull requests to `pull-request/N`.
const COPY_BOT_FILE: &str = ".github/copy-pr-bot.yaml";

/// What a user asks of GitHub's workflows. The default asks what the change's pull request runs.
#[derive(Clone, Default)]
pub struct EventQuestion {
    /// With no event and no context, it is a pull request.
    pub event: Option<UsualEvent>,
    /// GitHub's name for an event that is none of the usual ones, of which nothing else is known.
    pub other_event: Option<String>,
    /// The default branch.
    pub branch: Option<String>,
    /// Awaited values by name, such as `vars.DEPLOY`. A later one overrides an earlier one.
    pub values: Vec<(String, String)>,
    /// JSON with any of `github`, `inputs`, `vars`, `outputs` and `results`.
    pub context: Option<Text>,
    pub paths: Option<Rc<[ChangedFile]>>,
    /// Supposes that the triggers fired.
    pub started: bool,
    /// Takes whatever was not given as null.
    pub assume_empty: bool,
    /// Lists only the legs that match this text of the filter language.
    pub filter: String,
}

impl EventQuestion {
    /// Takes the changed paths in any form that git prints.
    pub fn read_paths(&mut self, listing: &Text) -> Result<(), String> {
        let paths = ChangedPaths::read(listing.gate_input()).map_err(|error| error.to_string())?;
        self.paths = Some(changed_files(&paths));
        Ok(())
    }

    /// What holds under every event and for every change, for the grid. The error is a sentence.
    pub fn constants(&self, repository: &Repository) -> Result<RunFacts, String> {
        let mut facts = repository.facts().for_any_event()?;
        facts.branch = self.branch.clone().or(facts.branch.take());
        self.add_given(facts)
    }

    /// The facts of one event. A context alone records a whole run, so it takes nothing from the checkout.
    pub fn facts(
        &self,
        repository: &Repository,
        change: &Change,
        folder: &WorkflowFolder,
    ) -> Result<RunFacts, String> {
        let mut facts = RunFacts::default();
        let is_usual = self.context.is_none() && self.other_event.is_none();
        facts.event = self
            .event
            .or(is_usual.then(|| change.event.unwrap_or(UsualEvent::PullRequest)));
        facts.branch = self
            .branch
            .clone()
            .or(repository.facts().default_branch.clone());
        match (facts.event, self.other_event.as_deref()) {
            (Some(event), _) => {
                let branch = facts
                    .branch
                    .as_deref()
                    .unwrap_or_else(|| folder.likely_branch());
                facts.checkout = checkout_facts(repository, change, folder, branch);
                for (name, text) in change.values.iter().filter(|_| event.is_pull_request()) {
                    facts.give(name, text)?;
                }
            }
            // A called workflow sees its caller's event.
            (None, Some("workflow_call")) => facts.started = true,
            (None, Some(name)) => facts.name_event(name),
            (None, None) => {}
        }
        self.add_given(facts)
    }

    fn add_given(&self, mut facts: RunFacts) -> Result<RunFacts, String> {
        facts.started |= self.started;
        facts.assume_empty = self.assume_empty;
        facts.paths.clone_from(&self.paths);
        if let Some(json) = &self.context {
            let added = facts.add_context(&json.content);
            added.map_err(|problem| format!("{}: {problem}.", json.name))?;
        }
        for (name, text) in &self.values {
            facts.give(name, text).map_err(|problem| problem + ".")?;
        }
        Ok(facts)
    }
}

/// None for workflows that were given with no repository around them.
fn checkout_facts(
    repository: &Repository,
    change: &Change,
    folder: &WorkflowFolder,
    default_branch: &str,
) -> Option<CheckoutFacts> {
    let known = repository.facts();
    let paths = change.read_paths().and_then(Result::ok);
    if known.name.is_none()
        && known.tracked.is_none()
        && paths.is_none()
        && change.message.is_none()
    {
        return None;
    }
    let is_topic =
        |branch: &String| branch != default_branch && Some(branch) != change.base_branch.as_ref();
    let builds_copies = folder
        .files
        .iter()
        .any(|file| file.builds_mirrored_pull_requests());
    // With no change, its paths and its message are unknown, not empty.
    let files = paths
        .as_ref()
        .map(changed_files)
        .filter(|files| !files.is_empty());
    Some(CheckoutFacts {
        repository: known.name.clone(),
        head_branch: change.branch.clone().filter(is_topic),
        base_branch: change
            .base_branch
            .clone()
            .filter(|branch| branch != default_branch),
        message: (change.message.clone()).filter(|text| files.is_some() || !text.is_empty()),
        files,
        copies_pull_requests: builds_copies && repository.has(COPY_BOT_FILE) == Some(true),
    })
}

/// In the order of their paths, as GitHub lists them.
fn changed_files(paths: &ChangedPaths) -> Rc<[ChangedFile]> {
    let mut files = Vec::new();
    for changed in &paths.changes {
        let mut add = |path: &str, change| {
            files.push(ChangedFile {
                path: path.into(),
                change: Some(change),
            })
        };
        match changed.status.chars().next() {
            Some('A' | 'C' | 'R' | '?') => add(&changed.path, FileChange::Added),
            Some('D') => add(&changed.path, FileChange::Deleted),
            _ => add(&changed.path, FileChange::Modified),
        }
        if let Some(old) = changed
            .old_path
            .as_ref()
            .filter(|_| changed.status.starts_with('R'))
        {
            add(old, FileChange::Deleted);
        }
    }
    files.order_by(|left, right| left.path.cmp(&right.path));
    files.dedup_by(|left, right| left.path == right.path);
    files.into()
}

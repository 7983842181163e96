//! A question, such as "cub, test, msvc in pull_request": a filter that is put to whole workflows.

use std::rc::Rc;

use fanout_syntax::counted;

use super::missing::{subject, workflows};
use super::{Answer, Outcome, answer_in};
use crate::filter::{FilterTerm, JobFilter};
use crate::matrix::PULL_REQUEST;
use crate::plan::{Plan, Selection};
use crate::workspace::Workspace;

/// Workflows that one question may name, since the plan of each is kept.
const MOST_WORKFLOWS: usize = 8;

impl JobFilter {
    /// As [`Self::parse`], for a filter that must name something to look for.
    pub fn question(workspace: &Rc<Workspace>, text: &str) -> Result<Self, String> {
        let filter = Self::parse(workspace, text)?;
        if filter.terms.is_empty() {
            return Err("Name what to look for, such as `cub, test, msvc in pull_request`.".into());
        }
        if filter.workflows.len() > MOST_WORKFLOWS {
            return Err(format!(
                "A question may name at most {MOST_WORKFLOWS} workflows. Leave some out."
            ));
        }
        Ok(filter)
    }
}

/// One answer for each workflow that the question names, or else one for the selection. Each comes
/// with the plan that it is about.
pub fn ask(
    workspace: &Rc<Workspace>,
    selection: &Selection,
    question: &JobFilter,
) -> Vec<(Plan, Answer)> {
    let named = question.workflows.iter().map(|workflow| Selection {
        workflows: vec![workflow.to_string()],
        allow_override: selection.allow_override || &**workflow == PULL_REQUEST,
        ..selection.clone()
    });
    let unnamed = question.workflows.is_empty().then(|| selection.clone());
    let selections = named.chain(unnamed);
    selections
        .map(|selection| ask_one(workspace, selection, &question.terms))
        .collect()
}

fn ask_one(
    workspace: &Rc<Workspace>,
    mut selection: Selection,
    terms: &[FilterTerm],
) -> (Plan, Answer) {
    let plan = workspace.plan(&selection);
    let mut answer = answer_in(&plan, terms);
    if answer.jobs.is_empty() && plan.replaces_request && plan.is_override() {
        selection.allow_override = false;
        if selection.workflows.is_empty() {
            selection.workflows.push(PULL_REQUEST.into());
        }
        let without = workspace.plan(&selection);
        let usual = answer_in(&without, terms);
        if !usual.jobs.is_empty() {
            answer = overridden(&plan, &without, usual, terms);
        } else if answer.outcome == Outcome::NotCovered {
            // Emptying the override would not bring the job back, so the workflow has the reason.
            answer = usual;
        }
    }
    (plan, answer)
}

fn overridden(with_override: &Plan, without: &Plan, usual: Answer, terms: &[FilterTerm]) -> Answer {
    let sentence = format!(
        "Overridden: {} has {} for {}, but a non-empty `override` runs in its place.",
        workflows(without),
        counted(usual.jobs.len(), "job"),
        subject(without, terms)
    );
    let cause = with_override.parts.first().map(|part| {
        let text = "While this has entries, a pull request runs nothing else.";
        (text.into(), part.workflow.key)
    });
    Answer {
        outcome: Outcome::Overridden,
        sentence,
        reasons: cause.into_iter().chain(usual.reasons).collect(),
        jobs: Vec::new(),
    }
}

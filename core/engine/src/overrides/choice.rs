//! Chooses the jobs of an override: those that a change adds, that failed, or that match a filter.

use std::rc::Rc;

use fanout_matrix::{Job, JobFilter, PULL_REQUEST, Plan, Selection};

use super::OverrideReport;
use crate::diff::MatrixDiff;
use crate::repository::Repository;
use crate::run::RunOverlay;

#[derive(Clone, Copy, Default)]
pub struct OverrideChoice<'a> {
    /// Only the jobs that the base lacks. Without `workflows`, less those that `pull_request` runs.
    pub changed: bool,
    /// The repository before the change, for `changed`.
    pub base: Option<&'a Repository>,
    /// Only the jobs that failed in this run, whose plan takes the place of `workflows`.
    pub failed: Option<&'a RunOverlay>,
    pub filter: Option<&'a str>,
    /// Without any: `pull_request`, or with `changed` all that run real jobs.
    pub workflows: &'a [String],
}

pub enum OverrideRefusal {
    /// CI would not accept a workflow that the jobs come from, so they are unknown.
    Unaccepted(Rc<Plan>),
    /// What is wrong with the choice, with the cure.
    Choice(String),
}

impl From<String> for OverrideRefusal {
    fn from(problem: String) -> Self {
        Self::Choice(problem)
    }
}

fn accepted(plan: &Rc<Plan>) -> Result<&Rc<Plan>, OverrideRefusal> {
    match plan.is_accepted() {
        true => Ok(plan),
        false => Err(OverrideRefusal::Unaccepted(plan.clone())),
    }
}

impl Repository {
    /// What `override` holds now has no say in the answer.
    pub fn override_for(&self, choice: OverrideChoice) -> Result<OverrideReport, OverrideRefusal> {
        if !self.workspace().errors().is_empty() {
            return Err(OverrideRefusal::Unaccepted(self.plan(PULL_REQUEST)));
        }
        let workspace = choice
            .failed
            .map_or(self.workspace(), |run| &run.plan.workspace);
        let filter = choice
            .filter
            .map(|text| JobFilter::parse(workspace, text))
            .transpose()?;
        let matches = |job: &Job| filter.iter().all(|filter| filter.matches(job));
        if let Some(run) = choice.failed {
            accepted(&run.plan)?;
            return Ok(run.failed_override(self, matches));
        }
        let mut asked = Selection {
            workflows: choice.workflows.into(),
            ..Selection::default()
        };
        if let Some(filter) = &filter {
            asked = filter.selection(&asked);
        }
        if !choice.changed {
            asked
                .workflows
                .extend(asked.workflows.is_empty().then(|| PULL_REQUEST.into()));
            let plan = self.expand(&asked);
            return Ok(OverrideReport::for_jobs(
                accepted(&plan)?.jobs().filter(matches),
            ));
        }
        let no_base =
            || "without a base, the jobs that a change adds are unknown. Give one.".to_owned();
        let matrix = MatrixDiff::new(choice.base.ok_or_else(no_base)?, self);
        for workflow in matrix.chosen(&asked.workflows)? {
            accepted(&workflow.new)?;
        }
        Ok(OverrideReport::for_jobs(
            matrix
                .jobs_to_test(&asked.workflows)?
                .into_iter()
                .filter(matches),
        ))
    }
}

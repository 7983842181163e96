//! Chooses the jobs of an override: those that a change adds, a few that it runs, those that failed, or those that match.

use std::rc::Rc;

use fanout_gates::{GateError, ProjectMap};
use fanout_matrix::{Job, JobFilter, PULL_REQUEST, Plan, Selection};

use super::OverrideReport;
use super::rewrite::rewrite_override;
use crate::change::Change;
use crate::diff::MatrixDiff;
use crate::document_kind::KnownPath;
use crate::preview::preview;
use crate::repository::Repository;
use crate::run::{RunOverlay, Timings};

#[derive(Clone, Copy, Default)]
pub struct OverrideChoice<'a> {
    /// Only the jobs that the base lacks. Without `workflows`, less those that `pull_request` runs.
    pub changed: bool,
    /// A few of the jobs that the change would run, which keep each kind of job.
    pub smoke: bool,
    /// `changed` needs its base, and `smoke` its paths.
    pub change: Option<&'a Change>,
    /// With these, `smoke` prefers quick jobs.
    pub timings: Option<&'a Timings>,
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

impl From<GateError> for OverrideRefusal {
    fn from(error: GateError) -> Self {
        Self::Choice(error.to_string())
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
        if choice.smoke {
            let mut selection = self.selection_of(choice.change)?;
            if !asked.workflows.is_empty() {
                (selection.workflows, selection.lite_projects) = (asked.workflows, Vec::new());
            }
            let plan = self.expand(&selection);
            return Ok(OverrideReport::for_smoke(
                accepted(&plan)?,
                matches,
                choice.timings,
            ));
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
        let base = choice.change.and_then(|change| change.base.as_ref());
        let no_base =
            || "without a base, the jobs that a change adds are unknown. Give one.".to_owned();
        let matrix = MatrixDiff::new(base.ok_or_else(no_base)?, self);
        for workflow in matrix.chosen(&asked.workflows)? {
            accepted(&workflow.new)?;
        }
        let jobs = matrix.jobs_to_test(&asked.workflows)?;
        let mut report = OverrideReport::for_jobs(jobs.into_iter().filter(matches));
        if matrix
            .differing()
            .all(|workflow| !workflow.runs_real_jobs())
        {
            report.summary = "The change adds no job to the matrix. To try a change to source, ask for a smoke override: `--smoke`.".into();
        }
        Ok(report)
    }

    /// What the change would run. Without the project map or the changed paths, that is every project.
    fn selection_of(&self, change: Option<&Change>) -> Result<Selection, GateError> {
        let paths = change.and_then(Change::read_paths);
        let Some((map, paths)) = self.text(KnownPath::PROJECT_MAP).zip(paths) else {
            return Ok(Selection::workflow(PULL_REQUEST));
        };
        let without_override = |side: &Repository| {
            let text = side.text(KnownPath::MATRIX)?;
            rewrite_override(&text.name, &text.content, &[]).ok()
        };
        let base = change.and_then(|change| without_override(change.base.as_ref()?));
        let mut paths = paths?;
        // The override will be gone before the merge, so writing one must not select every project.
        if base.is_some() && base == without_override(self) {
            paths.changes.retain(|one| one.path != KnownPath::MATRIX);
        }
        Ok(preview(&ProjectMap::read(map.gate_input())?, &paths, "", None)?.selection())
    }
}

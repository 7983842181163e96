//! What a job inherits from its workflow and its callers, and the rows that are made of it.

use super::{ActionsJob, JobReason, MatrixValues, RunState, leg};
use crate::datum::{Truth, Waits};
use crate::expression::Contexts;
use crate::workflow::DeclaredJob;

/// Where a job stands: in the workflow that the event starts, or under a leg that calls it.
#[derive(Clone)]
pub(super) struct Setting<'a> {
    pub(super) file: usize,
    pub(super) depth: usize,
    pub(super) contexts: Contexts<'a>,
    /// Whether the workflow, and each leg on the way here, runs.
    pub(super) is_reached: Truth,
    /// What the rows here begin with, and inherit.
    pub(super) stem: ActionsJob,
}

impl Setting<'_> {
    pub(super) fn enter(&self, job: &DeclaredJob) -> Self {
        let mut own = self.clone();
        own.stem.id += &job.id;
        own.stem.key += &job.id;
        own.stem.matrix = MatrixValues::default();
        own.stem.span = job.span;
        own
    }

    /// Puts reasons before those of the jobs that led here.
    pub(super) fn explain(&mut self, reasons: impl IntoIterator<Item = JobReason>) {
        self.stem.reasons.splice(..0, reasons);
    }

    pub(super) fn row(mut self) -> ActionsJob {
        if let Err(waits) = &self.is_reached {
            self.stem.state = RunState::Unknown;
            self.stem.wait_for(waits);
        }
        self.stem
    }

    pub(super) fn whole_job(
        &self,
        job: &DeclaredJob,
        state: RunState,
        why: Option<JobReason>,
    ) -> ActionsJob {
        let mut own = self.clone();
        own.explain(why);
        own.stem.name += &leg::written_name(job);
        if state == RunState::Skipped {
            own.stem.waits_for.clear();
        }
        let is_whole_job = job.strategy.is_some() || job.uses.is_some();
        ActionsJob {
            state,
            is_whole_job,
            ..own.row()
        }
    }
}

impl ActionsJob {
    pub(super) fn blank() -> Self {
        Self {
            id: String::new(),
            state: RunState::Runs,
            name: String::new(),
            runs_on: Vec::new(),
            runner_group: None,
            matrix: MatrixValues::default(),
            needs: Vec::new(),
            waits_for: Vec::new(),
            reasons: Vec::new(),
            span: Default::default(),
            key: String::new(),
            is_whole_job: false,
        }
    }

    pub(super) fn wait_for(&mut self, waits: &Waits) {
        for name in waits.names() {
            if !self.waits_for.contains(&name) {
                self.waits_for.push(name);
            }
        }
    }

    /// Roughly the bytes that a copy of it takes.
    pub(super) fn weight(&self) -> usize {
        self.name.len() + self.key.len() + self.needs.iter().map(String::len).sum::<usize>()
    }
}

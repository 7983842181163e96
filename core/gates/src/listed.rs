//! The job names that the gates' files list, for comparing with the workflows themselves.

use fanout_syntax::Span;

use crate::files::{CandidateLegs, Lanes, file_name};
use crate::input::{GateInput, GateResult};

/// One workflow of the candidate legs, or one leg of a lane.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedJobs {
    /// The workflow's file, without its directories.
    pub workflow: String,
    pub jobs: Vec<String>,
    /// The events that may build a lane's leg.
    pub events: Vec<String>,
    /// The span of the leg's name, or of the workflow's first job.
    pub span: Span,
}

pub fn listed_candidates(input: GateInput) -> GateResult<Vec<ListedJobs>> {
    let workflows = input.read(CandidateLegs::read)?.workflows.into_iter();
    let lists = workflows.map(|workflow| ListedJobs {
        workflow: file_name(&workflow.file).into(),
        span: workflow.job_spans[0],
        jobs: workflow.jobs,
        events: Vec::new(),
    });
    Ok(lists.collect())
}

pub fn listed_legs(input: GateInput) -> GateResult<Vec<ListedJobs>> {
    let lanes = input.read(Lanes::read)?;
    let lists = lanes.legs().map(|(lane, leg)| ListedJobs {
        workflow: file_name(&lane.workflow).into(),
        span: leg.span,
        jobs: leg.jobs.clone(),
        events: leg.on.iter().map(|on| on.0.clone()).collect(),
    });
    Ok(lists.collect())
}

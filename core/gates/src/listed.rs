//! The job names that the gates' files list, for comparing with the workflows themselves.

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
}

pub fn listed_candidates(input: GateInput) -> GateResult<Vec<ListedJobs>> {
    let workflows = CandidateLegs::read(input)?.workflows.into_iter();
    let lists = workflows.map(|workflow| ListedJobs {
        workflow: file_name(&workflow.file).into(),
        jobs: workflow.jobs,
        events: Vec::new(),
    });
    Ok(lists.collect())
}

pub fn listed_legs(input: GateInput) -> GateResult<Vec<ListedJobs>> {
    let lanes = Lanes::read(input)?;
    let lists = lanes.legs().map(|(lane, leg)| ListedJobs {
        workflow: file_name(&lane.workflow).into(),
        jobs: leg.jobs.clone(),
        events: leg.on.iter().map(|on| on.0.clone()).collect(),
    });
    Ok(lists.collect())
}

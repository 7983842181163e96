//! A real run: its results, and the hours that it gives a plan.

use std::rc::Rc;

use fanout_engine::{PlanTimes, RunJobs, RunOverlay, TimesDiff, Timings};
use fanout_gates::{Evidence, GateInput};
use fanout_matrix::Selection;
use serde::Deserialize;

use super::matrix::requests;
use super::{ExpandRequest, GateFile};
use crate::report::{GateError, ResultsReport, TimesReport};

requests! {
    pub struct ResultsRequest {
        /// A run of a matrix needs `matrix`. Without `workflows`, they and the projects are worked
        /// out from the run. Leave it empty for a run of any other workflow.
        pub plan: ExpandRequest,
        /// The run's jobs, from `gh api`, `gh run view --json` or CI's `results/jobs.json`.
        pub evidence: Vec<GateFile>,
        /// `OWNER/NAME` of the matrix's repository. A run of another is then never green.
        pub repository: Option<String>,
    }

    pub struct TimesRequest {
        /// It needs `matrix`.
        pub plan: ExpandRequest,
        /// The jobs of one run or several, or the table of times in CI's step summary.
        pub evidence: Vec<GateFile>,
        /// The plan before a change, for the report's `change`.
        pub old: Option<ExpandRequest>,
    }
}

pub(super) fn read_evidence(files: &[GateFile]) -> Result<Evidence, GateError> {
    let inputs = files.iter().map(|file| {
        GateInput::new(
            if file.name.is_empty() {
                "evidence"
            } else {
                &file.name
            },
            &file.text,
        )
    });
    Evidence::read(&inputs.collect::<Vec<_>>())
}

fn refuse(option: &str, help: &str) -> GateError {
    GateInput::new(option, "").error("it cannot be used here", help)
}

/// Each planned job's state and time in a run, and whether the run is green. An error is never green.
pub fn results(request: &ResultsRequest) -> Result<ResultsReport, GateError> {
    let plan = &request.plan;
    if plan.entry.is_some() || plan.filter.is_some() {
        return Err(refuse(
            "`entry` or `filter`",
            "A run is judged against a whole workflow of the matrix.",
        ));
    }
    let run = Rc::new(RunJobs::new(&read_evidence(&request.evidence)?));
    let (repository, selection) = (plan.repository(), plan.selection());
    if plan.matrix.is_none() && selection == Selection::default() && !run.is_of_matrix(&repository)
    {
        return Ok(run.report());
    }
    Ok(RunOverlay::new(&repository, &run, &selection, request.repository.as_slice())?.report())
}

/// A plan's hours, in all and by entry, project and runner pool.
pub fn times(request: &TimesRequest) -> Result<TimesReport, GateError> {
    if request
        .old
        .iter()
        .chain([&request.plan])
        .any(|plan| plan.filter.is_some())
    {
        return Err(refuse(
            "`filter`",
            "Leave it out: the report has each job's time, in the order of `expand`.",
        ));
    }
    let repository = request.plan.repository();
    let base = request.old.as_ref().map(ExpandRequest::repository);
    let timings = Rc::new(Timings::new(
        &repository,
        base.as_ref(),
        &read_evidence(&request.evidence)?,
    )?);
    let new = PlanTimes::new(
        repository.expand(&request.plan.selection()),
        timings.clone(),
    );
    let old = base
        .zip(request.old.as_ref())
        .map(|(base, old)| base.expand(&old.selection()));
    let mut report = new.report();
    report.change = old.and_then(|old| TimesDiff::new(&PlanTimes::new(old, timings), &new));
    Ok(report)
}

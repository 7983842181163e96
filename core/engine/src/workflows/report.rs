//! The serialised answer for one event.

use std::collections::BTreeMap;

use fanout_actions::{ActionsJob, FolderRun, JobReason, MatrixValues, RunState, WorkflowFolder};
use fanout_syntax::{VERSION, Verdict};

use crate::report::{DiagnosticReport, Location, Remark, diagnostic_reports};

fanout_syntax::reports! {
    pub struct ActionsReport {
        pub version: u32,
        /// Unless it is accepted, the jobs show only what was meant.
        pub verdict: Verdict,
        /// The usual event that was asked for, as a phrase that names the branch it supposes.
        pub event: Option<String>,
        /// Whether each file starts, or null if that is unknown.
        pub starts: BTreeMap<String, Option<bool>>,
        pub workflows: Vec<WorkflowStart>,
        pub jobs: Vec<ActionsJobReport>,
        pub awaited: Vec<AwaitedValue>,
        /// The errors. `check` gives the warnings.
        pub diagnostics: Vec<DiagnosticReport>,
    }

    /// A pull request meets a file twice if it has both `pull_request` and `pull_request_target`.
    pub struct WorkflowStart {
        pub file: String,
        /// GitHub's name for the event.
        pub event: Option<String>,
        pub starts: Option<bool>,
        pub verdict: Verdict,
        pub reason: Remark,
    }

    /// One leg of a job; or a whole job, if it is skipped or its legs are unknown.
    pub struct ActionsJobReport {
        /// The file that the event starts.
        pub workflow: String,
        /// `caller/callee` in a called workflow.
        pub id: String,
        pub state: RunState,
        /// GitHub's name for it. An unknown part is left as `${{ … }}`.
        pub name: String,
        pub runs_on: Vec<String>,
        pub runner_group: Option<String>,
        #[cfg_attr(feature = "typescript", tsify(type = "Record<string, unknown> | null"))]
        pub matrix: MatrixValues,
        pub needs: Vec<String>,
        /// The values that its state, name, runner or matrix waits for.
        pub waits_for: Vec<String>,
        pub location: Location,
        pub reasons: Vec<Remark>,
    }

    pub struct AwaitedValue {
        /// Such as `needs.plan.outputs.matrix`.
        pub name: String,
        /// How many jobs wait for it.
        pub jobs: usize,
    }
}

pub fn actions_report(folder: &WorkflowFolder, run: &FolderRun) -> ActionsReport {
    let remark = |reason: &JobReason| Remark::new(folder, &reason.text, reason.span);
    let mut report = ActionsReport {
        version: VERSION,
        verdict: run.verdict(),
        event: run.event.clone(),
        starts: BTreeMap::new(),
        workflows: Vec::new(),
        jobs: Vec::new(),
        awaited: Vec::new(),
        diagnostics: diagnostic_reports(folder, &run.errors),
    };
    let awaited = run.awaited().into_iter();
    report
        .awaited
        .extend(awaited.map(|(name, jobs)| AwaitedValue {
            name: name.into(),
            jobs,
        }));
    for workflow in &run.workflows {
        let file = &folder.files[workflow.file].source.name;
        let starts = report.starts.entry(file.clone()).or_insert(Some(false));
        if *starts == Some(false) || workflow.starts == Some(true) {
            *starts = workflow.starts;
        }
        report.workflows.push(WorkflowStart {
            file: file.clone(),
            event: workflow.event.clone(),
            starts: workflow.starts,
            verdict: workflow.verdict,
            reason: remark(&workflow.reason),
        });
        report.jobs.extend(
            workflow
                .jobs
                .iter()
                .map(|job: &ActionsJob| ActionsJobReport {
                    workflow: file.clone(),
                    id: job.id.clone(),
                    state: job.state,
                    name: job.name.clone(),
                    runs_on: job.runs_on.clone(),
                    runner_group: job.runner_group.clone(),
                    matrix: job.matrix.clone(),
                    needs: job.needs.clone(),
                    waits_for: job.waits_for.clone(),
                    location: Location::new(folder, job.span),
                    reasons: job.reasons.iter().map(remark).collect(),
                }),
        );
    }
    report
}

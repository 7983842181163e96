//! The serialised answer for one event.

use std::collections::BTreeMap;

use fanout_actions::{ActionsJob, JobReason, MatrixValues, RunState, WorkflowFolder};
use fanout_syntax::{VERSION, Verdict};

use super::answer::EventAnswer;
use crate::report::{DiagnosticReport, Remark, diagnostic_reports};
use crate::source_lookup::Location;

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
        /// The facts that were taken from the checkout and that mattered, as clauses.
        pub assumed: Vec<String>,
        /// Why the answer may not be the one that was meant, such as a misspelt value.
        pub caveats: Vec<String>,
        /// The errors. `check` gives the warnings.
        pub diagnostics: Vec<DiagnosticReport>,
    }

    /// One event can start a file more than once, as by both `pull_request` and `push`.
    pub struct WorkflowStart {
        pub file: String,
        /// GitHub's name for the event.
        pub event: Option<String>,
        /// What starts it, if that is not the event itself: "on the push to topic", "after CI".
        pub side_event: Option<String>,
        pub starts: Option<bool>,
        pub verdict: Verdict,
        pub reason: Remark,
    }

    /// One leg of a job; or a whole job, if it is skipped or its legs are unknown.
    pub struct ActionsJobReport {
        /// The file that the event starts.
        pub workflow: String,
        /// GitHub's name for the event that starts that file.
        pub event: Option<String>,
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

impl EventAnswer {
    pub fn report(&self, folder: &WorkflowFolder) -> ActionsReport {
        let run = &self.run;
        let remark = |reason: &JobReason| Remark::new(folder, &reason.text, reason.span);
        let mut report = ActionsReport {
            version: VERSION,
            verdict: run.verdict(),
            event: run.event.clone(),
            starts: BTreeMap::new(),
            workflows: Vec::new(),
            jobs: Vec::new(),
            awaited: Vec::new(),
            assumed: self.assumed.clone(),
            caveats: self.caveats.clone(),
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
                side_event: workflow.side_event.clone(),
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
                        event: workflow.event.clone(),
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
}

//! What one event makes of each job: it runs, is skipped, or is unknown, and why.

mod ending;
mod filter_steps;
mod folder_run;
mod inputs;
mod job;
mod leg;
mod outputs;
mod reasons;
mod scheduler;
mod setting;

use std::rc::Rc;

use fanout_syntax::{Diagnostic, Span, Verdict, counted, named_enum, thousands};
use serde::Serialize;

use crate::datum::Datum;
pub(crate) use ending::{Ending, decide, job_contexts};
pub(crate) use leg::cut_name;

named_enum!(
    /// What one event makes of a job.
    RunState {
        Runs = "runs",
        Skipped = "skipped",
        Unknown = "unknown",
    }
);

/// The answer for one event.
#[derive(Clone, Debug, Default)]
pub struct FolderRun {
    /// The usual event that was asked for, as a phrase.
    pub event: Option<String>,
    /// In the order of the files. One event can start a file more than once.
    pub workflows: Vec<WorkflowRun>,
    /// The errors of the files, and those that only this event brings out.
    pub errors: Vec<Diagnostic>,
    /// Only the jobs that match a filter are left.
    pub is_filtered: bool,
}

#[derive(Clone, Debug)]
pub struct WorkflowRun {
    /// An index into the folder's files.
    pub file: usize,
    /// GitHub's name for the event, if it is known.
    pub event: Option<String>,
    /// What starts it, if that is not the event itself: "on the push to topic", "after CI".
    pub side_event: Option<String>,
    /// Whether its `on` has the event, so that only a filter can keep it from starting.
    pub is_for_the_event: bool,
    pub starts: Option<bool>,
    pub reason: JobReason,
    /// Unless it is accepted, its jobs show only what was meant.
    pub verdict: Verdict,
    pub jobs: Vec<ActionsJob>,
}

/// One leg of a job; or a whole job, if it is skipped or its legs are unknown.
#[derive(Clone, Debug, PartialEq)]
pub struct ActionsJob {
    /// `caller/callee` in a called workflow.
    pub id: String,
    pub state: RunState,
    /// GitHub's name for it. An unknown part is left as `${{ … }}`.
    pub name: String,
    pub runs_on: Vec<String>,
    pub runner_group: Option<String>,
    pub matrix: MatrixValues,
    /// The ids of the rows that it waits for directly.
    pub needs: Vec<String>,
    /// What its state, name, runner or values wait for, as `RunFacts::give` names them.
    pub waits_for: Vec<String>,
    pub reasons: Vec<JobReason>,
    /// Its key in the file that declares it.
    pub span: Span,
    /// Its id with its own and its callers' matrix values, which is the same for every event.
    pub key: String,
    /// It stands for legs or called jobs that are not listed.
    pub is_whole_job: bool,
}

/// A sentence, and the place in one of the folder's files that it speaks of.
#[derive(Clone, Debug, PartialEq)]
pub struct JobReason {
    pub text: Rc<str>,
    /// Whether it skips the job or leaves it unknown.
    pub stands_in_the_way: bool,
    pub span: Span,
}

/// A leg's `matrix`. As JSON it is an object, or null for a job without a matrix.
#[derive(Clone, Debug, Default, Serialize)]
pub struct MatrixValues(Datum);

impl PartialEq for MatrixValues {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_same(&other.0)
    }
}

impl Eq for MatrixValues {}

impl ActionsJob {
    /// Its labels and its group, as one text.
    pub fn runner(&self) -> String {
        let group = self
            .runner_group
            .iter()
            .map(|group| format!("group {group}"));
        group
            .chain(self.runs_on.iter().cloned())
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// The reason that makes it skipped or unknown.
    pub fn cause(&self) -> Option<&JobReason> {
        let reasons = self.reasons.iter().filter(|_| self.state != RunState::Runs);
        reasons
            .clone()
            .find(|reason| reason.stands_in_the_way)
            .or(reasons.clone().next())
    }
}

impl MatrixValues {
    /// Each key with its value as text, or as JSON if it is null, a list or an object.
    pub fn pairs(&self) -> Vec<(String, String)> {
        let entries = self.0.as_record().map_or(&[][..], |record| &record.entries);
        let shown = |value: &Datum| match value {
            Datum::Null | Datum::List(_) | Datum::Record(_) => value.to_json(),
            _ => value.text().into(),
        };
        entries
            .iter()
            .map(|(key, value)| (key.to_string(), shown(value)))
            .collect()
    }
}

impl FolderRun {
    pub fn jobs(&self) -> impl Iterator<Item = &ActionsJob> {
        self.workflows.iter().flat_map(|workflow| &workflow.jobs)
    }

    /// The jobs that are not skipped, each with the index of the workflow that starts it.
    pub(crate) fn live_jobs(&self) -> impl Iterator<Item = (usize, &ActionsJob)> {
        let rows = self
            .workflows
            .iter()
            .flat_map(|run| run.jobs.iter().map(|job| (run.file, job)));
        rows.filter(|row| row.1.state != RunState::Skipped)
    }

    /// Whether any workflow starts, or might.
    pub fn may_start(&self) -> bool {
        self.workflows.iter().any(|run| run.starts != Some(false))
    }

    pub fn verdict(&self) -> Verdict {
        Verdict::of(&self.errors)
    }

    /// Such as `12 jobs run, 2 are skipped, 1 is unknown`, of the workflows that may start.
    pub fn summary(&self) -> String {
        let started = || {
            self.workflows
                .iter()
                .filter(|run| run.starts != Some(false))
        };
        if !self.may_start() {
            let lack = if self.is_filtered {
                "no job that matches runs"
            } else {
                "no workflow starts"
            };
            return lack.into();
        }
        let count = |state| {
            started()
                .flat_map(|run| &run.jobs)
                .filter(|job| job.state == state)
                .count()
        };
        let running = count(RunState::Runs);
        let mut summary = format!(
            "{} run{}",
            counted(
                running,
                if self.is_filtered {
                    "matching job"
                } else {
                    "job"
                }
            ),
            if running == 1 { "s" } else { "" }
        );
        for state in [RunState::Skipped, RunState::Unknown] {
            match count(state) {
                0 => {}
                1 => summary += &format!(", 1 is {}", state.name()),
                many => summary += &format!(", {} are {}", thousands(many), state.name()),
            }
        }
        summary
    }

    /// Each value that a job waits for, in the order in which they are met, with how many do.
    pub fn awaited(&self) -> Vec<(&str, usize)> {
        let mut awaited: Vec<(&str, usize)> = Vec::new();
        for name in self.jobs().flat_map(|job| &job.waits_for) {
            match awaited.iter_mut().find(|known| known.0 == name) {
                Some(known) => known.1 += 1,
                None => awaited.push((name, 1)),
            }
        }
        awaited
    }
}

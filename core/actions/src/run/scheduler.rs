//! Goes through a workflow's jobs, parents first, and through the workflows that they call.

use fanout_syntax::{Code, Diagnostic, Verdict};

use super::ending::{Ending, decide, job_contexts};
use super::outputs::outputs_if;
use super::setting::Setting;
use super::{ActionsJob, JobReason, RunState, WorkflowRun, inputs, reasons};
use crate::datum::{Waits, all};
use crate::event::{Occasion, RunFacts};
use crate::expression::Contexts;
use crate::folder::WorkflowFolder;
use crate::limits::Effort;

pub(super) struct Scheduler<'a> {
    pub(super) folder: &'a WorkflowFolder,
    pub(super) facts: &'a RunFacts,
    pub(super) effort: &'a Effort,
    pub(super) legs: usize,
    /// Those of the workflow at hand.
    pub(super) errors: Vec<Diagnostic>,
}

impl<'a> Scheduler<'a> {
    pub(super) fn new(folder: &'a WorkflowFolder, facts: &'a RunFacts, effort: &'a Effort) -> Self {
        Self {
            folder,
            facts,
            effort,
            legs: 0,
            errors: Vec::new(),
        }
    }

    pub(super) fn workflow(&mut self, file: usize, occasion: &Occasion) -> WorkflowRun {
        self.errors = self.folder.errors(file);
        let (passed, text, span) = match occasion.start(self.effort) {
            Ok(hurdle) if !occasion.file.triggers.is_empty() => {
                (hurdle.passed, hurdle.asks, hurdle.span)
            }
            outcome => {
                outcome
                    .err()
                    .into_iter()
                    .for_each(|error| self.fail(*error));
                (
                    Err(Waits::default()),
                    "Its triggers cannot be read.".into(),
                    occasion.file.on,
                )
            }
        };
        let reason = JobReason::new(text, span, passed != Ok(true));
        let mut contexts = Contexts::unknown(self.effort).with("vars", self.facts.vars());
        contexts.status.cancelled = Ok(false);
        let (github, inputs) =
            inputs::of_event(occasion, &contexts.with("github", occasion.github.clone()));
        let mut stem = ActionsJob::blank();
        if passed != Ok(true) {
            let verb = if passed.is_ok() {
                "does not"
            } else {
                "may not"
            };
            let text = format!("The workflow {verb} start. {}", reason.text).into();
            stem.reasons.push(JobReason {
                text,
                ..reason.clone()
            });
        }
        let contexts = contexts.with("github", github).with("inputs", inputs);
        let setting = Setting {
            file,
            depth: 1,
            contexts,
            is_reached: passed.clone(),
            stem,
        };
        let jobs = self.file(&setting).0;
        WorkflowRun {
            file,
            event: occasion.github.at("event_name").as_text().map(String::from),
            starts: passed.ok(),
            reason,
            verdict: Verdict::of(&self.errors),
            jobs,
        }
    }

    fn fail(&mut self, error: Diagnostic) {
        // A limit that is passed stays passed, so it is reported at its first place only.
        let is_repeat = |known: &Diagnostic| {
            known.message == error.message
                && (known.span == error.span || error.code == Code::LimitExceeded)
        };
        if !self.errors.iter().any(is_repeat) {
            self.errors.push(error);
        }
    }

    /// The rows of a file's jobs in the file's order, and how each job ends.
    pub(super) fn file(&mut self, setting: &Setting<'a>) -> (Vec<ActionsJob>, Vec<Ending>) {
        let file = &self.folder.files[setting.file];
        let mut endings = vec![Ending::default(); file.jobs.len()];
        let mut rows: Vec<Vec<ActionsJob>> = vec![Vec::new(); file.jobs.len()];
        for &index in &file.order {
            let job = &file.jobs[index];
            let mut own = setting.enter(job);
            if !job.needs.is_empty() {
                own.stem.needs = job
                    .needs
                    .iter()
                    .flat_map(|parent| distinct_ids(&rows[parent.0]))
                    .collect();
            }
            if setting.is_reached == Ok(false) {
                rows[index] = vec![own.whole_job(job, RunState::Skipped, None)];
                continue;
            }
            own.contexts = job_contexts(file, job, &endings, &setting.contexts);
            let decision = if job.is_broken {
                Ok(Err(Waits::default()))
            } else {
                decide(job, &own.contexts)
            };
            let runs = decision.clone().unwrap_or(Err(Waits::default()));
            let reasons = reasons::of_job(file, job, &runs, &endings, &own.contexts);
            own.is_reached = all([setting.is_reached.clone(), runs.clone()]);
            if runs == Ok(false) {
                own.stem.reasons.clear();
            }
            own.explain(reasons);
            let is_certain = match decision {
                Ok(_) => own.is_reached == Ok(true),
                Err(_) => {
                    setting.is_reached == Ok(true)
                        && (job.asks_status() || own.contexts.status.success == Ok(true))
                }
            };
            let done = decision
                .and_then(|_| self.job(job, &own))
                .unwrap_or_else(|error| {
                    let sentence = JobReason::new(
                        format!("It fails if it is reached: {}.", error.message),
                        error.span,
                        true,
                    );
                    if is_certain || error.code == Code::LimitExceeded {
                        self.fail(*error);
                    }
                    self.unlisted(job, &own, Waits::default(), sentence)
                });
            let result = self
                .facts
                .result(&own.stem.id)
                .cloned()
                .unwrap_or(done.result);
            endings[index] = Ending::new(file, index, &runs, result, &endings);
            endings[index].outputs = outputs_if(&runs, done.outputs);
            rows[index] = done.rows;
            self.legs += 1;
        }
        (rows.concat(), endings)
    }
}

fn distinct_ids(rows: &[ActionsJob]) -> Vec<String> {
    let mut ids: Vec<_> = rows.iter().map(|row| &row.id).collect();
    ids.sort();
    ids.dedup();
    ids.into_iter().cloned().collect()
}

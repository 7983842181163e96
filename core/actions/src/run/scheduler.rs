//! Goes through a workflow's jobs, parents first, and through the workflows that they call.

use fanout_syntax::{Code, Diagnostic, Verdict, distinct};
use rustc_hash::FxHashMap;

use super::ending::{Ending, decide, job_contexts, joint_result};
use super::outputs::outputs_if;
use super::setting::Setting;
use super::{ActionsJob, JobReason, RunState, WorkflowRun, inputs, reasons};
use crate::datum::{Datum, Truth, Waits, all};
use crate::event::{Occasion, RunFacts};
use crate::expression::Contexts;
use crate::folder::WorkflowFolder;
use crate::limits::{Effort, LEGS};

pub(super) struct Scheduler<'a> {
    pub(super) folder: &'a WorkflowFolder,
    pub(super) facts: &'a RunFacts,
    pub(super) effort: &'a Effort,
    pub(super) occasions: FxHashMap<&'static str, Occasion<'a>>,
    pub(super) legs: usize,
    pub(super) legs_of_side_push: usize,
    /// Report the error of a job that may be reached, and not only of one that certainly is.
    pub(super) supposes_jobs_reached: bool,
    /// Those of the workflow at hand.
    errors: Vec<Diagnostic>,
    /// Those of the workflows so far that were asked about.
    pub(super) all_errors: Vec<Diagnostic>,
}

/// A workflow's run, with what the workflows that follow it need to know.
pub(super) struct Outcome<'a> {
    pub(super) run: WorkflowRun,
    pub(super) occasion: Occasion<'a>,
    pub(super) starts: Truth,
    pub(super) conclusion: Datum,
}

impl<'a> Scheduler<'a> {
    pub(super) fn new(folder: &'a WorkflowFolder, facts: &'a RunFacts, effort: &'a Effort) -> Self {
        Self {
            folder,
            facts,
            effort,
            occasions: FxHashMap::default(),
            legs: 0,
            legs_of_side_push: 0,
            supposes_jobs_reached: false,
            errors: Vec::new(),
            all_errors: Vec::new(),
        }
    }

    pub(super) fn workflow(&mut self, file: usize, occasion: Occasion<'a>) -> Outcome<'a> {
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
            inputs::of_event(&occasion, &contexts.with("github", occasion.github.clone()));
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
        let (jobs, endings) = self.file(&setting);
        let results: Vec<_> = endings.into_iter().map(|ending| ending.result).collect();
        let run = WorkflowRun {
            file,
            event: occasion.github.at("event_name").as_text().map(String::from),
            side_event: None,
            is_for_the_event: occasion.trigger().is_some(),
            starts: passed.clone().ok(),
            reason,
            verdict: Verdict::of(&self.errors),
            jobs,
        };
        if file < self.folder.asked().len() {
            self.all_errors.append(&mut self.errors);
        }
        Outcome {
            run,
            occasion,
            starts: passed,
            conclusion: joint_result(&results),
        }
    }

    pub(super) fn is_past_a_limit(&self) -> bool {
        self.legs > LEGS || self.effort.spend(0, Default::default()).is_err()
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
                    if is_certain || self.supposes_jobs_reached || error.code == Code::LimitExceeded
                    {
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
        (rows.into_iter().flatten().collect(), endings)
    }
}

fn distinct_ids(rows: &[ActionsJob]) -> Vec<String> {
    let ids = distinct(rows.iter().map(|row| &row.id));
    ids.into_iter().cloned().collect()
}

//! One job that may run: its legs, and the workflow that each calls.

use std::hash::{DefaultHasher, Hasher};

use fanout_syntax::{Checked, Order, excerpt};

use super::ending::joint_result;
use super::scheduler::Scheduler;
use super::setting::Setting;
use super::{ActionsJob, JobReason, MatrixValues, RunState, inputs, leg, reasons};
use crate::datum::{Datum, Pending, Record, Waits, all};
use crate::limits::{CALL_DEPTH, LEGS, at_most};
use crate::runner::runner;
use crate::strategy;
use crate::workflow::DeclaredJob;

/// Longer values of a leg are kept as a digest, since each of 20,000 legs may have dozens.
const KEY_BYTES: usize = 128;

/// The rows of one job, and how it ends if it runs.
pub(super) struct JobRows {
    pub(super) rows: Vec<ActionsJob>,
    pub(super) result: Datum,
    pub(super) outputs: Datum,
}

impl<'a> Scheduler<'a> {
    pub(super) fn job(&mut self, job: &DeclaredJob, own: &Setting<'a>) -> Checked<JobRows> {
        if job.is_broken {
            return Ok(self.unlisted(
                job,
                own,
                Waits::default(),
                JobReason::new("It has an error.", job.span, true),
            ));
        }
        let (mut rows, mut results) = (Vec::new(), Vec::new());
        if own.is_reached == Ok(false) {
            rows.push(own.whole_job(job, RunState::Skipped, None));
            return Ok(JobRows {
                rows,
                result: Datum::Null,
                outputs: Datum::Null,
            });
        }
        let expansion = strategy::expand(job.strategy.as_ref(), &own.contexts)?;
        if let (Some(waits), Some(strategy)) = (&expansion.doubt, &job.strategy) {
            let sentence = JobReason::new(
                reasons::waiting("Its matrix", waits),
                strategy.under("matrix").span,
                true,
            );
            return Ok(self.unlisted(job, own, waits.clone(), sentence));
        }
        self.legs += expansion.legs.len() - 1;
        at_most(self.legs, LEGS, "legs for one event", job.span)?;
        // A context records a run, so it has only the outputs that it gives.
        let steps = self.steps(job, &own.contexts)?;
        let known = self.facts.event.map(|_| own.contexts.with("steps", steps));
        let mut outputs = self.outputs(&own.stem.id, &job.outputs, known.as_ref());
        for (place, values) in expansion.legs.iter().enumerate() {
            let mut leg = own.clone();
            leg.contexts = leg::contexts(&own.contexts, &expansion, place);
            leg.is_reached = all([
                own.is_reached.clone(),
                values.doubt.clone().map_or(Ok(true), Err),
            ]);
            leg.explain(reasons::of_leg(job, values));
            let (matrix, mut waits) = (values.matrix(), Waits::default());
            self.effort
                .spend(matrix.weight() + own.stem.weight(), job.span)?;
            leg.stem.name += &leg::name(job, values, &leg.contexts, &mut waits)?;
            leg.stem.key += &key_of(&values.values, values.named);
            leg.stem.wait_for(&waits);
            leg.stem.wait_for(&matrix.waits());
            leg.stem.matrix = MatrixValues(matrix);
            if job.uses.is_some() {
                let called = self.call(job, leg)?;
                rows.extend(called.rows);
                results.push(called.result);
                outputs = called.outputs;
                continue;
            }
            let runner = job
                .runs_on
                .as_ref()
                .map(|runs_on| runner(runs_on, &leg.contexts));
            let runner = runner.transpose()?.unwrap_or_default();
            leg.stem.wait_for(&runner.waits);
            rows.push(ActionsJob {
                runs_on: runner.labels,
                runner_group: runner.group,
                ..leg.row()
            });
            results.push("success".into());
        }
        Ok(JobRows {
            rows,
            result: joint_result(&results),
            outputs,
        })
    }

    /// The jobs of the workflow that one leg calls.
    fn call(&mut self, job: &DeclaredJob, mut leg: Setting<'a>) -> Checked<JobRows> {
        let (target, span) = job.uses.clone().unwrap_or_default();
        let callee = self.folder.callee(job).filter(|_| leg.depth < CALL_DEPTH);
        let callee = callee
            .and_then(|index| Some((index, self.folder.files[index].trigger("workflow_call")?)));
        let Some((index, trigger)) = callee else {
            let why = match job.callee() {
                None => "of another repository",
                Some(name) if self.folder.lacking(name).is_some() => "that does not exist",
                Some(_) if self.folder.callee(job).is_none() => "that was not given",
                Some(_) => "that cannot be called",
            };
            leg.explain([JobReason::new(
                format!("It calls a workflow {why}: {}.", excerpt(&target)),
                span,
                true,
            )]);
            let outputs = self.unlisted_outputs(job, &leg);
            let rows = vec![ActionsJob {
                state: RunState::Unknown,
                is_whole_job: true,
                ..leg.row()
            }];
            // A job that runs is taken to succeed, whatever it calls.
            return Ok(JobRows {
                rows,
                result: "success".into(),
                outputs,
            });
        };
        let inputs = inputs::of_call(trigger, job.with.as_ref(), &leg.contexts)?;
        leg.explain([JobReason::new(
            format!("`{}` calls its workflow.", leg.stem.id),
            span,
            false,
        )]);
        let mut inner = Setting {
            file: index,
            depth: leg.depth + 1,
            ..leg.clone()
        };
        inner.contexts = leg.contexts.with("inputs", inputs);
        inner.stem.id += "/";
        inner.stem.key += "/";
        inner.stem.name += " / ";
        let (rows, endings) = self.file(&inner);
        let jobs = self.folder.files[index].jobs.iter().zip(&endings);
        let jobs = Datum::record(jobs.map(|(job, ending)| (&*job.id, ending.as_datum())));
        let outputs = self.outputs(
            &leg.stem.id,
            &trigger.outputs,
            Some(&inner.contexts.with("jobs", jobs)),
        );
        let results: Vec<_> = endings.into_iter().map(|ending| ending.result).collect();
        Ok(JobRows {
            rows,
            result: joint_result(&results),
            outputs,
        })
    }

    /// A job whose legs cannot be listed. An empty matrix would fail it, so its end is unknown too.
    pub(super) fn unlisted(
        &self,
        job: &DeclaredJob,
        own: &Setting,
        waits: Waits,
        why: JobReason,
    ) -> JobRows {
        let mut row = own.whole_job(job, RunState::Unknown, Some(why));
        row.wait_for(&waits);
        let result = Pending {
            waits,
            truth: Some(true),
            ..Pending::default()
        };
        JobRows {
            rows: vec![row],
            result: result.other_than("cancelled".into()).into(),
            outputs: self.unlisted_outputs(job, own),
        }
    }
}

/// The values that tell a leg from its siblings, whatever the order of their keys.
fn key_of(values: &Record, named: usize) -> String {
    let mut pairs: Vec<_> = values.entries[..named]
        .iter()
        .map(|(key, value)| format!(" {key}={}", value.to_json()))
        .collect();
    pairs.order_by(Ord::cmp);
    let whole = pairs.concat();
    if whole.len() <= KEY_BYTES {
        return whole;
    }
    let mut digest = DefaultHasher::new();
    digest.write(whole.as_bytes());
    format!(" #{:x}", digest.finish())
}

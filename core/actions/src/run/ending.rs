//! How a job ends, and what that means for the jobs after it.

use fanout_syntax::Checked;

use crate::datum::{Datum, Pending, Truth, Waits, all, any};
use crate::expression::Contexts;
use crate::workflow::{DeclaredJob, WorkflowFile};

#[derive(Clone)]
pub(crate) struct Ending {
    pub(crate) result: Datum,
    pub(crate) outputs: Datum,
    /// Whether it and all its ancestors succeeded.
    pub(crate) is_clean: Truth,
    /// Whether it or an ancestor failed.
    pub(crate) has_failure: Truth,
    /// The first job, by index, on the way to it that certainly did not succeed.
    pub(crate) blocker: Option<usize>,
}

impl Default for Ending {
    fn default() -> Self {
        Self {
            result: "skipped".into(),
            outputs: Datum::record([]),
            is_clean: Ok(false),
            has_failure: Ok(false),
            blocker: None,
        }
    }
}

impl Ending {
    /// `result` is how the job ends if it runs. `before` holds the endings of its file's jobs.
    pub(crate) fn new(
        file: &WorkflowFile,
        index: usize,
        runs: &Truth,
        result: Datum,
        before: &[Self],
    ) -> Self {
        let result = match runs {
            Ok(true) => result,
            Ok(false) => "skipped".into(),
            Err(waits) => {
                let mut waits = waits.clone();
                waits.add(&result.waits());
                let others = ["success", "failure", "cancelled"]
                    .map(Datum::from)
                    .into_iter();
                let unlike = others
                    .filter(|other| result.equals(other) == Ok(false))
                    .collect();
                Pending {
                    waits,
                    unlike,
                    truth: Some(true),
                    ..Pending::default()
                }
                .into()
            }
        };
        let parents = || {
            file.jobs[index]
                .needs
                .iter()
                .map(|parent| &before[parent.0])
        };
        let (succeeded, failed) = (
            result.equals(&"success".into()),
            result.equals(&"failure".into()),
        );
        let own = (succeeded == Ok(false)).then_some(index);
        Self {
            blocker: parents().find_map(|parent| parent.blocker).or(own),
            is_clean: all(parents()
                .map(|parent| parent.is_clean.clone())
                .chain([succeeded])),
            has_failure: any(parents()
                .map(|parent| parent.has_failure.clone())
                .chain([failed])),
            result,
            ..Self::default()
        }
    }

    pub(crate) fn as_datum(&self) -> Datum {
        Datum::record([
            ("result", self.result.clone()),
            ("outputs", self.outputs.clone()),
        ])
    }
}

/// The workflow's contexts, with a job's `needs` and what its status functions give.
pub(crate) fn job_contexts<'a>(
    file: &WorkflowFile,
    job: &DeclaredJob,
    endings: &[Ending],
    base: &Contexts<'a>,
) -> Contexts<'a> {
    let parents = || {
        job.needs
            .iter()
            .map(|parent| (&*file.jobs[parent.0].id, &endings[parent.0]))
    };
    let mut contexts = base.with(
        "needs",
        Datum::record(parents().map(|(id, ending)| (id, ending.as_datum()))),
    );
    contexts.status.success = all(parents().map(|parent| parent.1.is_clean.clone()));
    contexts.status.failure = any(parents().map(|parent| parent.1.has_failure.clone()));
    contexts
}

/// Whether a job runs. An `if` without a status function also asks for `success()`.
pub(crate) fn decide(job: &DeclaredJob, contexts: &Contexts) -> Checked<Truth> {
    contexts.effort.spend(8 + 16 * job.needs.len(), job.span)?;
    let implied = if job.asks_status() {
        Ok(true)
    } else {
        contexts.status.success.clone()
    };
    match &job.condition {
        Some(condition) if implied != Ok(false) => {
            Ok(all([implied, condition.evaluate(contexts)?.truth()]))
        }
        _ => Ok(implied),
    }
}

/// The result of a job from those of its legs, or of the jobs that it calls.
pub(super) fn joint_result(results: &[Datum]) -> Datum {
    let has = |result: &str| any(results.iter().map(|one| one.equals(&result.into())));
    let (mut unlike, mut doubt) = (Vec::new(), None::<Waits>);
    for result in ["failure", "cancelled", "success"] {
        match (has(result), &doubt) {
            (Ok(true), None) => return result.into(),
            (Ok(true), Some(_)) => unlike.push("skipped".into()),
            (Ok(false), _) => unlike.push(result.into()),
            (Err(waits), _) => doubt.get_or_insert_default().add(&waits),
        }
    }
    doubt.map_or("skipped".into(), |waits| {
        Pending {
            waits,
            unlike,
            truth: Some(true),
            ..Pending::default()
        }
        .into()
    })
}

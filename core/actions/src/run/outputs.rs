//! A job's outputs, as the jobs after it see them.

use super::scheduler::Scheduler;
use super::setting::Setting;
use crate::datum::{Datum, Pending, Record, Truth, Waits};
use crate::event::CHANGED_PATHS;
use crate::expression::Contexts;
use crate::workflow::{DeclaredJob, DeclaredOutput};

impl Scheduler<'_> {
    pub(super) fn unlisted_outputs(&self, job: &DeclaredJob, own: &Setting) -> Datum {
        let outputs = self.outputs(&own.stem.id, &job.outputs, None);
        let is_open = job.uses.is_some() && !self.facts.assume_empty;
        let open = is_open.then(|| format!("needs.{}.outputs", own.stem.id).into());
        Record {
            open,
            ..outputs.as_record().cloned().unwrap_or_default()
        }
        .into()
    }

    /// Each output as it was given, or as the workflow works it out without a script, or else awaited.
    pub(super) fn outputs(
        &self,
        id: &str,
        declared: &[DeclaredOutput],
        contexts: Option<&Contexts>,
    ) -> Datum {
        let mut outputs = Record::default();
        for DeclaredOutput { name, value } in declared {
            let worked_out = || value.as_ref()?.evaluate(contexts?).ok();
            let value = match self.facts.output(id, name).cloned().or_else(worked_out) {
                Some(value) if !matches!(value, Datum::Unknown(_)) => value.text().as_ref().into(),
                unknown => {
                    let awaited = self.facts.awaited(&format!("needs.{id}.outputs.{name}"));
                    with_paths(awaited, &unknown.unwrap_or_default().waits())
                }
            };
            outputs.entries.push((name.as_str().into(), value));
        }
        self.facts
            .outputs_of(id)
            .for_each(|(name, value)| outputs.set(name, value.clone()));
        outputs.into()
    }
}

/// An output that a path filter decides can be given itself, or be worked out from the paths.
fn with_paths(awaited: Datum, cause: &Waits) -> Datum {
    match awaited {
        Datum::Unknown(own) if cause.has(CHANGED_PATHS) => {
            let mut waits = Waits::on(CHANGED_PATHS);
            waits.add(&own.waits);
            Datum::from(Pending {
                waits,
                ..Pending::clone(&own)
            })
        }
        other => other,
    }
}

/// A skipped job has no outputs, so those of an unknown one are known only where they are empty.
pub(super) fn outputs_if(runs: &Truth, outputs: Datum) -> Datum {
    let mut record = outputs.as_record().cloned().unwrap_or_default();
    if let Err(waits) = runs {
        for (_, value) in record
            .entries
            .iter_mut()
            .filter(|entry| entry.1.truth() == Ok(true))
        {
            *value = waits.clone().into();
        }
    }
    record.into()
}

//! The outputs of a job's `dorny/paths-filter` steps. Those of any other step are unknown.

use fanout_syntax::Checked;

use super::scheduler::Scheduler;
use crate::datum::{Datum, Record, Waits};
use crate::event::CHANGED_PATHS;
use crate::expression::Contexts;
use crate::paths_filter::FilterStep;
use crate::workflow::DeclaredJob;

impl Scheduler<'_> {
    /// The `steps` context, once the job has succeeded.
    pub(super) fn steps(&self, job: &DeclaredJob, contexts: &Contexts) -> Checked<Datum> {
        let mut steps = Record {
            entries: Vec::new(),
            open: Some("steps".into()),
        };
        for step in &job.filter_steps {
            let mut contexts = contexts.with("steps", steps.clone().into());
            (contexts.status.success, contexts.status.failure) = (Ok(true), Ok(false));
            let runs = step.condition.as_ref().map_or(Some(true), |condition| {
                condition.as_ref()?.evaluate(&contexts).ok()?.truth().ok()
            });
            let outputs = match runs {
                Some(true) => self.filter_outputs(job, step, &contexts)?,
                Some(false) => Datum::record([]),
                None => Waits::default().into(),
            };
            let record = Record {
                entries: vec![("outputs".into(), outputs)],
                open: Some(format!("steps.{}", step.id).into()),
            };
            steps.set(&step.id, record.into());
        }
        Ok(steps.into())
    }

    fn filter_outputs(
        &self,
        job: &DeclaredJob,
        step: &FilterStep,
        contexts: &Contexts,
    ) -> Checked<Datum> {
        let Some(filters) = self.folder.filters_of(step) else {
            return Ok(Waits::default().into());
        };
        let event = contexts.get("github").at("event_name");
        let Some(files) = self
            .facts
            .files_of_filter_step(&event.text(), step.has_base)
        else {
            return Ok(Waits::on(CHANGED_PATHS).into());
        };
        let text = |known: Option<String>| {
            known.map_or(Waits::default().into(), |text| Datum::from(&*text))
        };
        let mut outputs = Record {
            entries: Vec::new(),
            open: step.lists_files.then(|| "steps".into()),
        };
        let mut changes = Some(Vec::new());
        for filter in filters {
            let tests = files.len().saturating_mul(filter.patterns().count());
            self.effort.spend(tests + filters.len(), job.span)?;
            let answers: Vec<_> = files
                .iter()
                .map(|file| filter.takes(file, step.is_every))
                .collect();
            let count = answers
                .iter()
                .filter(|answer| **answer == Some(true))
                .count();
            let is_exact = !answers.contains(&None);
            let matched = (count > 0 || is_exact).then_some(count > 0);
            outputs.set(
                &filter.name,
                text(matched.map(|matched| matched.to_string())),
            );
            let count = text(is_exact.then(|| count.to_string()));
            outputs.set(&format!("{}_count", filter.name), count);
            match (matched, &mut changes) {
                (Some(true), Some(names)) => names.push(Datum::from(&*filter.name)),
                (None, _) => changes = None,
                _ => {}
            }
        }
        if outputs.get("changes").is_none() {
            outputs.set(
                "changes",
                text(changes.map(|names| Datum::List(names.into()).to_json())),
            );
        }
        Ok(outputs.into())
    }
}

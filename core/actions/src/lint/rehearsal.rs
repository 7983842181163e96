//! A run of which only the trigger is known, and in which any job may fail.

use crate::datum::{Datum, Pending, Record, Truth, Waits};
use crate::expression::{Contexts, Form, Supposition};
use crate::limits::Effort;
use crate::run::{Ending, decide, job_contexts};
use crate::workflow::{DeclaredJob, EventTrigger, WorkflowFile};

pub(super) struct Rehearsal<'a> {
    file: &'a WorkflowFile,
    contexts: Contexts<'a>,
    pub(super) runs: Vec<Truth>,
    endings: Vec<Ending>,
}

impl<'a> Rehearsal<'a> {
    pub(super) fn new(
        file: &'a WorkflowFile,
        trigger: &EventTrigger,
        effort: &'a Effort,
        supposed: Vec<Supposition<'a>>,
    ) -> Self {
        let mut rehearsal = Self {
            file,
            contexts: Contexts::unknown(effort).with("github", github(trigger)),
            runs: vec![Ok(false); file.jobs.len()],
            endings: vec![Ending::default(); file.jobs.len()],
        };
        rehearsal.contexts.supposed = supposed;
        for &index in &file.order {
            let job = &file.jobs[index];
            let runs = decide(job, &rehearsal.contexts_of(job)).unwrap_or(Err(Waits::default()));
            let mut ending = Ending::new(
                file,
                index,
                &runs,
                Waits::default().into(),
                &rehearsal.endings,
            );
            if runs != Ok(false) {
                ending.outputs = Waits::default().into();
            }
            (rehearsal.runs[index], rehearsal.endings[index]) = (runs, ending);
        }
        rehearsal
    }

    fn contexts_of(&self, job: &DeclaredJob) -> Contexts<'a> {
        job_contexts(self.file, job, &self.endings, &self.contexts)
    }

    /// The ways in which a job's own `if` can skip it.
    pub(super) fn ways_to_skip(&self, job: &'a DeclaredJob) -> Vec<Vec<Supposition<'a>>> {
        match job.condition.as_ref().map(|condition| &condition.form) {
            Some(Form::Expression(expression)) => {
                expression.ways_to_be_false(&self.contexts_of(job))
            }
            Some(_) if self.condition(job) == Ok(false) => vec![Vec::new()],
            _ => Vec::new(),
        }
    }

    /// What a job's `if` says by itself.
    pub(super) fn condition(&self, job: &DeclaredJob) -> Truth {
        let Some(condition) = &job.condition else {
            return Ok(true);
        };
        let value = condition.evaluate(&self.contexts_of(job));
        value.map_or(Err(Waits::default()), |value| value.truth())
    }
}

fn github(trigger: &EventTrigger) -> Datum {
    let mut github = Record {
        entries: Vec::new(),
        open: Some("github".into()),
    };
    // A called workflow has its caller's event.
    if trigger.event != "workflow_call" {
        github.set("event_name", trigger.event.as_str().into());
    }
    let prefix = match (&*trigger.event, &trigger.branches, &trigger.tags) {
        ("push", Some(_), None) | ("schedule", ..) => "refs/heads/",
        ("push", None, Some(_)) => "refs/tags/",
        // Once a pull request is merged, its events have the ref of its base.
        ("pull_request", ..) if trigger.types.is_none() => "refs/pull/",
        _ => "",
    };
    github.set(
        "ref",
        Pending {
            prefix,
            ..Pending::named("github.ref")
        }
        .into(),
    );
    github.into()
}

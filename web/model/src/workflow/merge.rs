//! The workflow on show as a merge gate: its required checks, and what a failure does to them.

use fanout_actions::{ActionsJob, CheckState, Outcome, RunState, SupposedFailure, UsualEvent};
use fanout_syntax::{Verdict, excerpt, listed};

use super::WorkflowPreview;

/// A job that the user supposes to fail, and what follows.
pub struct Supposition {
    pub id: String,
    pub failure: SupposedFailure,
    /// The required checks that never come, where the failure itself would let the merge through.
    stuck: Vec<String>,
}

impl Supposition {
    pub fn sentence(&self) -> String {
        let (id, summary) = (excerpt(&self.id), &self.failure.summary);
        match &self.stuck[..] {
            [] => format!("Suppose that {id} fails. {summary}"),
            stuck => format!(
                "Suppose that {id} fails. No required check sees that, but the pull request cannot merge: {} never reports.",
                listed(stuck.iter().map(|name| excerpt(name)), "or")
            ),
        }
    }

    /// A job that the event skips anyway is untouched.
    pub(super) fn outcome(&self, job: &ActionsJob) -> Outcome {
        match self.failure.outcome(&job.id) {
            Outcome::Skipped if job.state == RunState::Skipped => Outcome::Untouched,
            outcome => outcome,
        }
    }
}

impl WorkflowPreview {
    pub(super) fn is_required(&self, job: &ActionsJob) -> bool {
        self.rules.iter().any(|rules| rules.requires(job))
    }

    /// Whether the job may run for a pull request, so that its failure bears on a merge.
    pub(super) fn may_fail(&self, job: &ActionsJob) -> bool {
        let precedes_merge =
            |event: UsualEvent| event.is_pull_request() || event == UsualEvent::MergeQueue;
        job.state != RunState::Skipped
            && self.facts.event.is_some_and(precedes_merge)
            && self.verdict() == Verdict::Accepted
    }

    /// Whether a pull request reports the required job with this id, and it passes when no other job fails.
    pub(crate) fn passes_when_green(&self, id: &str) -> bool {
        let view = self.repository.view(self.rules.as_ref());
        let outcome = || self.folder.outcome_when_green(&view, &self.facts, 0, id);
        self.facts.event == Some(UsualEvent::PullRequest)
            && self
                .jobs
                .iter()
                .any(|(_, job)| job.id == id && self.is_required(job))
            && matches!(outcome(), Outcome::Green | Outcome::Skipped)
    }

    /// None unless a job with this id may fail.
    pub fn suppose_failure(&self, id: &str) -> Option<Supposition> {
        let mut jobs = self.jobs.iter();
        let (start, _) = jobs.find(|(_, job)| job.id == id && self.may_fail(job))?;
        let (view, file) = (
            self.repository.view(self.rules.as_ref()),
            self.run.workflows[*start].file,
        );
        let failure = self.folder.suppose_failure(&view, &self.facts, file, id);
        let stuck = (failure.may_merge == Some(true)).then(|| self.stuck_checks());
        Some(Supposition {
            id: id.into(),
            failure,
            stuck: stuck.flatten().unwrap_or_default(),
        })
    }

    /// Any of the repository's workflows may report a check, so all of them are run.
    fn stuck_checks(&self) -> Option<Vec<String>> {
        let (repository, all) = (&self.repository, self.repository.checked_workflows());
        let view = repository.view(Some(all.rules.as_ref()?));
        let facts = self
            .asked
            .facts(repository, &self.change, &all.folder)
            .ok()?;
        let checks = all.folder.required_checks(&view, &all.folder.run(&facts));
        let stuck = checks
            .into_iter()
            .filter(|check| check.state == CheckState::Never);
        Some(stuck.map(|check| check.name).collect())
    }
}

//! The events that a usual event brings with it: a push, and a `workflow_run` after each workflow.

use super::{Occasion, RunFacts, UsualEvent};
use crate::datum::{Datum, Truth};
use crate::workflow::WorkflowFile;

impl<'a> Occasion<'a> {
    /// The push to the branch of a pull request or of the merge queue, if the file has `push`.
    pub(crate) fn side_push(
        file: &'a WorkflowFile,
        facts: &'a RunFacts,
        branch: &str,
    ) -> Option<Self> {
        let event = facts.event?;
        let pushes = match (event, &facts.checkout) {
            _ if facts.started || facts.given("event_name").is_some() => false,
            (UsualEvent::MergeQueue, _) => true,
            (UsualEvent::PullRequest | UsualEvent::Draft, Some(_)) => true,
            (UsualEvent::Fork, Some(checkout)) => checkout.copies_pull_requests,
            _ => false,
        };
        file.trigger("push").filter(|_| pushes)?;
        Some(Self::new(file, facts, &event.github("push", branch, facts)))
    }

    /// The `workflow_run` that this occasion's workflow sends to `follower`. `starts` and
    /// `conclusion` are those of this occasion's workflow.
    pub(crate) fn followed_by(
        &self,
        follower: &'a WorkflowFile,
        branch: &str,
        starts: Truth,
        conclusion: Datum,
    ) -> Option<Self> {
        let types = follower.trigger("workflow_run")?.types.as_ref();
        let early = types.filter(|types| !types.names.iter().any(|name| name == "completed"));
        let (action, conclusion) = match early.and_then(|types| types.names.first()) {
            Some(action) => (action.as_str(), Datum::Null),
            None => ("completed", conclusion),
        };
        let event = self.github.at("event_name");
        let (head_branch, head_repository) = match event.text().starts_with("pull_request") {
            true => ("head_ref", "event.pull_request.head.repo.full_name"),
            false => ("ref_name", "repository"),
        };
        let mut values = self.facts.event?.github("workflow_run", branch, self.facts);
        values.extend([
            ("event.action", action.into()),
            ("event.workflow_run.name", Datum::from(&*self.file.name())),
            ("event.workflow_run.event", event),
            ("event.workflow_run.conclusion", conclusion),
            (
                "event.workflow_run.head_branch",
                self.github.at(head_branch),
            ),
            (
                "event.workflow_run.head_repository.full_name",
                self.github.at(head_repository),
            ),
            (
                "event.workflow_run.repository.full_name",
                self.github.at("repository"),
            ),
            ("event.workflow_run.actor.login", self.github.at("actor")),
        ]);
        Some(Self {
            happens: starts,
            ..Self::new(follower, self.facts, &values)
        })
    }
}

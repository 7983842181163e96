//! One event through a whole folder: the workflows that it starts, and those that follow them.

use fanout_syntax::{Diagnostic, Order, sort_distinct};

use super::scheduler::{Outcome, Scheduler};
use super::{FolderRun, WorkflowRun};
use crate::event::{Occasion, RunFacts, UsualEvent};
use crate::folder::WorkflowFolder;
use crate::limits::{Effort, FOLLOWER_DEPTH};

impl WorkflowFolder {
    pub fn run(&self, facts: &RunFacts) -> FolderRun {
        let branch = facts
            .branch
            .as_deref()
            .unwrap_or_else(|| self.likely_branch());
        let effort = Effort::default();
        let mut scheduler = Scheduler::new(self, facts, &effort);
        let mut outcomes = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            if index < self.asked().len() || self.files.iter().any(|other| other.follows(file)) {
                outcomes.extend(scheduler.started_by_event(index, branch));
            }
        }
        let mut leaders = 0..outcomes.len();
        for _ in (0..FOLLOWER_DEPTH).filter(|_| !facts.started) {
            let known = outcomes.len();
            for leader in leaders {
                scheduler.add_followers(leader, &mut outcomes, branch);
            }
            leaders = known..outcomes.len();
        }
        // A file that the event starts in a roundabout way is not also listed as not started.
        let is_side_start = |run: &WorkflowRun| run.side_event.is_some();
        let runs = outcomes.into_iter().map(|outcome| outcome.run);
        let mut workflows: Vec<_> = runs.filter(|run| run.file < self.asked().len()).collect();
        let started: Vec<_> = workflows
            .iter()
            .filter(|run| is_side_start(run))
            .map(|run| run.file)
            .collect();
        workflows.retain(|run| {
            is_side_start(run) || run.starts != Some(false) || !started.contains(&run.file)
        });
        workflows.order_by_key(|run| run.file);
        let mut errors = scheduler.all_errors;
        sort_distinct(&mut errors);
        FolderRun {
            event: facts.event.map(|event| {
                let base = facts
                    .checkout
                    .as_ref()
                    .and_then(|known| known.base_branch.as_deref());
                event.describe(base.filter(|_| event.is_pull_request()).unwrap_or(branch))
            }),
            workflows,
            errors,
            is_filtered: false,
        }
    }

    /// The values that jobs would wait for if the checkout gave none of them.
    pub fn awaited_without_checkout(&self, facts: &RunFacts) -> Vec<String> {
        let mut bare = facts.clone();
        let checkout = bare.checkout.take().unwrap_or_default();
        let branch = facts
            .branch
            .as_deref()
            .unwrap_or_else(|| self.likely_branch());
        if let Some(base) = checkout
            .base_branch
            .filter(|_| facts.given("base_ref").is_none())
        {
            bare.add_github(vec!["base_ref".into()], &base.as_str().into());
        }
        let mut runs = vec![self.run(&bare)];
        if self
            .asked()
            .iter()
            .any(|file| Occasion::side_push(file, facts, branch).is_some())
        {
            let name = facts.event.and_then(|event| event.pushed_branch(facts));
            name.inspect(|name| bare.add_github(vec!["ref_name".into()], name));
            bare.event = Some(UsualEvent::Branch);
            runs.push(self.run(&bare));
        }
        let awaited = runs.iter().flat_map(FolderRun::awaited);
        awaited.map(|(name, _)| name.into()).collect()
    }

    /// The errors of jobs that fail whenever they are reached, since they do with nothing known.
    pub(crate) fn certain_failures(&self) -> Vec<Diagnostic> {
        let (mut facts, effort, mut errors) = (RunFacts::default(), Effort::default(), Vec::new());
        facts.started = true;
        for (index, file) in self.asked().iter().enumerate() {
            let mut scheduler = Scheduler::new(self, &facts, &effort);
            scheduler.supposes_jobs_reached = true;
            for occasion in Occasion::all(file, &facts, "", &mut scheduler.occasions) {
                scheduler.workflow(index, occasion);
            }
            errors.append(&mut scheduler.all_errors);
        }
        errors
    }
}

impl<'a> Scheduler<'a> {
    fn started_by_event(&mut self, index: usize, branch: &str) -> Vec<Outcome<'a>> {
        let (file, mut outcomes) = (&*self.folder.files[index], Vec::new());
        let own = Occasion::all(file, self.facts, branch, &mut self.occasions);
        if let Some(push) = Occasion::side_push(file, self.facts, branch) {
            let passed = push.start(self.effort).map(|hurdle| hurdle.passed);
            // A branch whose name is unknown is not taken for one that a filter singles out.
            let is_listed = match passed {
                Ok(Err(waits)) => !waits.has("github.ref_name"),
                Ok(Ok(false)) => {
                    push.is_for_this_branch(self.effort)
                        && own.iter().all(|own| own.trigger().is_none())
                }
                _ => true,
            };
            if is_listed {
                let name = push.github.at("ref_name");
                // The push repeats the event's legs, so it has an allowance of its own.
                std::mem::swap(&mut self.legs, &mut self.legs_of_side_push);
                let mut outcome = self.workflow(index, push);
                std::mem::swap(&mut self.legs, &mut self.legs_of_side_push);
                let name = name.as_text().unwrap_or("its branch");
                outcome.run.side_event = Some(format!("on the push to {name}"));
                outcomes.push(outcome);
            }
        }
        outcomes.extend(
            own.into_iter()
                .map(|occasion| self.workflow(index, occasion)),
        );
        outcomes
    }

    /// A file that follows several workflows is listed again only if that changes its jobs.
    fn add_followers(&mut self, leader: usize, outcomes: &mut Vec<Outcome<'a>>, branch: &str) {
        let folder = self.folder;
        for (index, file) in folder.files.iter().enumerate() {
            let before = &outcomes[leader];
            if before.starts == Ok(false)
                || !file.follows(before.occasion.file)
                || self.is_past_a_limit()
            {
                continue;
            }
            let (starts, conclusion) = (before.starts.clone(), before.conclusion.clone());
            let Some(occasion) = before
                .occasion
                .followed_by(file, branch, starts, conclusion)
            else {
                continue;
            };
            let side_event = format!("after {}", before.occasion.file.name());
            let mut outcome = self.workflow(index, occasion);
            outcome.run.side_event = Some(side_event);
            let is_repeat =
                |known: &Outcome| known.run.file == index && known.run.jobs == outcome.run.jobs;
            if outcome.starts != Ok(false) && !outcomes.iter().any(is_repeat) {
                outcomes.push(outcome);
            }
        }
    }
}

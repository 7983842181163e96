//! The legs that a change to the workflows adds and removes, for each usual event.

use std::collections::{BTreeMap, VecDeque};

use fanout_syntax::{Diagnostic, sort_distinct};

use crate::event::{RunFacts, UsualEvent};
use crate::folder::WorkflowFolder;
use crate::run::{ActionsJob, RunState};

#[derive(Clone, Debug)]
pub struct EventChange {
    pub event: UsualEvent,
    pub legs: Vec<LegChange>,
}

/// A leg whose state differs. A leg that is not there counts as skipped.
#[derive(Clone, Debug)]
pub struct LegChange {
    pub file_name: String,
    /// As it is after the change, unless the change removes it.
    pub job: ActionsJob,
    pub before: RunState,
    pub after: RunState,
}

impl LegChange {
    /// `+` if it is added, `-` if it is removed, and `~` if only its certainty differs.
    pub fn sign(&self) -> char {
        match (self.before, self.after) {
            (RunState::Skipped, _) => '+',
            (_, RunState::Skipped) => '-',
            _ => '~',
        }
    }
}

impl WorkflowFolder {
    /// The default branch of a change. It is the base's, so that a slip in a filter shows as a loss.
    pub fn branch_since<'a>(&'a self, base: &'a Self) -> &'a str {
        if base.files.is_empty() { self } else { base }.likely_branch()
    }

    /// The names of the files that were asked about and have an error, or call one that has.
    pub fn unsound_files(&self) -> impl Iterator<Item = &str> {
        let files = self.asked().iter().enumerate();
        files
            .filter(|file| !self.is_sound(file.0))
            .map(|file| &*file.1.file_name)
    }

    /// Only the events whose legs differ, and the errors of this folder under any event. A leg with
    /// a new name or runner is removed and added, since required checks go by name.
    /// A file with an error on either side is left out.
    pub fn changes_since(&self, base: &Self) -> (Vec<EventChange>, Vec<Diagnostic>) {
        let mut facts = RunFacts::default();
        facts.branch = Some(self.branch_since(base).into());
        let unsound: Vec<_> = self.unsound_files().chain(base.unsound_files()).collect();
        let (mut changes, mut errors) = (Vec::new(), Vec::new());
        for event in UsualEvent::ALL {
            let (old, new) = (base.run(&facts.under(event)), self.run(&facts.under(event)));
            let identity = |folder: &Self, file: usize, job: &ActionsJob| {
                (
                    folder.files[file].file_name.clone(),
                    job.key.clone(),
                    job.name.clone(),
                    job.runs_on.clone(),
                )
            };
            let old: Vec<_> = old.live_jobs().collect();
            let mut unmatched: BTreeMap<_, VecDeque<usize>> = BTreeMap::new();
            for (place, (file, job)) in old.iter().enumerate() {
                unmatched
                    .entry(identity(base, *file, job))
                    .or_default()
                    .push_back(place);
            }
            let change =
                |folder: &Self, (file, job): (usize, &ActionsJob), before, after| LegChange {
                    file_name: folder.files[file].file_name.clone(),
                    job: job.clone(),
                    before,
                    after,
                };
            let mut legs = Vec::new();
            for (file, job) in new.live_jobs() {
                let earlier = unmatched
                    .get_mut(&identity(self, file, job))
                    .and_then(VecDeque::pop_front);
                let before = earlier.map_or(RunState::Skipped, |place| old[place].1.state);
                if before != job.state {
                    legs.push(change(self, (file, job), before, job.state));
                }
            }
            let mut removed: Vec<_> = unmatched.into_values().flatten().collect();
            removed.sort_unstable();
            legs.extend(
                removed
                    .into_iter()
                    .map(|place| change(base, old[place], old[place].1.state, RunState::Skipped)),
            );
            legs.retain(|leg| !unsound.contains(&&*leg.file_name));
            if !legs.is_empty() {
                changes.push(EventChange { event, legs });
            }
            errors.extend(new.errors);
        }
        sort_distinct(&mut errors);
        (changes, errors)
    }
}

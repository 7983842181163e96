//! The legs that a change to the workflows adds, removes and moves, for each usual event.

use std::collections::VecDeque;
use std::rc::Rc;

use fanout_syntax::distinct;
use rustc_hash::FxHashMap;

use super::grid::EventGrid;
use crate::event::UsualEvent;
use crate::folder::WorkflowFolder;
use crate::run::{ActionsJob, RunState};

#[derive(Clone, Debug)]
pub struct EventChange {
    pub event: UsualEvent,
    pub legs: Vec<LegChange>,
}

/// A leg whose state or runner differs. A leg that is not there counts as skipped.
#[derive(Clone, Debug)]
pub struct LegChange {
    pub file_name: String,
    /// As it is after the change, unless the change removes it.
    pub job: Rc<ActionsJob>,
    pub before: RunState,
    pub after: RunState,
    /// The runner that it had, if it now has another.
    pub old_runner: Option<String>,
}

impl LegChange {
    /// `+` if it is added, `-` if it is removed, and `~` if its runner or its certainty differs.
    pub fn sign(&self) -> char {
        match (self.before, self.after) {
            (RunState::Skipped, _) => '+',
            (_, RunState::Skipped) => '-',
            _ => '~',
        }
    }
}

/// A leg under one event, with the name of its file.
type Row<'a> = (&'a str, &'a Rc<ActionsJob>);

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
}

impl EventChange {
    /// Only the events whose legs differ. A leg with a new name is removed and added, since required
    /// checks go by name. A file with an error on either side is left out.
    pub fn between(
        base: (&WorkflowFolder, &EventGrid),
        head: (&WorkflowFolder, &EventGrid),
    ) -> Vec<Self> {
        let unsound: Vec<_> = base
            .0
            .unsound_files()
            .chain(head.0.unsound_files())
            .collect();
        let change = |event: UsualEvent| {
            let [old, new] = [base, head].map(|(folder, grid)| {
                let rows = grid.legs.iter().filter_map(|leg| {
                    Some((
                        &*folder.files[leg.file].file_name,
                        leg.rows[event as usize].as_ref()?,
                    ))
                });
                rows.filter(|row| !unsound.contains(&row.0))
                    .collect::<Vec<_>>()
            });
            let legs = differences(&old, &new);
            (!legs.is_empty()).then_some(Self { event, legs })
        };
        UsualEvent::ALL.into_iter().filter_map(change).collect()
    }
}

fn differences(old: &[Row], new: &[Row]) -> Vec<LegChange> {
    let by_key = old
        .iter()
        .enumerate()
        .map(|(place, (file, job))| ((*file, &job.key, &job.name), place));
    let mut unmatched: FxHashMap<_, _> = by_key.collect();
    let same: Vec<_> = new
        .iter()
        .map(|(file, job)| unmatched.remove(&(*file, &job.key, &job.name)))
        .collect();
    // A runner is often a value of the matrix, so a leg may keep only its name when it moves.
    let removed = distinct(unmatched.into_values());
    let mut by_name = FxHashMap::<_, VecDeque<usize>>::default();
    for place in removed {
        let (file, job) = old[place];
        by_name
            .entry((file, &job.id, &job.name))
            .or_default()
            .push_back(place);
    }
    let mut legs = Vec::new();
    for (&(file, job), same) in new.iter().zip(same) {
        let has_moved = |place: &usize| old[*place].1.runner() != job.runner();
        let namesake = || {
            let places = by_name.get_mut(&(file, &job.id, &job.name))?;
            places.front().filter(|place| has_moved(place))?;
            places.pop_front()
        };
        let earlier = same.or_else(namesake);
        let before = earlier.map_or(RunState::Skipped, |place| old[place].1.state);
        let old_runner = earlier.filter(has_moved).map(|place| old[place].1.runner());
        if before != job.state || old_runner.is_some() {
            legs.push(LegChange {
                file_name: file.into(),
                job: job.clone(),
                before,
                after: job.state,
                old_runner,
            });
        }
    }
    let removed = distinct(by_name.into_values().flatten());
    legs.extend(removed.into_iter().map(|place| LegChange {
        file_name: old[place].0.into(),
        job: old[place].1.clone(),
        before: old[place].1.state,
        after: RunState::Skipped,
        old_runner: None,
    }));
    legs.shrink_to_fit();
    legs
}

//! An entry that has been expanded before gives the same jobs again, so they are copied.

use std::rc::Rc;

use fanout_syntax::Span;

use super::twins::Twins;
use super::{Plan, Selection};
use crate::expand::{Budget, Combination, Entry, Expander, Loss, Occurrence};
use crate::index::{CombinationIndex, EntryIndex, OccurrenceIndex};
use crate::matrix::EXCLUDE;
use crate::workspace::Workspace;

pub(super) enum Reuse<'a> {
    /// After an edit inside one entry, the others are as they were.
    AfterEdit { earlier: &'a Plan, edited: Span },
    /// Other workflows have some of the same entries.
    Twins(&'a Twins<'a>),
}

impl Workspace {
    /// The plan of one workflow, with less work if `earlier` is its plan before the last edit.
    pub fn plan_after(self: &Rc<Self>, workflow: &str, earlier: &Plan) -> Plan {
        Plan::reusing(
            self,
            &Selection::workflow(workflow),
            &mut Budget::default(),
            Reuse::after_edit(earlier, self, workflow).as_ref(),
        )
    }
}

impl<'a> Reuse<'a> {
    fn after_edit(earlier: &'a Plan, workspace: &Workspace, workflow: &str) -> Option<Self> {
        let (file, before) = (workspace.file.as_ref()?, &earlier.workspace);
        let edited = file.edited_since(before.file.as_ref()?)?;
        let is_in_an_entry = file.matrix()?.workflows.iter().any(|workflow| {
            let entries = workflow.node.as_list().unwrap_or_default();
            &*workflow.name != EXCLUDE && entries.iter().any(|entry| entry.span == edited)
        });
        let entry_text = |workspace: &Workspace| workspace.entry.as_ref().map(Rc::as_ptr);
        let is_same_request = matches!(earlier.parts.raw.as_slice(),
            [part] if &*part.workflow.name == workflow && part.projects.is_none() && !part.exclude_gpu_jobs);
        (is_in_an_entry && is_same_request && entry_text(workspace) == entry_text(before))
            .then_some(Self::AfterEdit { earlier, edited })
    }

    /// Adds what the entry at `index` gave before, and says whether it could.
    pub(crate) fn repeat(&self, entry: &Entry, index: EntryIndex, expander: &mut Expander) -> bool {
        let Some((earlier, same)) = self.find(entry, index, expander) else {
            return false;
        };
        let same_entry = &earlier.entries[same];
        if !(same_entry.is_valid && entry.is_valid && expander.budget.spend_again(same_entry.cost))
        {
            return false;
        }
        let (out, old) = (&mut expander.out, earlier.combinations_of(same));
        let first = out.combinations.next_idx();
        let moved =
            |combination: CombinationIndex| first + (combination.index() - old.start().index());
        let earlier_place = |at: OccurrenceIndex| {
            let place = matches!(self, Self::AfterEdit { .. }).then(|| earlier.job_of(at))?;
            (earlier.order().slots[place].occurrence == at).then_some(place)
        };
        out.combinations.extend(old.clone().map(|at| Combination {
            entry: index,
            ..earlier.combinations[at].clone()
        }));
        out.occurrences
            .extend(earlier.occurrences_in(old.clone()).map(|at| Occurrence {
                combination: moved(earlier.occurrences[at].combination),
                earlier_place: earlier_place(at),
                ..earlier.occurrences[at]
            }));
        out.losses
            .extend(earlier.losses_in(old.clone()).iter().map(|loss| Loss {
                combination: moved(loss.combination),
                cause: loss.cause,
                jobs: loss.jobs.clone(),
            }));
        true
    }

    fn find(
        &self,
        entry: &Entry,
        index: EntryIndex,
        expander: &Expander,
    ) -> Option<(&'a Plan, EntryIndex)> {
        match *self {
            Self::AfterEdit { earlier, edited } => (index < earlier.entries.len()
                && entry.span() != edited)
                .then_some((earlier, index)),
            Self::Twins(twins) => twins.find(entry, expander),
        }
    }
}

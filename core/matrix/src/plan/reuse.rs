//! After an edit inside one entry, the other entries give the jobs that they gave before.

use std::rc::Rc;

use fanout_syntax::Span;

use super::{Plan, Selection};
use crate::expand::{Budget, Entry, Expander, Loss, Occurrence};
use crate::index::{CombinationIndex, EntryIndex};
use crate::matrix::EXCLUDE;
use crate::workspace::Workspace;

pub(super) struct Reuse<'a> {
    earlier: &'a Plan,
    edited: Span,
}

impl Workspace {
    /// The plan of one workflow, with less work if `earlier` is its plan before the last edit.
    pub fn plan_after(self: &Rc<Self>, workflow: &str, earlier: &Plan) -> Plan {
        Plan::reusing(
            self,
            &Selection::workflow(workflow),
            &mut Budget::default(),
            Reuse::of(earlier, self, workflow).as_ref(),
        )
    }
}

impl<'a> Reuse<'a> {
    fn of(earlier: &'a Plan, workspace: &Workspace, workflow: &str) -> Option<Self> {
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
            .then_some(Self { earlier, edited })
    }

    /// Adds what the entry at `index` gave before, and says whether it could.
    pub(crate) fn repeat(&self, entry: &Entry, index: EntryIndex, expander: &mut Expander) -> bool {
        let earlier = self.earlier;
        let Some(same) = earlier.entries.get(index) else {
            return false;
        };
        let is_unchanged = same.is_valid && entry.is_valid && entry.span() != self.edited;
        if !is_unchanged || !expander.budget.spend_again(same.cost) {
            return false;
        }
        let (out, old) = (&mut expander.out, earlier.combinations_of(index));
        let first = out.combinations.next_idx();
        let moved =
            |combination: CombinationIndex| first + (combination.index() - old.start().index());
        out.combinations
            .extend_from_slice(&earlier.combinations[old.start()..old.end()]);
        out.occurrences
            .extend(earlier.occurrences_in(old.clone()).map(|at| {
                let (occurrence, place) = (earlier.occurrences[at], earlier.job_of(at));
                Occurrence {
                    combination: moved(occurrence.combination),
                    earlier_place: (earlier.order().slots[place].occurrence == at).then_some(place),
                    ..occurrence
                }
            }));
        out.losses
            .extend(earlier.losses_in(old.clone()).iter().map(|loss| Loss {
                combination: moved(loss.combination),
                cause: loss.cause,
                jobs: loss.jobs.clone(),
            }));
        true
    }
}

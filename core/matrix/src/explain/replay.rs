use std::ops::Range;

use crate::expand::{Budget, Event, Expander, ExpansionTarget, Trace};
use crate::index::EntryIndex;
use crate::plan::Plan;

/// Expands some points of an entry's cross-product again, and listens.
pub fn replay(plan: &Plan, entry: EntryIndex, ordinals: Range<u32>) -> Vec<Event> {
    let mut budget = Budget::default();
    let mut expander = Expander::new(
        plan.matrix(),
        &plan.rules,
        ExpansionTarget::Jobs,
        &mut budget,
    );
    expander.projects = plan.part_of(entry).projects.as_deref();
    expander.trace = Trace::listening();
    for ordinal in ordinals.filter(|_| !plan.entries[entry].lacks_a_compiler()) {
        // The plan already holds any error.
        let _ = expander.expand_point(&plan.entries[entry], entry, ordinal, &mut Vec::new());
    }
    expander.trace.events()
}

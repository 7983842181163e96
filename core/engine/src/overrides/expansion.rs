//! Asks the expander what entries give, so that no rule of the format is stated a second time.

use std::rc::Rc;

use fanout_matrix::{ENTRY_ID, Input, OVERRIDE, Plan, Selection, Workspace};
use fanout_syntax::Source;

use crate::diff::JobKey;

/// Few enough entries that one text of them stays within every limit.
const ENTRIES_A_BATCH: usize = 1000;

/// The entries as the override of this workspace's matrix.
pub(super) fn expand(workspace: &Workspace, entries: &[String]) -> Plan {
    let text: String = entries.iter().map(|entry| format!("- {entry}\n")).collect();
    let entries = Input::read(Source::new(ENTRY_ID, OVERRIDE, text));
    let file = match &workspace.entry {
        Some(whole_matrix) if Rc::ptr_eq(whole_matrix, &workspace.base) => Some(whole_matrix),
        _ => workspace.file.as_ref(),
    };
    Workspace::new(file.cloned(), Some(entries)).plan(&Selection::workflow(OVERRIDE))
}

/// The jobs of each entry. One that CI would reject has none.
pub(super) fn expand_each(workspace: &Workspace, entries: &[String]) -> Vec<Vec<JobKey>> {
    let expand_batch = |entries: &[String]| {
        let plan = expand(workspace, entries);
        let mut given = vec![Vec::new(); entries.len()];
        for job in plan.jobs() {
            let key = JobKey::of(&job);
            for entry in job.entry_indices() {
                given[entry.index()].push(key);
            }
        }
        given
    };
    entries
        .chunks(ENTRIES_A_BATCH)
        .flat_map(expand_batch)
        .collect()
}

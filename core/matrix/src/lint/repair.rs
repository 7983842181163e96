//! Applies the safe fixes.

use std::rc::Rc;

use fanout_syntax::{Diagnostic, Source, SourceId, apply_fixes};

use super::Analysis;
use crate::workspace::{ENTRY_ID, Input, Workspace};

/// One fix can uncover another, and each round checks every workflow again.
const MOST_ROUNDS: usize = 32;
/// Broken YAML shows one fault a reading, so what is bounded is the bytes of all those readings.
const MOST_BYTES_READ: usize = 2_000_000_000;
/// A reading of a shorter text still counts as this many bytes, which bounds the number of readings.
const BYTES_OF_A_READING: usize = 20_000;

/// The analysis of the workspace once one of its texts is mended, and how many fixes that took.
pub fn repair(workspace: &Rc<Workspace>, id: SourceId) -> (Analysis, usize) {
    let (readable, mut total) = mend_syntax(workspace, id);
    let mut analysis = Analysis::new(&readable);
    for _ in 0..MOST_ROUNDS {
        let before = &analysis.workspace;
        // Each fix was judged alone. Together they must still leave YAML, with no new repeated key.
        let is_sound = |after: &Workspace| {
            after.errors().is_empty() && repeated_keys(after) <= repeated_keys(before)
        };
        match mended(before, id, &analysis.diagnostics) {
            Some((after, applied)) if before.errors().is_empty() && is_sound(&after) => {
                total += applied;
                analysis = Analysis::new(&after);
            }
            _ => break,
        }
    }
    (analysis, total)
}

fn mend_syntax(workspace: &Rc<Workspace>, id: SourceId) -> (Rc<Workspace>, usize) {
    let (mut workspace, mut total) = (workspace.clone(), 0);
    let cost = workspace.source(id).text.len().max(BYTES_OF_A_READING);
    for _ in 0..MOST_BYTES_READ / cost {
        let Some((after, applied)) = mended(&workspace, id, &workspace.errors()) else {
            break;
        };
        (workspace, total) = (after, total + applied);
    }
    (workspace, total)
}

/// None if no safe fix changes the text.
fn mended(
    workspace: &Workspace,
    id: SourceId,
    diagnostics: &[Diagnostic],
) -> Option<(Rc<Workspace>, usize)> {
    let fixes = diagnostics.iter().filter_map(|found| found.fix.as_ref());
    let safe = fixes.filter(|fix| fix.safe && fix.edits.iter().all(|edit| edit.span.source == id));
    let source = workspace.source(id);
    let (text, applied) = apply_fixes(&source.text, safe);
    if text == source.text {
        return None;
    }
    let input = Some(Input::read(Source::new(id, &source.name, text)));
    let workspace = match id {
        ENTRY_ID => {
            Workspace::in_checkout(workspace.file.clone(), input, workspace.checkout.clone())
        }
        _ => Workspace::in_checkout(input, workspace.entry.clone(), workspace.checkout.clone()),
    };
    Some((workspace, applied))
}

fn repeated_keys(workspace: &Workspace) -> usize {
    workspace
        .inputs()
        .map(|input| input.repeated_keys.len())
        .sum()
}

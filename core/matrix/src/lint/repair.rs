//! Applies the safe fixes.

use std::rc::Rc;

use fanout_syntax::{Source, SourceId, apply_fixes};

use super::Analysis;
use crate::workspace::{ENTRY_ID, Input, Workspace};

/// One fix can uncover another, and broken YAML shows one fault at a time.
const MOST_PASSES: usize = 32;

/// The analysis of the workspace once one of its texts is mended, and how many fixes that took.
pub fn repair(workspace: &Rc<Workspace>, id: SourceId) -> (Analysis, usize) {
    let (mut analysis, mut total) = (Analysis::new(workspace), 0);
    for _ in 0..MOST_PASSES {
        let workspace = &analysis.workspace;
        let fixes = analysis
            .diagnostics
            .iter()
            .filter_map(|diagnostic| diagnostic.fix.as_ref());
        let source = workspace.source(id);
        let (text, applied) = apply_fixes(
            &source.text,
            fixes.filter(|fix| fix.safe && fix.edits.iter().all(|edit| edit.span.source == id)),
        );
        if applied == 0 || text == source.text {
            break;
        }
        total += applied;
        let mended = Some(Input::read(Source::new(id, &source.name, text)));
        analysis = Analysis::new(&match id {
            ENTRY_ID => Workspace::new(workspace.file.clone(), mended),
            _ => Workspace::new(mended, workspace.entry.clone()),
        });
    }
    (analysis, total)
}

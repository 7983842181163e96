//! To `dorny/paths-filter`, a file matches if any pattern does, and `!docs/**` matches every other file.

use fanout_syntax::{Code, Diagnostic, excerpt};

use crate::folder::WorkflowFolder;
use crate::merge::PathList;
use crate::workflow::WorkflowFile;

pub(super) fn check(folder: &WorkflowFolder, file: &WorkflowFile) -> Vec<Diagnostic> {
    let warnings = folder.path_lists(file).filter_map(|list| {
        let PathList::Filter { filter, is_every: false } = list else {
            return None;
        };
        filter.patterns().nth(1)?;
        let item = filter.patterns().find(|glob| glob.is_negated)?;
        let message = format!(
            "{} takes nothing out of the filter {}, and adds every other file to it",
            excerpt(&item.text),
            excerpt(&filter.name)
        );
        let help = "Remove it, or set `predicate-quantifier: every`, under which a file must match all the patterns.";
        Some(Diagnostic::new(Code::BroadNegation, item.span, message, help))
    });
    warnings.collect()
}

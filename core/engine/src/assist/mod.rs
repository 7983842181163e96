//! Help for an editor: what may be typed here, and what this value means.

mod complete;
mod cursor;
mod hover;
mod sections;
mod workflow;

pub use complete::{Completion, Completions, complete, values_in_use};
pub use hover::{Hover, hover};

use fanout_matrix::{ENTRY_ID, MATRIX_ID};

use crate::repository::{Repository, TextCursor};

impl Completions {
    /// What could be typed at the cursor, in a matrix, its entries or a workflow.
    pub fn at(repository: &Repository, (source, offset): TextCursor) -> Option<Self> {
        match source {
            MATRIX_ID | ENTRY_ID => {
                let text = repository.workspace().source(source);
                complete(repository.readable_matrix(), text, offset)
            }
            _ => workflow::complete(repository, repository.path_of(source)?, offset),
        }
    }
}

impl Hover {
    /// What the word at the cursor means.
    pub fn at(repository: &Repository, (source, offset): TextCursor) -> Option<Self> {
        match source {
            MATRIX_ID | ENTRY_ID if repository.lags() => None,
            MATRIX_ID | ENTRY_ID => hover(&repository.checks().analysis, source, offset),
            _ => workflow::hover(repository, repository.path_of(source)?, offset),
        }
    }
}

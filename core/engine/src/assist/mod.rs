//! Help for an editor: what may be typed here, and what this value means.

mod complete;
mod cursor;
mod hover;
mod sections;
mod workflow;

pub use complete::{Completion, Completions, complete, values_in_use};
pub use hover::{Hover, hover};

use crate::repository::{Repository, TextCursor};

// Each format has its own function, so that an embed links only the one that it shows.
impl Completions {
    /// What could be typed at the cursor, in the matrix or its entries.
    pub fn in_matrix(repository: &Repository, (source, offset): TextCursor) -> Option<Self> {
        let text = repository.workspace().source(source);
        complete(repository.readable_matrix(), text, offset)
    }

    pub fn in_workflow(repository: &Repository, (source, offset): TextCursor) -> Option<Self> {
        workflow::complete(repository, repository.path_of(source)?, offset)
    }
}

impl Hover {
    /// What the word at the cursor means, in the matrix or its entries.
    pub fn in_matrix(repository: &Repository, (source, offset): TextCursor) -> Option<Self> {
        (!repository.lags()).then(|| hover(&repository.checks().analysis, source, offset))?
    }

    pub fn in_workflow(repository: &Repository, (source, offset): TextCursor) -> Option<Self> {
        workflow::hover(repository, repository.path_of(source)?, offset)
    }
}

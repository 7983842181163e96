//! Whatever holds the texts that spans point into.

use std::rc::Rc;

use fanout_actions::WorkflowFolder;
use fanout_matrix::Workspace;
use fanout_syntax::{Source, SourceId};

pub trait SourceLookup {
    fn source(&self, id: SourceId) -> &Source;
}

impl SourceLookup for Workspace {
    fn source(&self, id: SourceId) -> &Source {
        Self::source(self, id)
    }
}

impl SourceLookup for WorkflowFolder {
    fn source(&self, id: SourceId) -> &Source {
        Self::source(self, id)
    }
}

impl<T: SourceLookup> SourceLookup for Rc<T> {
    fn source(&self, id: SourceId) -> &Source {
        T::source(self, id)
    }
}

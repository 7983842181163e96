//! Whatever holds the texts that spans point into, and the line and column of a span.

use std::rc::Rc;

use fanout_actions::WorkflowFolder;
use fanout_matrix::Workspace;
use fanout_syntax::{Source, SourceId, Span};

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

fanout_syntax::reports! {
    /// Lines and columns count from 1, and columns count characters. The end is exclusive.
    pub struct Location {
        pub file: String,
        pub line: u32,
        pub column: u32,
        pub end_line: u32,
        pub end_column: u32,
    }
}

impl Location {
    pub(crate) fn new(sources: &dyn SourceLookup, span: Span) -> Self {
        let source = sources.source(span.source);
        let (start, end) = (source.position(span.start), source.position(span.end));
        Self {
            file: source.name.clone(),
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
        }
    }
}

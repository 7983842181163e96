//! Texts that change as someone types.
//!
//! In a large matrix a keystroke expands only the workflow on show, and of that only the entry that
//! changed. The other workflows and the checks wait until the front end calls [`Repository::settle`].

use std::rc::Rc;

use fanout_matrix::{JobIndex, Matrix};
use fanout_syntax::SourceId;

use super::revision::MatrixRevision;
use super::{Document, Repository, Text};
use crate::document_kind::KnownPath;

/// With fewer jobs than this in all workflows, everything is done on every keystroke.
const MANY_JOBS: usize = 1_000;
/// A change of more bytes than this is a paste, not typing.
const KEYSTROKE_BYTES: usize = 16;

/// A text, and a byte offset in it.
pub type TextCursor = (SourceId, usize);

impl Document {
    /// Whether it has been read as a workflow, and jobs were found.
    fn has_jobs(&self) -> bool {
        (self.workflow.get()).is_some_and(|file| file.job_keys().next().is_some())
    }
}

impl Repository {
    /// Changes the text at `path`. While that leaves the matrix or the entries unreadable, the
    /// plans are those from before, and [`Self::is_stale`] says so.
    pub fn edit(&mut self, path: &str, content: impl Into<Rc<str>>) {
        let content = content.into();
        let text = match self.text(path) {
            Some(old) if old.content == content => return,
            Some(old) => Text {
                content,
                fault: None,
                ..old.clone()
            },
            None if path == KnownPath::ENTRY => Text::entry(content),
            None => return self.set(path, Text::yours(path, content)),
        };
        if let Some(next) = self.current.edited(path, &text, self.shown()) {
            self.advance_to(next);
        }
        let last_readable = self
            .documents
            .get(path)
            .and_then(|old| match old.has_jobs() {
                true => Some(old.text.clone()),
                false => old.last_readable.clone(),
            });
        self.store(path, text, last_readable);
    }

    /// While an edit has left no job readable in the workflow at `path`: this repository with the
    /// last text that had some, whose jobs stay on show. Ask after that workflow has been read.
    pub fn with_last_readable(&self, path: &str) -> Option<Self> {
        let document = self.documents.get(path).filter(|one| !one.has_jobs())?;
        Some(self.clone().with(path, document.last_readable.clone()?))
    }

    fn advance_to(&mut self, next: MatrixRevision) {
        let checks = self.checks_if_made().cloned();
        if let Some(checks) = checks.as_ref().filter(|checks| checks.has_plans()) {
            self.last_counted = Some(checks.clone());
        }
        let is_large = (self.last_counted.iter()).any(|checks| checks.job_count() >= MANY_JOBS);
        let is_keystroke = self.current.bytes().abs_diff(next.bytes()) <= KEYSTROKE_BYTES;
        self.lagging_checks = checks.filter(|_| is_large && is_keystroke);
        self.last_readable =
            Some(self.shown().clone()).filter(|shown| !next.is_readable() && shown.is_readable());
        self.current = Rc::new(next);
    }

    /// Whether the checks are of the texts before the last few keystrokes.
    pub fn lags(&self) -> bool {
        self.lagging_checks.is_some()
    }

    /// Typing has paused, so the checks catch up.
    pub fn settle(&mut self) {
        self.lagging_checks = None;
    }

    /// Whether the plans are of earlier texts, because an edit made these unreadable.
    pub fn is_stale(&self) -> bool {
        self.last_readable.is_some()
    }

    /// The revision that plans come from.
    pub(super) fn shown(&self) -> &Rc<MatrixRevision> {
        self.last_readable.as_ref().unwrap_or(&self.current)
    }

    /// The workflow of the entry that the cursor is in, and that entry's jobs.
    pub fn under(&self, cursor: Option<TextCursor>) -> Option<(Rc<str>, Vec<JobIndex>)> {
        let (source, offset) = cursor.filter(|_| !self.is_stale())?;
        let mut workflows = self.workspace().runnable_workflows();
        let workflow = workflows.find(|workflow| workflow.node.span.touches(source, offset))?;
        let plan = self.plan(&workflow.name);
        let jobs = plan.jobs_of(plan.entry_at(source, offset)?);
        Some((workflow.name.clone(), jobs))
    }

    /// The last matrix that could be read, since half-typed text rarely can.
    pub(crate) fn readable_matrix(&self) -> &Matrix {
        &self.shown().workspace().matrix
    }
}

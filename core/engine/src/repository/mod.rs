//! A repository: its documents by path, what else is known of it, and what can be reused after an edit.

mod checkout;
mod checks;
mod editing;
mod facts;
mod findings;
mod gates;
mod merge_rules;
mod plans;
mod preview_matrix;
mod revision;
mod samples;
mod text;
mod workflows;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use fanout_actions::WorkflowFile;
use fanout_gates::{GateResult, ProjectMap};
use fanout_matrix::{ENTRY_ID, MATRIX_ID};
use fanout_syntax::SourceId;

pub use self::checks::Checks;
pub use self::editing::TextCursor;
pub use self::facts::RepositoryFacts;
pub(crate) use self::preview_matrix::PreviewMatrix;
use self::revision::MatrixRevision;
pub use self::samples::Topic;
pub use self::text::{Provenance, Text};
use self::workflows::AllWorkflows;
pub use self::workflows::CheckedWorkflows;
use crate::document_kind::KnownPath;

/// The lower numbers belong to the entry, the matrix and the built-in sample.
const FIRST_FREE_ID: u32 = 16;

/// A text, and what has been read from it. An edit makes a new document.
struct Document {
    id: SourceId,
    text: Text,
    workflow: OnceCell<Rc<WorkflowFile>>,
    project_map: OnceCell<GateResult<ProjectMap>>,
    /// The last text before this one in which a workflow's jobs could be read, unless it was loaded since.
    last_readable: Option<Text>,
}

/// Cheap to clone: a clone shares the texts and every answer that has been worked out from them.
#[derive(Clone, Default)]
pub struct Repository {
    documents: Rc<BTreeMap<Rc<str>, Rc<Document>>>,
    facts: Rc<RepositoryFacts>,
    /// How many paths have had a number. A number is never given to a second path.
    numbered: u32,
    workflows: Rc<OnceCell<AllWorkflows>>,
    /// The matrix and the entries as they are now.
    current: Rc<MatrixRevision>,
    /// The last revision that could be read, while an edit has made the current one unreadable.
    last_readable: Option<Rc<MatrixRevision>>,
    /// The checks of an earlier revision, which stand in until [`Repository::settle`].
    lagging_checks: Option<Rc<Checks>>,
    /// The last checks that had plans, which count the workflows while the text is unreadable.
    last_counted: Option<Rc<Checks>>,
}

/// Two repositories are equal when one is a clone of the other, and neither has changed since.
impl PartialEq for Repository {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.documents, &other.documents)
            && Rc::ptr_eq(&self.facts, &other.facts)
            && Rc::ptr_eq(&self.current, &other.current)
            && self.lags() == other.lags()
    }
}

impl Repository {
    /// Puts a new text at `path`. Nothing of the text that it replaces stays on show.
    pub fn set(&mut self, path: &str, text: Text) {
        self.store(path, text, None);
        self.start_afresh(path);
    }

    /// The same as [`Self::set`], for building a repository in one expression.
    pub fn with(mut self, path: &str, text: impl Into<Option<Text>>) -> Self {
        match text.into() {
            Some(text) => self.set(path, text),
            None => self.remove(path),
        }
        self
    }

    pub fn remove(&mut self, path: &str) {
        if self.documents.contains_key(path) {
            Rc::make_mut(&mut self.documents).remove(path);
            self.forget_workflows(path);
            self.start_afresh(path);
        }
    }

    pub fn facts(&self) -> &RepositoryFacts {
        &self.facts
    }

    pub fn facts_mut(&mut self) -> &mut RepositoryFacts {
        self.workflows = Rc::default();
        Rc::make_mut(&mut self.facts)
    }

    /// Whether there is a file at `path`, read or not. None when nothing says.
    pub fn has(&self, path: &str) -> Option<bool> {
        match self.documents.contains_key(path) {
            true => Some(true),
            false => self.facts.has(path),
        }
    }

    /// The text at `path`, even if it is a sample. Answers use [`Self::text_for`].
    pub fn text(&self, path: &str) -> Option<&Text> {
        self.documents.get(path).map(|document| &document.text)
    }

    /// The texts whose paths start with `prefix`, in the order of their paths.
    pub fn texts_under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a Text)> {
        let all = (self.documents.iter()).map(|(path, document)| (&**path, &document.text));
        all.filter(move |(path, _)| path.starts_with(prefix))
    }

    /// Whether the text at `path` is not the one that `other` has there.
    pub fn differs_from(&self, other: &Self, path: &str) -> bool {
        let [own, others] = [self, other].map(|side| {
            let text = side.text(path)?;
            Some((text.content.trim_start_matches('\u{feff}'), text.fault))
        });
        own != others
    }

    /// The number that spans into the text at `path` carry.
    pub fn source_id(&self, path: &str) -> Option<SourceId> {
        self.documents.get(path).map(|document| document.id)
    }

    /// The path of the text that a span points into.
    pub fn path_of(&self, source: SourceId) -> Option<&str> {
        let (path, _) = self.documents.iter().find(|(_, one)| one.id == source)?;
        Some(path)
    }

    fn store(&mut self, path: &str, text: Text, last_readable: Option<Text>) {
        let id = match path {
            KnownPath::ENTRY => ENTRY_ID,
            KnownPath::MATRIX => MATRIX_ID,
            _ => self.source_id(path).unwrap_or_else(|| {
                self.numbered += 1;
                SourceId(FIRST_FREE_ID + self.numbered)
            }),
        };
        let document = Rc::new(Document {
            id,
            text,
            workflow: OnceCell::new(),
            project_map: OnceCell::new(),
            last_readable,
        });
        Rc::make_mut(&mut self.documents).insert(path.into(), document);
        self.forget_workflows(path);
    }

    /// A workflow's checks can rest on any file but these, which change with every keystroke or question.
    fn forget_workflows(&mut self, changed: &str) {
        if ![
            KnownPath::MATRIX,
            KnownPath::ENTRY,
            KnownPath::CHANGED_PATHS,
        ]
        .contains(&changed)
        {
            self.workflows = Rc::default();
        }
    }

    fn start_afresh(&mut self, path: &str) {
        if let Some(revision) = self.current.replacing(path, self.text(path)) {
            self.start_from(revision);
        }
    }

    fn start_from(&mut self, revision: MatrixRevision) {
        self.current = Rc::new(revision);
        (self.last_readable, self.lagging_checks, self.last_counted) = (None, None, None);
    }
}

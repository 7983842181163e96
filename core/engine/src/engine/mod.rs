//! One repository's texts by path, a base to compare with, and what can be reused after an edit.

mod baseline;
mod checkout;
mod checks;
mod editing;
mod gates;
mod handover;
mod plans;
mod revision;
mod samples;
mod text;

use std::collections::BTreeMap;
use std::rc::Rc;

use fanout_matrix::{ENTRY_ID, MATRIX_ID};
use fanout_syntax::SourceId;

pub use self::checks::{Checks, WorkflowTally};
pub use self::editing::TextCursor;
pub use self::handover::Handover;
use self::revision::MatrixRevision;
pub use self::samples::Topic;
pub use self::text::{KnownPath, Provenance, Text};

/// The lower numbers belong to the entry, the matrix and the built-in sample.
const FIRST_FREE_ID: u32 = 16;

/// Cheap to clone: a clone shares the texts and every answer that has been worked out from them.
#[derive(Clone, Default)]
pub struct Engine {
    texts: Rc<BTreeMap<Rc<str>, (SourceId, Text)>>,
    /// How many paths have had a number. A number is never given to a second path.
    numbered: u32,
    base: Option<Rc<Engine>>,
    /// The matrix and the entries as they are now.
    current: Rc<MatrixRevision>,
    /// The last revision that could be read, while an edit has made the current one unreadable.
    last_readable: Option<Rc<MatrixRevision>>,
    /// The checks of an earlier revision, which stand in until [`Engine::settle`].
    lagging_checks: Option<Rc<Checks>>,
    /// The last checks that had plans, which count the workflows while the text is unreadable.
    last_counted: Option<Rc<Checks>>,
}

/// Two engines are equal when one is a clone of the other, and neither has changed since.
impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.texts, &other.texts)
            && self.base.as_ref().map(Rc::as_ptr) == other.base.as_ref().map(Rc::as_ptr)
            && self.lags() == other.lags()
    }
}

impl Engine {
    /// Puts a new text at `path`. Nothing of the text that it replaces stays on show.
    pub fn set(&mut self, path: &str, text: Text) {
        self.store(path, text);
        self.start_afresh(path);
    }

    /// The same as [`Self::set`], for building an engine in one expression.
    pub fn with(mut self, path: &str, text: impl Into<Option<Text>>) -> Self {
        match text.into() {
            Some(text) => self.set(path, text),
            None => self.remove(path),
        }
        self
    }

    pub fn remove(&mut self, path: &str) {
        if self.texts.contains_key(path) {
            Rc::make_mut(&mut self.texts).remove(path);
            self.start_afresh(path);
        }
    }

    /// The text at `path`, even if it is a sample. Answers use [`Self::text_for`].
    pub fn text(&self, path: &str) -> Option<&Text> {
        self.texts.get(path).map(|(_, text)| text)
    }

    /// The texts whose paths start with `prefix`, in the order of their paths.
    pub fn texts_under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a Text)> {
        let all = self.texts.iter().map(|(path, (_, text))| (&**path, text));
        all.filter(move |(path, _)| path.starts_with(prefix))
    }

    /// The number that spans into the text at `path` carry.
    pub fn source_id(&self, path: &str) -> Option<SourceId> {
        self.texts.get(path).map(|(id, _)| *id)
    }

    /// The path of the text that a span points into.
    pub fn path_of(&self, source: SourceId) -> Option<&str> {
        let (path, _) = self.texts.iter().find(|(_, (id, _))| *id == source)?;
        Some(path)
    }

    fn store(&mut self, path: &str, text: Text) {
        let id = match path {
            KnownPath::ENTRY => ENTRY_ID,
            KnownPath::MATRIX => MATRIX_ID,
            _ => self.source_id(path).unwrap_or_else(|| {
                self.numbered += 1;
                SourceId(FIRST_FREE_ID + self.numbered)
            }),
        };
        Rc::make_mut(&mut self.texts).insert(path.into(), (id, text));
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

//! Named definitions in file order, and the small indices that jobs hold.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Deref, Index};
use std::rc::Rc;

use fanout_syntax::{Checked, Diagnostic, Node, Pair, Span};
use rustc_hash::FxHashMap;

pub struct Id<T>(u32, PhantomData<T>);

impl<T> Id<T> {
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32, PhantomData)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One definition. CI validates it only when an entry uses it, so a fault waits here until then.
pub struct Def<T> {
    pub key: Rc<str>,
    pub pair: Pair,
    pub(super) fault: Option<Box<Diagnostic>>,
    /// One that CI meets only when it describes a job, and so not when it lists devcontainers.
    pub(super) naming_fault: Option<Box<Diagnostic>>,
    pub(super) body: T,
}

impl<T> Def<T> {
    pub fn span(&self) -> Span {
        self.pair.key.span
    }

    /// Where a field is written, or else the definition's key.
    pub fn field_span(&self, field: &str) -> Span {
        self.pair
            .value
            .get(field)
            .map_or(self.span(), |node| node.span)
    }

    pub fn validated(&self) -> Checked<&Self> {
        self.fault
            .as_ref()
            .map_or(Ok(self), |fault| Err(fault.clone()))
    }

    pub fn validated_for_naming(&self) -> Checked<&Self> {
        let fault = self.validated()?.naming_fault.as_ref();
        fault.map_or(Ok(self), |fault| Err(fault.clone()))
    }
}

impl<T> Deref for Def<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.body
    }
}

pub struct DefinitionTable<T> {
    defs: Vec<Def<T>>,
    by_key: FxHashMap<Rc<str>, Id<T>>,
}

impl<T> Default for DefinitionTable<T> {
    fn default() -> Self {
        Self {
            defs: Vec::new(),
            by_key: FxHashMap::default(),
        }
    }
}

impl<T> DefinitionTable<T> {
    /// A key that is already there keeps its place and takes the new definition.
    pub(super) fn insert(&mut self, def: Def<T>) -> Id<T> {
        let id = *self
            .by_key
            .entry(def.key.clone())
            .or_insert(Id::new(self.defs.len()));
        match self.defs.get_mut(id.index()) {
            Some(earlier) => *earlier = def,
            None => self.defs.push(def),
        }
        id
    }

    pub(super) fn get_mut(&mut self, id: Id<T>) -> &mut Def<T> {
        &mut self.defs[id.index()]
    }

    pub fn by_key(&self, key: &str) -> Option<Id<T>> {
        self.by_key.get(key).copied()
    }

    /// The definition whose key equals the value, type included: `4090` is not `'4090'`.
    pub fn find(&self, name: &Node) -> Option<Id<T>> {
        if let Some(text) = name.as_text() {
            let is_text = |id: &Id<T>| self[*id].pair.key.as_text().is_some();
            return self.by_key(text).filter(is_text);
        }
        let id = self.by_key(&name.value.to_text())?;
        self[id].pair.key.value.equals(&name.value).then_some(id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Def<T>> + Clone {
        self.defs.iter()
    }

    pub fn ids(&self) -> impl Iterator<Item = Id<T>> + use<T> {
        (0..self.defs.len()).map(Id::new)
    }
}

impl<T> Index<Id<T>> for DefinitionTable<T> {
    type Output = Def<T>;

    fn index(&self, id: Id<T>) -> &Def<T> {
        &self.defs[id.index()]
    }
}

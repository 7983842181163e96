//! Places in a plan's lists. Each list has a type of its own, so that none is read with another's index.

use std::marker::PhantomData;
use std::ops::Range;

use index_vec::{Idx, define_index_type};

define_index_type! {
    /// A job's place in CI's order.
    pub struct JobIndex = u32;
}

define_index_type! {
    /// An entry's place among those of all the workflows of a plan.
    pub struct EntryIndex = u32;
}

define_index_type! {
    /// A combination's place in a plan, where dropped ones count too.
    pub struct CombinationIndex = u32;
}

define_index_type! {
    /// A job's place in a plan before equal jobs merge.
    pub struct OccurrenceIndex = u32;
}

define_index_type! {
    /// A group's place in CI's order.
    pub struct GroupIndex = u32;
}

define_index_type! {
    /// The place of one workflow's share of a plan.
    pub struct PartIndex = u32;
}

/// Consecutive indices. A `Range` of a newtype cannot be iterated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Indices<I>(Range<usize>, PhantomData<I>);

impl<I: Idx> Indices<I> {
    /// From `start` up to, and without, `end`.
    pub fn new(start: I, end: I) -> Self {
        Self(start.index()..end.index(), PhantomData)
    }

    pub fn first(count: usize) -> Self {
        Self(0..count, PhantomData)
    }

    pub fn only(index: I) -> Self {
        Self(index.index()..index.index() + 1, PhantomData)
    }

    pub fn start(&self) -> I {
        I::from_usize(self.0.start)
    }

    pub fn end(&self) -> I {
        I::from_usize(self.0.end)
    }

    pub fn contains(&self, index: I) -> bool {
        self.0.contains(&index.index())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<I: Idx> Iterator for Indices<I> {
    type Item = I;

    fn next(&mut self) -> Option<I> {
        self.0.next().map(I::from_usize)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<I: Idx> ExactSizeIterator for Indices<I> {}

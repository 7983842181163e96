//! Many short lists in one allocation.

use std::marker::PhantomData;

use index_vec::Idx;

/// Values sorted into buckets by a key, each bucket in the order given.
pub(super) struct Buckets<K, V> {
    starts: Vec<u32>,
    values: Vec<V>,
    key: PhantomData<K>,
}

impl<K: Idx, V: Idx> Buckets<K, V> {
    /// Every key must be below `count`.
    pub(super) fn new(count: usize, pairs: impl Iterator<Item = (K, V)> + Clone) -> Self {
        let mut starts = vec![0; count + 2];
        pairs
            .clone()
            .for_each(|(key, _)| starts[key.index() + 2] += 1);
        (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut values = vec![V::from_usize(0); starts[count + 1] as usize];
        for (key, value) in pairs {
            values[starts[key.index() + 1] as usize] = value;
            starts[key.index() + 1] += 1;
        }
        Self {
            starts,
            values,
            key: PhantomData,
        }
    }

    pub(super) fn get(&self, key: K) -> &[V] {
        &self.values[self.starts[key.index()] as usize..self.starts[key.index() + 1] as usize]
    }
}

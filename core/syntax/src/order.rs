//! Stable sorting through one copy of the standard library's sort.
//!
//! `sort_by` and `sort_by_key` are compiled anew for each closure, at 4 KB a time, and the page
//! has dozens. These sort the items' places instead, and then move the items.

use std::cmp::Ordering;
use std::collections::BTreeMap;

pub trait Order<T> {
    /// Does what `sort_by` does.
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);
    /// Does what `sort_by_cached_key` does.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let places = sorted_places(self.len(), &|a, b| compare(&self[a], &self[b]));
        rearrange(places, &mut |a, b| self.swap(a, b));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let places = sorted_places(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
        rearrange(places, &mut |a, b| self.swap(a, b));
    }
}

/// Each item once, in order.
pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.order_by(T::cmp);
    items.dedup();
    items
}

/// Each key once, in order, with its values as they came.
pub fn grouped<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let (mut pairs, mut groups) = (Vec::from_iter(pairs), Vec::<(K, Vec<V>)>::new());
    pairs.order_by(|one, other| one.0.cmp(&other.0));
    for (key, value) in pairs {
        match groups.last_mut() {
            Some((last, values)) if *last == key => values.push(value),
            _ => groups.push((key, vec![value])),
        }
    }
    groups
}

/// Does what `collect` does, which brings a copy of the sort for each iterator.
pub fn keyed<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, V> {
    let mut map = BTreeMap::new();
    map.extend(pairs);
    map
}

fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<_> = (0..count).collect();
    places.sort_by(|&a, &b| compare(a, b));
    places
}

/// Brings the item at `sources[place]` to each place, one cycle of the permutation at a time.
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Order, distinct, grouped};

    #[test]
    fn equal_items_and_keys_come_together_in_order() {
        assert_eq!(distinct([3, 1, 3, 2, 1]), [1, 2, 3]);
        let groups = grouped([('b', 3), ('a', 2), ('b', 1)]);
        assert_eq!(groups, [('a', vec![2]), ('b', vec![3, 1])]);
    }

    #[test]
    fn every_short_list_is_ordered_as_by_the_standard_stable_sort() {
        for length in 0..=6 {
            for number in 0..4_u32.pow(length) {
                let digits = (0..length).map(|place| (number / 4_u32.pow(place) % 4, place));
                let list: Vec<_> = digits.collect();
                let (mut expected, mut by_key, mut by) = (list.clone(), list.clone(), list);
                expected.sort_by_key(|item| item.0);
                by_key.order_by_key(|item| item.0);
                by.order_by(|a, b| a.0.cmp(&b.0));
                assert_eq!((&by_key, &by), (&expected, &expected));
            }
        }
    }
}

//! Covers the wanted jobs with cross-products, greedily: each grows from a point for as long as it
//! gains a wanted job and no other.

use std::cmp::Reverse;

use fanout_matrix::{Job, Tag};
use rustc_hash::{FxHashMap, FxHashSet};

use super::points::{ABSENT, Point, Space};
use crate::diff::JobKey;

/// How many of a job's points are grown, to keep the best.
const SEEDS: usize = 12;

/// One entry.
pub(super) struct CrossProduct {
    /// For each dimension, the places of its values.
    pub(super) values: Vec<Vec<u32>>,
    /// The places of the points that it is made of.
    pub(super) points: Vec<usize>,
}

/// `yields` has the jobs of each point.
pub(super) fn cover(space: &Space, yields: &[Vec<JobKey>], jobs: &[Job]) -> Vec<CrossProduct> {
    let mut giving = FxHashMap::<JobKey, Vec<usize>>::default();
    for (point, keys) in yields.iter().enumerate() {
        keys.iter()
            .for_each(|&key| giving.entry(key).or_default().push(point));
    }
    let giving = |key: &JobKey| giving.get(key).into_iter().flatten().copied();
    let wanted: Vec<_> = jobs.iter().map(JobKey::of).collect();
    let mut allowed = super::allowed(jobs);
    // Where every point of a job brings others along, the fewest of them are let in.
    for key in &wanted {
        let unasked = |&point: &usize| {
            yields[point]
                .iter()
                .filter(|key| !allowed.contains(key))
                .count()
        };
        if let Some(least) = giving(key).min_by_key(unasked) {
            allowed.extend(&yields[least]);
        }
    }
    let is_usable = |&point: &usize| {
        !yields[point].is_empty() && yields[point].iter().all(|key| allowed.contains(key))
    };
    let mut grower = Grower::new(space, yields, (0..yields.len()).filter(is_usable));
    grower.uncovered.extend(&wanted);
    let mut products = Vec::new();
    for key in &wanted {
        if grower.uncovered.contains(key) {
            products.extend(grower.take_best(giving(key).filter(is_usable).take(SEEDS)));
        }
    }
    products
}

struct Grower<'a> {
    space: &'a Space,
    yields: &'a [Vec<JobKey>],
    allowed_points: FxHashMap<&'a Point, usize>,
    /// The values that allowed points have in one dimension, by their values before and after it.
    lines: FxHashMap<(&'a [u32], &'a [u32]), Vec<u32>>,
    uncovered: FxHashSet<JobKey>,
}

impl<'a> Grower<'a> {
    fn new(
        space: &'a Space,
        yields: &'a [Vec<JobKey>],
        allowed_places: impl Iterator<Item = usize>,
    ) -> Self {
        let mut grower = Self {
            space,
            yields,
            allowed_points: FxHashMap::default(),
            lines: FxHashMap::default(),
            uncovered: FxHashSet::default(),
        };
        for place in allowed_places {
            let point = &space.points[place];
            grower.allowed_points.insert(point, place);
            for (at, &value) in point
                .iter()
                .enumerate()
                .filter(|(_, value)| **value != ABSENT)
            {
                let line = grower.lines.entry((&point[..at], &point[at + 1..]));
                line.or_default().push(value);
            }
        }
        grower
    }

    /// The product that covers the most, and of those the shortest to write.
    fn take_best(&mut self, seeds: impl Iterator<Item = usize>) -> Option<CrossProduct> {
        let dimensions = || 0..self.space.dimensions.len();
        let grown = seeds.flat_map(|seed| {
            [
                self.grow(seed, dimensions()),
                self.grow(seed, dimensions().rev()),
            ]
        });
        let grown: Vec<_> = grown.collect();
        let most = grown.iter().map(|(_, gained)| gained.len()).max()?;
        let (best, gained) = (grown.into_iter().filter(|(_, gained)| gained.len() == most))
            .max_by_key(|(product, _)| Reverse(self.space.write(&product.values).len()))?;
        for key in &gained {
            self.uncovered.remove(key);
        }
        Some(best)
    }

    fn grow(
        &self,
        seed: usize,
        order: impl Iterator<Item = usize>,
    ) -> (CrossProduct, FxHashSet<JobKey>) {
        let origin = &self.space.points[seed];
        let mut product = CrossProduct {
            values: origin.iter().map(|&value| vec![value]).collect(),
            points: vec![seed],
        };
        let mut gained: FxHashSet<_> = self.uncovered_in(&[seed]).collect();
        for at in order.filter(|&at| self.takes_a_list(origin, at)) {
            let face = product.points.clone();
            for &value in &self.lines[&(&origin[..at], &origin[at + 1..])] {
                let Some(layer) = self.moved(&face, at, value) else {
                    continue;
                };
                let before = gained.len();
                gained.extend(self.uncovered_in(&layer));
                if gained.len() > before {
                    product.values[at].push(value);
                    product.points.extend(layer);
                }
            }
        }
        (product, gained)
    }

    fn takes_a_list(&self, point: &Point, at: usize) -> bool {
        point[at] != ABSENT && self.space.dimensions[at].meaning != Some(Tag::Environment)
    }

    /// The same points with another value in one dimension, if all of those are allowed.
    fn moved(&self, points: &[usize], at: usize, value: u32) -> Option<Vec<usize>> {
        let mut moved = Point::new();
        let find = |&point: &usize| {
            moved.clone_from(&self.space.points[point]);
            moved[at] = value;
            self.allowed_points.get(&moved).copied()
        };
        points.iter().map(find).collect()
    }

    fn uncovered_in(&self, points: &[usize]) -> impl Iterator<Item = JobKey> {
        let keys = points.iter().flat_map(|&point| &self.yields[point]);
        keys.filter(|key| self.uncovered.contains(key)).copied()
    }
}

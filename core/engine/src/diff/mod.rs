//! Jobs added and removed between two plans. Counts alone hide a swap of one compiler for another.

mod comparison;
mod job_key;
mod like_changes;
mod likeness;
mod markdown;
mod workflows;

pub use comparison::PlanComparison;
pub(crate) use job_key::JobKey;
pub(crate) use like_changes::DiffGroup;
pub(crate) use workflows::{MatrixDiff, MatrixWorkflowDiff};

use fanout_matrix::{Job, JobIndex, Plan, Tally, runner_pools};
use fanout_syntax::{Order, Verdict, counted, listed, natural_key, thousands};
use rustc_hash::FxHashSet;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PoolChange {
    pub runner: String,
    pub before: usize,
    pub after: usize,
}

impl PoolChange {
    /// `+3` or `−3`.
    pub fn delta(&self) -> String {
        format!(
            "{}{}",
            if self.after < self.before { '−' } else { '+' },
            thousands(self.after.abs_diff(self.before))
        )
    }
}

/// Unless CI accepts both sides, every list is empty: its jobs are unknown, not removed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diff {
    /// The number of jobs, if CI accepts that side.
    pub before: Option<usize>,
    pub after: Option<usize>,
    /// Why a side has no count, in a phrase. It is empty when both have one.
    obstacle: String,
    /// Places in the new plan.
    pub added: Vec<JobIndex>,
    /// Places in the old plan.
    pub removed: Vec<JobIndex>,
    /// The same jobs again, summed up, the largest change first.
    pub changes: Vec<DiffGroup>,
    /// Only the pools whose count differs.
    pub pools: Vec<PoolChange>,
}

impl Diff {
    pub fn new(old: &Plan, new: &Plan) -> Self {
        let count = |plan: &Plan| plan.is_accepted().then(|| plan.job_count());
        let counts = Self {
            before: count(old),
            after: count(new),
            obstacle: obstacle(old.verdict(), new.verdict()),
            ..Self::default()
        };
        if !counts.is_known() {
            return counts;
        }
        let (added, removed) = (only_in(new, old), only_in(old, new));
        Self {
            changes: like_changes::sum_up(old, &removed, new, &added),
            pools: match added.is_empty() && removed.is_empty() {
                true => Vec::new(),
                false => pool_changes(old, new),
            },
            added,
            removed,
            ..counts
        }
    }

    pub fn is_known(&self) -> bool {
        self.before.is_some() && self.after.is_some()
    }

    /// Whether both sides are known to have the same jobs.
    pub fn is_empty(&self) -> bool {
        self.is_known()
            && self.before == self.after
            && self.added.is_empty()
            && self.removed.is_empty()
    }

    /// How many jobs differ only in their image or their runner. `added` and `removed` both hold them.
    pub fn changed(&self) -> usize {
        let same = self.changes.iter().filter(|group| group.is_same_job);
        same.map(DiffGroup::size).sum()
    }

    /// The like changes, with a single line for what is merely added, and one for what is merely removed.
    pub fn brief_changes(&self) -> Vec<String> {
        let unpaired = |verb: &str, is_such: fn(&&DiffGroup) -> bool| {
            let groups = self.changes.iter().filter(is_such);
            let size: usize = groups.clone().map(DiffGroup::size).sum();
            let shares = groups.map(|group| match group.size() {
                all if all == size => group.subject.clone(),
                some => format!("{} {}", group.subject, thousands(some)),
            });
            (
                size,
                format!("{} {verb}: {}", counted(size, "job"), listed(shares, "and")),
            )
        };
        let pairs = self
            .changes
            .iter()
            .filter(|group| group.added.len() == group.removed.len());
        let mut lines: Vec<_> = pairs
            .map(|group| (group.size(), group.sentence.clone()))
            .collect();
        lines.push(unpaired("added", |group| group.removed.is_empty()));
        lines.push(unpaired("removed", |group| group.added.is_empty()));
        lines.retain(|(size, _)| *size > 0);
        lines.order_by_key(|(size, _)| std::cmp::Reverse(*size));
        lines.into_iter().map(|(_, line)| line).collect()
    }

    pub fn headline(&self) -> String {
        let totals = |before, after| match before == after {
            true => format!("still {} in all", counted(after, "job")),
            false => format!(
                "{} in all, from {}",
                counted(after, "job"),
                thousands(before)
            ),
        };
        match (self.before, self.after) {
            (Some(before), Some(after)) if self.is_empty() => {
                format!("No job changes: {}.", totals(before, after))
            }
            (Some(before), Some(after)) => {
                format!(
                    "{} added and {} removed: {}.",
                    counted(self.added.len(), "job"),
                    thousands(self.removed.len()),
                    totals(before, after)
                )
            }
            _ => format!("Unknown: {}.", self.obstacle),
        }
    }
}

fn obstacle(old: Verdict, new: Verdict) -> String {
    match (old, new) {
        (Verdict::Accepted, Verdict::Accepted) => String::new(),
        (Verdict::Accepted, _) => new.on("the new matrix"),
        (_, Verdict::Accepted) => old.on("the old matrix"),
        _ if old == new => old.on("both matrices"),
        _ => format!(
            "{}, and {}",
            old.on("the old matrix"),
            new.on("the new one")
        ),
    }
}

/// Each job once, even if it runs twice.
fn only_in<'a>(plan: &'a Plan, other: &'a Plan) -> Vec<JobIndex> {
    let key = |job: &Job<'a>| (job.group().name.as_str(), job.identity());
    let mut seen: FxHashSet<_> = other.jobs().map(|job| key(&job)).collect();
    plan.jobs()
        .filter(|job| seen.insert(key(job)))
        .map(|job| job.index)
        .collect()
}

fn pool_changes(old: &Plan, new: &Plan) -> Vec<PoolChange> {
    let (mut runners, mut pools) = (Tally::default(), Vec::new());
    for (plan, is_new) in [(old, false), (new, true)] {
        for pool in runner_pools(plan) {
            let place = runners.place(|out| out.push_str(&pool.runner));
            if place == pools.len() {
                pools.push(PoolChange {
                    runner: pool.runner,
                    before: 0,
                    after: 0,
                });
            }
            *(if is_new {
                &mut pools[place].after
            } else {
                &mut pools[place].before
            }) = pool.jobs;
        }
    }
    pools.retain(|pool| pool.before != pool.after);
    pools.order_by_key(|pool| natural_key(&pool.runner));
    pools
}

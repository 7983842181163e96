//! What a change to the matrix does to a plan's time, in all and by entry, project and runner pool.

use std::cmp::Reverse;
use std::rc::Rc;

use fanout_matrix::{EntryIndex, JobIndex, Plan};
use fanout_syntax::{Order, grouped};
use rustc_hash::FxHashMap;

use super::hours::{NamedTotal, TimeChange, TimeTotal};
use super::plan_times::{LongestChain, PlanTimes};
use super::timings::Timings;
use crate::diff::{Diff, PlanComparison};

fanout_syntax::reports! {
    pub struct TimesDiff {
        /// The workflows of the new side.
        pub workflows: Vec<String>,
        pub total: TimeChange,
        /// The entries that add or remove jobs, each named by `FILE:LINE:COLUMN`.
        pub entries: Vec<NamedChange>,
        pub projects: Vec<NamedChange>,
        pub pools: Vec<NamedChange>,
        pub longest_chain_before: Option<LongestChain>,
        pub longest_chain_after: Option<LongestChain>,
        /// Says what the times come from.
        pub source: String,
        /// Where the evidence is partial or disagrees with itself.
        pub warnings: Vec<String>,
    }

    /// In a list of these, the largest change comes first, and what did not change is left out.
    pub struct NamedChange {
        pub name: String,
        pub change: TimeChange,
    }
}

impl TimesDiff {
    /// None if CI would not accept a side, whose jobs are then unknown.
    pub fn new(before: &PlanTimes, after: &PlanTimes) -> Option<Self> {
        let diff = Diff::new(&before.plan, &after.plan);
        diff.is_known().then(|| Self {
            workflows: after
                .plan
                .workflows
                .iter()
                .map(|name| name.to_string())
                .collect(),
            total: TimeChange::between(before.total(), after.total()),
            entries: changes(
                by_own_entry(before, &diff.removed),
                by_own_entry(after, &diff.added),
            ),
            projects: changes(before.by_project(), after.by_project()),
            pools: changes(before.by_pool(), after.by_pool()),
            longest_chain_before: before.longest_chain(),
            longest_chain_after: after.longest_chain(),
            source: after.timings.source.clone(),
            warnings: after.timings.warnings.clone(),
        })
    }

    /// One for the compared plans, and one for each other workflow that changed. The first is left
    /// out when only the others changed.
    pub fn of_comparison(comparison: &PlanComparison, timings: &Rc<Timings>) -> Vec<Self> {
        let timed = |plan: &Rc<Plan>| PlanTimes::new(plan.clone(), timings.clone());
        let is_worth_showing = !comparison.diff.is_empty() || comparison.others.is_empty();
        let own = is_worth_showing.then_some((&comparison.old, &comparison.new));
        let others = comparison
            .others
            .iter()
            .map(|workflow| (&workflow.old, &workflow.new));
        own.into_iter()
            .chain(others)
            .filter_map(|(old, new)| Self::new(&timed(old), &timed(new)))
            .collect()
    }

    /// None while the longest chain takes as long as it did.
    pub fn chain_change(&self) -> Option<String> {
        let (before, after) = (
            self.longest_chain_before.as_ref(),
            self.longest_chain_after.as_ref()?,
        );
        match before {
            Some(before) if before.time == after.time => None,
            Some(before) => Some(format!(
                "Longest chain, from {} to {}",
                before.time.label(),
                after.summary
            )),
            None => Some(format!("Longest chain, {}", after.summary)),
        }
    }
}

/// Counts each job once, under the entry whose origin CI keeps.
fn by_own_entry(times: &PlanTimes, jobs: &[JobIndex]) -> Vec<NamedTotal> {
    let entries = grouped((jobs.iter()).map(|&job| (times.plan.job(job).combination.entry, job)));
    let named = |(entry, jobs): (EntryIndex, Vec<JobIndex>)| NamedTotal {
        name: times.place_of(entry),
        total: times.total_of(jobs),
    };
    entries.into_iter().map(named).collect()
}

fn changes(before: Vec<NamedTotal>, after: Vec<NamedTotal>) -> Vec<NamedChange> {
    let mut sides = FxHashMap::<String, [TimeTotal; 2]>::default();
    for (side, totals) in [before, after].into_iter().enumerate() {
        for NamedTotal { name, total } in totals {
            sides.entry(name).or_default()[side] = total;
        }
    }
    let mut sides: Vec<_> = sides
        .into_iter()
        .filter(|(_, [before, after])| before != after)
        .collect();
    sides.order_by_key(|(name, [before, after])| {
        (
            Reverse(before.all_seconds().abs_diff(after.all_seconds())),
            name.clone(),
        )
    });
    let named = |(name, [before, after]): (String, [TimeTotal; 2])| NamedChange {
        name,
        change: TimeChange::between(before, after),
    };
    sides.into_iter().map(named).collect()
}

//! Whether every page of each listing has come. All pages of a listing repeat its `total_count`.

use std::collections::BTreeMap;

use fanout_syntax::thousands;
use rustc_hash::FxHashSet;

/// How many unfinished listings a page is tried against. It bounds the time, and can only refuse.
const LISTINGS_TRIED: usize = 16;

/// What a listing lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Listed {
    Runs,
    /// The run is unknown for an empty page.
    JobsOf(Option<u64>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Listings {
    by_total: BTreeMap<(Listed, u64), SameTotal>,
}

/// The listings of one thing that have one `total_count`, which only their items tell apart.
#[derive(Clone, Debug, Default)]
struct SameTotal {
    /// The items of the listings that are whole.
    finished: FxHashSet<u64>,
    unfinished: Vec<Listing>,
}

#[derive(Clone, Debug)]
struct Listing {
    file: String,
    items: FxHashSet<u64>,
}

impl Listings {
    /// `items` has a number for each item of the page, which is the same wherever the item appears.
    pub(super) fn add(&mut self, file: &str, listed: Listed, total: u64, items: FxHashSet<u64>) {
        let same = self.by_total.entry((listed, total)).or_default();
        let continues = |open: &Listing| {
            (open.items.len() + items.len()) as u64 <= total && open.items.is_disjoint(&items)
        };
        let first = same.unfinished.len().saturating_sub(LISTINGS_TRIED);
        let found = same.unfinished[first..].iter().position(continues);
        let mut listing = match found {
            Some(at) => same.unfinished.remove(first + at),
            None => Listing {
                file: file.to_owned(),
                items: FxHashSet::default(),
            },
        };
        listing.items.extend(items);
        if (listing.items.len() as u64) < total {
            same.unfinished.push(listing);
        } else {
            same.finished.extend(listing.items);
        }
    }

    /// Each listing that lacks items. A page that was given twice is no listing of its own.
    fn unfinished(&self) -> impl Iterator<Item = (Listed, u64, &Listing)> {
        let finished = self
            .by_total
            .iter()
            .filter(|(_, same)| !same.finished.is_empty());
        let totals: FxHashSet<(bool, u64)> = finished
            .map(|(&(listed, total), _)| (listed == Listed::Runs, total))
            .collect();
        self.by_total
            .iter()
            .filter_map(move |(&(listed, total), same)| {
                let is_known = totals.contains(&(listed == Listed::Runs, total));
                let mut open = same.unfinished.iter();
                let lacking =
                    open.find(|open| !(is_known && open.items.is_subset(&same.finished)))?;
                Some((listed, total, lacking))
            })
    }

    /// How many jobs the unfinished listings still lack.
    pub(super) fn missing_jobs(&self) -> u64 {
        let of_jobs = self
            .unfinished()
            .filter(|listing| listing.0 != Listed::Runs);
        let missing = of_jobs.map(|(_, total, listing)| total - listing.items.len() as u64);
        missing.fold(0, u64::saturating_add)
    }

    pub(super) fn faults(&self) -> impl Iterator<Item = String> {
        self.unfinished().map(|(listed, total, listing)| {
            format!(
                "The evidence is partial: {} has only {} of the {} {} that its `total_count` promises. \
                 Collect every page with `gh api --paginate`.",
                listing.file,
                thousands(listing.items.len()),
                thousands(usize::try_from(total).unwrap_or(usize::MAX)),
                if listed == Listed::Runs { "runs" } else { "jobs" },
            )
        })
    }
}

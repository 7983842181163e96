//! Pairs removed jobs with the added ones that replace them: "47 jobs: GCC15 to GCC16".

use std::collections::VecDeque;

use fanout_matrix::Column::*;
use fanout_matrix::{Column, Job, JobIndex, Plan, Tally};
use fanout_syntax::counted;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh64::xxh64;

const FACETS: [Column; 10] = [
    Project, Job, Toolkit, Host, Device, Std, Sm, Gpu, Cpu, Options,
];

/// What may differ between a job and its replacement, the closest likeness first.
const PASSES: [&[Column]; 13] = [
    &[],
    &[Host],
    &[Toolkit],
    &[Std],
    &[Gpu],
    &[Sm],
    &[Options],
    &[Cpu],
    &[Device],
    &[Project],
    &[Gpu, Sm],
    &[Toolkit, Host],
    &[Host, Std],
];

/// Jobs that changed in the same way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DiffGroup {
    /// Such as "47 jobs: GCC15 to GCC16" or "3 jobs added: CUB".
    pub sentence: String,
    /// Places in the old plan. When both lists have jobs, they pair off in order.
    pub removed: Vec<JobIndex>,
    /// Places in the new plan.
    pub added: Vec<JobIndex>,
}

struct Unpaired<'a> {
    job: Job<'a>,
    facets: [u64; FACETS.len()],
}

impl<'a> Unpaired<'a> {
    fn all(plan: &'a Plan, jobs: &[JobIndex]) -> Vec<Option<Self>> {
        let facets = |job: &Job| FACETS.map(|column| xxh64(column.text(job).as_bytes(), 0));
        jobs.iter()
            .map(|&index| plan.job(index))
            .map(|job| {
                Some(Self {
                    facets: facets(&job),
                    job,
                })
            })
            .collect()
    }

    fn key(&self, ignored: &[Column]) -> u64 {
        let kept = FACETS
            .iter()
            .zip(self.facets)
            .filter(|(column, _)| !ignored.contains(column));
        // Two projects with one key are the same project under a new name; other pairs are no likeness.
        let start = xxh64(self.job.project().key.as_bytes(), 0);
        kept.fold(start, |key, (_, facet)| xxh64(&facet.to_le_bytes(), key))
    }
}

#[derive(Default)]
struct DiffGroups {
    labels: Tally,
    all: Vec<DiffGroup>,
}

impl DiffGroups {
    fn add(&mut self, label: &str, removed: Option<JobIndex>, added: Option<JobIndex>) {
        let place = self.labels.place(|out| out.push_str(label));
        self.all
            .resize_with(self.labels.texts.len(), DiffGroup::default);
        self.all[place].removed.extend(removed);
        self.all[place].added.extend(added);
    }
}

pub(super) fn sum_up(
    old: &Plan,
    removed: &[JobIndex],
    new: &Plan,
    added: &[JobIndex],
) -> Vec<DiffGroup> {
    let (mut removed, mut added) = (Unpaired::all(old, removed), Unpaired::all(new, added));
    let mut changes = DiffGroups::default();
    for differing in PASSES {
        let mut waiting = FxHashMap::<u64, VecDeque<usize>>::default();
        for (at, job) in removed
            .iter()
            .enumerate()
            .filter_map(|(at, job)| Some((at, job.as_ref()?)))
        {
            waiting.entry(job.key(differing)).or_default().push_back(at);
        }
        for slot in &mut added {
            let at = slot
                .as_ref()
                .and_then(|job| waiting.get_mut(&job.key(differing))?.pop_front());
            if let Some((before, after)) = at.and_then(|at| removed[at].take().zip(slot.take())) {
                changes.add(
                    &format!(": {}", likeness(&before.job, &after.job, differing)),
                    Some(before.job.index),
                    Some(after.job.index),
                );
            }
        }
    }
    for Unpaired { job, .. } in added.into_iter().flatten() {
        changes.add(
            &format!(" added: {}", job.project().name),
            None,
            Some(job.index),
        );
    }
    for Unpaired { job, .. } in removed.into_iter().flatten() {
        changes.add(
            &format!(" removed: {}", job.project().name),
            Some(job.index),
            None,
        );
    }
    let size = |change: &DiffGroup| change.added.len().max(change.removed.len());
    for (change, label) in changes.all.iter_mut().zip(&changes.labels.texts) {
        change.sentence = format!("{}{label}", counted(size(change), "job"));
    }
    changes
        .all
        .sort_by_key(|change| std::cmp::Reverse(size(change)));
    changes.all
}

fn likeness(before: &Job, after: &Job, differing: &[Column]) -> String {
    let phrase = |job: &Job| {
        differing
            .iter()
            .map(|column| column.phrase(&column.text(job)))
            .collect::<Vec<_>>()
            .join(" with ")
    };
    if phrase(before) != phrase(after) {
        return format!("{} to {}", phrase(before), phrase(after));
    }
    // The tags are the same, so a definition changed.
    let fields = |job: &Job| {
        [
            ("runner", job.runner()),
            ("image", job.image()),
            ("command", job.command()),
            ("name", job.name()),
            ("group", job.group().name.clone()),
        ]
    };
    let changed = fields(before)
        .into_iter()
        .zip(fields(after))
        .find(|(old, new)| old != new);
    changed.map_or(
        "environment changed".into(),
        |((field, old), (_, new))| match differing_words(&old, &new) {
            ("", new) => format!("{field} gains {new}"),
            (old, "") => format!("{field} loses {old}"),
            (old, new) => format!("{field} {old} to {new}"),
        },
    )
}

/// What is left of each once the words that both start and end with are gone.
fn differing_words<'a>(old: &'a str, new: &'a str) -> (&'a str, &'a str) {
    let is_break = |c: char| " -:/(".contains(c);
    let shared_start: usize = old
        .split_inclusive(is_break)
        .zip(new.split_inclusive(is_break))
        .take_while(|(a, b)| a == b)
        .map(|(a, _)| a.len())
        .sum();
    let (old, new) = (&old[shared_start..], &new[shared_start..]);
    let shared_end: usize = old
        .split_inclusive(is_break)
        .rev()
        .zip(new.split_inclusive(is_break).rev())
        .take_while(|(a, b)| a == b)
        .map(|(a, _)| a.len())
        .sum();
    let trim = |text: &'a str| text[..text.len() - shared_end].trim_matches(is_break);
    match (trim(old), trim(new)) {
        (old, new)
            if new
                .strip_prefix(old)
                .is_some_and(|rest| rest.starts_with(is_break)) =>
        {
            ("", new[old.len()..].trim_start())
        }
        (old, new)
            if old
                .strip_prefix(new)
                .is_some_and(|rest| rest.starts_with(is_break)) =>
        {
            (old[new.len()..].trim_start(), "")
        }
        pair => pair,
    }
}

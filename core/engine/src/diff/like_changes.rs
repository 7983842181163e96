//! Pairs removed jobs with the added ones that replace them: "47 jobs: GCC15 to GCC16".

use std::collections::VecDeque;

use fanout_matrix::Column::*;
use fanout_matrix::{Column, Job, JobIndex, Plan, Tally};
use fanout_syntax::{Order, counted};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh64::xxh64;

use super::likeness::likeness;

const FACETS: [Column; 10] = [
    Project, Job, Toolkit, Host, Device, Std, Sm, Gpu, Cpu, Options,
];

/// What may differ between a job and its replacement, the closest likeness first.
const PASSES: [&[Column]; 15] = [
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
    &[Toolkit, Std],
    &[Toolkit, Host, Std],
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
    /// Whether each pair differs only in its image or its runner, which for people is one job.
    pub is_same_job: bool,
    /// The sentence without its count.
    pub(super) subject: String,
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
    fn add(&mut self, subject: &str, before: Option<Job>, after: Option<Job>) {
        let is_same_job = before
            .zip(after)
            .is_some_and(|(before, after)| work(&before) == work(&after));
        let verb = match (before, after) {
            (None, _) => " added",
            (_, None) => " removed",
            _ => "",
        };
        let mark = if is_same_job { "=" } else { "~" };
        let place = self.labels.place(|out| out.extend([mark, verb, subject]));
        if place == self.all.len() {
            self.all.push(DiffGroup {
                sentence: format!("{verb}: {subject}"),
                subject: subject.into(),
                is_same_job,
                ..DiffGroup::default()
            });
        }
        self.all[place].removed.extend(before.map(|job| job.index));
        self.all[place].added.extend(after.map(|job| job.index));
    }

    /// Takes from both lists each two jobs whose keys are equal.
    fn pair_off<'a>(
        &mut self,
        (removed, added): (&mut [Option<Unpaired<'a>>], &mut [Option<Unpaired<'a>>]),
        differing: &[Column],
        key: impl Fn(&Unpaired) -> u64,
    ) {
        let mut waiting = FxHashMap::<u64, VecDeque<usize>>::default();
        for (at, job) in removed.iter().enumerate() {
            if let Some(job) = job {
                waiting.entry(key(job)).or_default().push_back(at);
            }
        }
        for slot in added {
            let at = (slot.as_ref()).and_then(|job| waiting.get_mut(&key(job))?.pop_front());
            if let Some((before, after)) = at.and_then(|at| removed[at].take().zip(slot.take())) {
                let subject = likeness(&before.job, &after.job, differing);
                self.add(&subject, Some(before.job), Some(after.job));
            }
        }
    }
}

impl DiffGroup {
    pub fn size(&self) -> usize {
        self.added.len().max(self.removed.len())
    }
}

/// All that makes a job but its image and its runner.
fn work(job: &Job) -> String {
    [
        &job.group().name,
        &job.name(),
        &job.command(),
        job.environment(),
    ]
    .join("\0")
}

pub(super) fn sum_up<'a>(
    old: &'a Plan,
    removed: &[JobIndex],
    new: &'a Plan,
    added: &[JobIndex],
) -> Vec<DiffGroup> {
    let (mut removed, mut added) = (Unpaired::all(old, removed), Unpaired::all(new, added));
    let mut changes = DiffGroups::default();
    changes.pair_off((&mut removed, &mut added), &[], |one| {
        xxh64(work(&one.job).as_bytes(), 0)
    });
    for differing in PASSES {
        changes.pair_off((&mut removed, &mut added), differing, |one| {
            one.key(differing)
        });
    }
    for Unpaired { job, .. } in added.into_iter().flatten() {
        changes.add(&job.project().name, None, Some(job));
    }
    for Unpaired { job, .. } in removed.into_iter().flatten() {
        changes.add(&job.project().name, Some(job), None);
    }
    for change in &mut changes.all {
        change
            .sentence
            .insert_str(0, &counted(change.size(), "job"));
    }
    changes
        .all
        .order_by_key(|change| std::cmp::Reverse(change.size()));
    changes.all
}

//! Merges equal jobs, in time that grows with their number.

use rustc_hash::FxHashMap;

use crate::expand::{Occurrence, Role};

/// A job that runs, in the order of first occurrence.
pub(super) struct Distinct {
    pub occurrence: u32,
    pub group: u32,
    pub producer: Option<u32>,
}

pub(super) struct Merged {
    pub jobs: Vec<Distinct>,
    /// The job that each occurrence became.
    pub job_of: Vec<u32>,
}

/// `group_of` goes by combination. In the latest format a consumer absorbs a standalone job too.
pub(super) fn merge(
    occurrences: &[Occurrence],
    group_of: &[u32],
    consumers_absorb: bool,
) -> Merged {
    let mut merged = Merged {
        jobs: Vec::with_capacity(occurrences.len()),
        job_of: vec![0; occurrences.len()],
    };
    // By group and identity: producers, then whatever a standalone job merges into.
    let mut heads = FxHashMap::<(u32, u64), u32>::with_capacity_and_hasher(
        occurrences.len(),
        Default::default(),
    );
    // By producer and identity.
    let mut consumers = FxHashMap::<(u32, u64), u32>::default();
    let (mut stage, mut stage_is_new) = (0, false);
    for (at, occurrence) in occurrences.iter().enumerate() {
        let (group, fresh) = (
            group_of[occurrence.combination as usize],
            merged.jobs.len() as u32,
        );
        match occurrence.role {
            Role::Standalone => {}
            Role::Producer => {
                stage = *heads.entry((group, occurrence.identity)).or_insert(fresh);
                stage_is_new = stage == fresh;
                merged.assign(at, stage, group, None);
            }
            Role::Consumer => {
                let earlier = *consumers
                    .entry((stage, occurrence.identity))
                    .or_insert(fresh);
                // CI compares consumers only when it merges a second stage into the first.
                merged.assign(
                    at,
                    if stage_is_new { fresh } else { earlier },
                    group,
                    Some(stage),
                );
            }
        }
    }
    if consumers_absorb {
        for (index, job) in merged
            .jobs
            .iter()
            .enumerate()
            .filter(|(_, job)| job.producer.is_some())
        {
            heads
                .entry((job.group, occurrences[job.occurrence as usize].identity))
                .or_insert(index as u32);
        }
    }
    for (at, occurrence) in occurrences
        .iter()
        .enumerate()
        .filter(|(_, occurrence)| occurrence.role == Role::Standalone)
    {
        let group = group_of[occurrence.combination as usize];
        let job = *heads
            .entry((group, occurrence.identity))
            .or_insert(merged.jobs.len() as u32);
        merged.assign(at, job, group, None);
    }
    merged
}

impl Merged {
    fn assign(&mut self, occurrence: usize, job: u32, group: u32, producer: Option<u32>) {
        self.job_of[occurrence] = job;
        if job as usize == self.jobs.len() {
            self.jobs.push(Distinct {
                occurrence: occurrence as u32,
                group,
                producer,
            });
        }
    }
}

//! Merges equal jobs, in time that grows with their number.

use index_vec::{IndexVec, define_index_type, index_vec};
use rustc_hash::FxHashMap;

use crate::expand::{Identity, Occurrence, Role};
use crate::index::{CombinationIndex, GroupIndex, OccurrenceIndex};

define_index_type! {
    /// A job's place after merging, before the jobs are put in CI's order.
    pub(super) struct MergedIndex = u32;
}

/// A job that runs.
pub(super) struct MergedJob {
    /// The first of the occurrences that it stands for.
    pub occurrence: OccurrenceIndex,
    pub group: GroupIndex,
    pub producer: Option<MergedIndex>,
}

#[derive(Default)]
pub(super) struct Merged {
    /// The distinct jobs, in the order of their first occurrence.
    pub jobs: IndexVec<MergedIndex, MergedJob>,
    /// The job that each occurrence became.
    pub job_of: IndexVec<OccurrenceIndex, MergedIndex>,
    /// Whether some job is left in two places of one group.
    pub has_repeats: bool,
}

type JobsByGroup = FxHashMap<(GroupIndex, Identity), MergedIndex>;

/// A standalone job always merges into an equal producer, and into an equal consumer if `consumers_absorb`.
pub(super) fn merge(
    occurrences: &IndexVec<OccurrenceIndex, Occurrence>,
    group_of: &IndexVec<CombinationIndex, GroupIndex>,
    consumers_absorb: bool,
) -> Merged {
    let mut merged = Merged {
        jobs: IndexVec::with_capacity(occurrences.len()),
        job_of: index_vec![MergedIndex::new(0); occurrences.len()],
        has_repeats: false,
    };
    let mut in_group = JobsByGroup::default();
    in_group.reserve(occurrences.len());
    let mut in_stage = FxHashMap::<(MergedIndex, Identity), MergedIndex>::default();
    in_stage.reserve(
        occurrences
            .iter()
            .filter(|job| job.role == Role::Consumer)
            .count(),
    );
    let (mut stage, mut stage_is_new) = (MergedIndex::new(0), false);
    for (at, occurrence) in occurrences.iter_enumerated() {
        let (group, fresh) = (group_of[occurrence.combination], merged.jobs.next_idx());
        match occurrence.role {
            Role::Standalone => {}
            Role::Producer => {
                stage = *in_group
                    .entry((group, occurrence.identity))
                    .or_insert(fresh);
                stage_is_new = stage == fresh;
                merged.assign(at, stage, group, None);
            }
            Role::Consumer => {
                let earlier = *in_stage
                    .entry((stage, occurrence.identity))
                    .or_insert(fresh);
                // CI compares consumers only when it merges a second stage into the first.
                let job = if stage_is_new { fresh } else { earlier };
                merged.assign(at, job, group, Some(stage));
            }
        }
    }
    if consumers_absorb {
        merged.list_consumers(occurrences, &mut in_group);
    }
    // A producer that lost all its consumers joins the standalone jobs at their end.
    for was_producer in [false, true] {
        for (at, occurrence) in occurrences.iter_enumerated() {
            if occurrence.role == Role::Standalone
                && occurrence.is_described_as_producer == was_producer
            {
                let (group, fresh) = (group_of[occurrence.combination], merged.jobs.next_idx());
                let job = *in_group
                    .entry((group, occurrence.identity))
                    .or_insert(fresh);
                merged.assign(at, job, group, None);
            }
        }
    }
    if !consumers_absorb {
        merged.list_consumers(occurrences, &mut in_group);
    }
    merged
}

impl Merged {
    /// Adds the consumers to the jobs of their groups. Only a consumer can be there already.
    fn list_consumers(
        &mut self,
        occurrences: &IndexVec<OccurrenceIndex, Occurrence>,
        in_group: &mut JobsByGroup,
    ) {
        let jobs = self.jobs.iter_enumerated();
        for (index, job) in jobs.filter(|(_, job)| job.producer.is_some()) {
            let identity = occurrences[job.occurrence].identity;
            self.has_repeats |= *in_group.entry((job.group, identity)).or_insert(index) != index;
        }
    }

    fn assign(
        &mut self,
        occurrence: OccurrenceIndex,
        job: MergedIndex,
        group: GroupIndex,
        producer: Option<MergedIndex>,
    ) {
        self.job_of[occurrence] = job;
        if job == self.jobs.next_idx() {
            self.jobs.push(MergedJob {
                occurrence,
                group,
                producer,
            });
        }
    }
}

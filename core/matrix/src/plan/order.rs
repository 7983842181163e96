//! Puts merged jobs in CI's order, and numbers them.

use fanout_syntax::push_natural_key;
use index_vec::{IndexVec, index_vec};

use super::Plan;
use super::buckets::Buckets;
use super::job::Slot;
use super::merge::MergedIndex;
use crate::expand::Role;
use crate::index::{Indices, JobIndex, OccurrenceIndex};

pub(super) struct Order {
    pub slots: IndexVec<JobIndex, Slot>,
    /// The job that each occurrence became.
    pub job_of: IndexVec<OccurrenceIndex, JobIndex>,
    pub origins: Buckets<JobIndex, OccurrenceIndex>,
}

impl Order {
    pub(super) fn of(plan: &Plan) -> Self {
        let (merged, sorted) = (&plan.merged, sorted(plan));
        let mut place_of: IndexVec<MergedIndex, _> = index_vec![JobIndex::new(0); sorted.len()];
        let mut slots = IndexVec::with_capacity(sorted.len());
        let mut next_id = 0;
        for index in sorted {
            let job = &merged.jobs[index];
            // A stage takes an id of its own, just before its producer's.
            next_id += 1 + u32::from(plan.occurrences[job.occurrence].role == Role::Producer);
            let slot = Slot {
                occurrence: job.occurrence,
                group: job.group,
                producer: job.producer.map(|producer| place_of[producer]),
                id: next_id - 1,
            };
            place_of[index] = slots.push(slot);
        }
        let job_of: IndexVec<OccurrenceIndex, _> =
            merged.job_of.iter().map(|&job| place_of[job]).collect();
        let origins = job_of.iter_enumerated().map(|(at, &job)| (job, at));
        Self {
            origins: Buckets::new(slots.len(), origins),
            slots,
            job_of,
        }
    }
}

fn sorted(plan: &Plan) -> Vec<MergedIndex> {
    let (merged, groups) = (&plan.merged, plan.groups.len());
    let indexed = || {
        merged
            .jobs
            .iter_enumerated()
            .map(|(index, job)| (job, index))
    };
    let heads = Buckets::new(
        groups,
        indexed()
            .filter(|(job, _)| job.producer.is_none())
            .map(|(job, index)| (job.group, index)),
    );
    let consumers = Buckets::new(
        merged.jobs.len(),
        indexed().filter_map(|(job, index)| Some((job.producer?, index))),
    );
    let mut order = Vec::with_capacity(merged.jobs.len());
    let (mut name, mut keys, mut keyed) = (String::new(), Vec::new(), Vec::new());
    for group in Indices::first(groups) {
        keys.clear();
        keyed.clear();
        let occurrence = |job: MergedIndex| merged.jobs[job].occurrence;
        let earlier_place = |job| plan.occurrences[occurrence(job)].earlier_place;
        // Jobs that an edit left alone keep their order, with no need to spell their names.
        let is_untouched = heads
            .get(group)
            .iter()
            .all(|&job| earlier_place(job).is_some());
        for &job in heads.get(group) {
            let start = keys.len();
            if let Some(place) = earlier_place(job).filter(|_| is_untouched) {
                keys.extend(place.raw().to_be_bytes());
            } else {
                let spec = plan.spec(occurrence(job));
                name.clear();
                spec.write_name(&mut name);
                keys.push(u8::from(spec.role == Role::Producer));
                push_natural_key(&mut keys, &name);
            }
            keyed.push((start..keys.len(), job));
        }
        keyed.sort_unstable_by(|a, b| (&keys[a.0.clone()], a.1).cmp(&(&keys[b.0.clone()], b.1)));
        for &(_, job) in &keyed {
            order.push(job);
            order.extend(consumers.get(job));
        }
    }
    order
}

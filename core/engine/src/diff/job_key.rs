use fanout_matrix::{Identity, Job};
use xxhash_rust::xxh64::xxh64;

/// Equal for equal jobs of equal groups, whichever workflows they are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct JobKey {
    group: u64,
    identity: Identity,
}

impl JobKey {
    pub(crate) fn of(job: &Job) -> Self {
        let prefix = &job.plan.part_of(job.combination.entry).prefix;
        Self {
            group: xxh64(&job.group().name.as_bytes()[prefix.len()..], 0),
            identity: job.identity(),
        }
    }
}

//! What the expander gives: combinations, their jobs before merging, and the jobs that they lost.

use index_vec::IndexVec;

use super::{Combination, Identity, Role};
use crate::index::{CombinationIndex, JobIndex, OccurrenceIndex};
use crate::matrix::{Id, JobType, Matrix, Toolkit};

/// A job as one combination gives it, before equal jobs merge.
#[derive(Clone, Copy)]
pub struct Occurrence {
    pub combination: CombinationIndex,
    pub job: Id<JobType>,
    pub toolkit: Id<Toolkit>,
    pub role: Role,
    pub is_described_as_producer: bool,
    pub identity: Identity,
    /// The length in bytes of the fields that `identity` covers.
    pub text_bytes: u32,
    /// Its job's place in the plan before an edit elsewhere, if it came first for that job.
    pub earlier_place: Option<JobIndex>,
}

/// Jobs that a combination lost.
pub struct Loss {
    pub combination: CombinationIndex,
    pub cause: Cause,
    /// Empty if a rule took only items of `environment`.
    pub jobs: Vec<Id<JobType>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Its project is not among those to build.
    Filter,
    /// An exclusion took them. The number is the rule's place among the plan's rules.
    Rule(usize),
    /// The request leaves out the jobs that need a GPU.
    NoGpu,
}

/// Each list is in the order of the entries, and of the combinations in each.
#[derive(Default)]
pub(crate) struct ExpandedEntries {
    pub combinations: IndexVec<CombinationIndex, Combination>,
    pub occurrences: IndexVec<OccurrenceIndex, Occurrence>,
    pub losses: Vec<Loss>,
}

impl ExpandedEntries {
    /// CI's `--exclude-gpu-jobs`, on the occurrences from `first` on, which are those of one combination.
    pub(super) fn drop_gpu_jobs(&mut self, matrix: &Matrix, first: OccurrenceIndex) {
        let given = self.occurrences.split_off(first);
        let on_gpu = |occurrence: &Occurrence| matrix.jobs[occurrence.job].on_gpu;
        let mut lost = Vec::new();
        // Each run is a standalone job, or a producer with its consumers.
        for run in given.raw.chunk_by(|_, next| next.role == Role::Consumer) {
            let (dropped, mut kept): (Vec<Occurrence>, Vec<Occurrence>) =
                run.iter().partition(|job| on_gpu(job) || on_gpu(&run[0]));
            if let [alone] = kept.as_mut_slice() {
                alone.role = Role::Standalone;
            }
            lost.extend(dropped.iter().map(|occurrence| occurrence.job));
            self.occurrences.extend(kept);
        }
        if let Some(any) = given.first().filter(|_| !lost.is_empty()) {
            self.losses.push(Loss {
                combination: any.combination,
                cause: Cause::NoGpu,
                jobs: lost,
            });
        }
    }
}

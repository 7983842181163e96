//! What a pull request builds, and whether it may merge.

use fanout_gates::{BlindSpot, ChangedProject, MergeVerdict};
use fanout_matrix::SectionJob;

use super::PlanReport;

fanout_syntax::reports! {
    /// A job of `compile_time` or `sass`. It is in no plan, and in no count of a workflow's jobs.
    pub struct SectionJobReport {
        pub section: String,
        pub id: String,
        pub runner: String,
        /// False for an item of a later form, which Fanout only counts.
        pub judged: bool,
    }

    pub struct ChangesReport {
        pub version: u32,
        /// The answer in a sentence.
        pub summary: String,
        /// CI's `FULL_BUILD`.
        pub full_build: Vec<String>,
        /// CI's `LITE_BUILD`.
        pub lite_build: Vec<String>,
        /// In the order of the project map.
        pub projects: Vec<ChangedProject>,
        /// Paths that `ignore_regexes` drops.
        pub ignored: Vec<String>,
        pub merge: MergeVerdict,
        /// Where CI may surprise.
        pub notes: Vec<String>,
        pub blind_spots: Vec<BlindSpot>,
        /// Those that run beside the workflow, whatever `override` holds.
        pub section_jobs: Vec<SectionJobReport>,
        /// The jobs; none without a matrix, or when a tag skips it.
        pub plan: Option<PlanReport>,
    }

}

impl SectionJobReport {
    /// `cub-benchmarks on linux-amd64-cpu32m`.
    pub fn label(&self) -> String {
        let caveat = if self.judged { "" } else { ", not judged" };
        format!("{} on {}{caveat}", self.id, self.runner)
    }
}

impl From<SectionJob> for SectionJobReport {
    fn from(job: SectionJob) -> Self {
        Self {
            section: job.section.name().into(),
            id: job.id,
            runner: job.runner,
            judged: job.is_judged,
        }
    }
}

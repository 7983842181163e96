//! What a pull request builds, and whether it may merge.

use fanout_gates::{BlindSpot, ChangedProject, MergeVerdict};

use super::PlanReport;

fanout_syntax::reports! {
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
        /// The jobs; none without a matrix, or when a tag skips it.
        pub plan: Option<PlanReport>,
    }

}

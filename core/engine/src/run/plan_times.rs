//! A plan's time, in all and by entry, project and runner pool.

use std::rc::Rc;

use fanout_matrix::{EntryIndex, Job, JobIndex, Plan};
use fanout_syntax::VERSION;

use super::TimesDiff;
use super::hours::{JobTime, NamedTotal, TimeTotal, duration, totals_by};
use super::timings::Timings;
use crate::export::partial_notice;

fanout_syntax::reports! {
    pub struct TimesReport {
        pub version: u32,
        /// The total and its source, in two sentences.
        pub summary: String,
        pub total: TimeTotal,
        /// One for each job that is listed, in the same order; null where the time is unknown.
        pub jobs: Vec<Option<JobTime>>,
        /// Named by `FILE:LINE:COLUMN`. A job that several entries give counts in each.
        pub entries: Vec<NamedTotal>,
        pub projects: Vec<NamedTotal>,
        pub pools: Vec<NamedTotal>,
        pub longest_chain: Option<LongestChain>,
        /// Against an earlier plan. Null without one, or if CI would reject either.
        pub change: Option<TimesDiff>,
        /// Where the evidence is partial, or the plan is.
        pub warnings: Vec<String>,
    }

    /// The job, or the producer and its consumer, that a run takes longest to get through.
    pub struct LongestChain {
        /// Such as "2 h 05 min: A, then B".
        pub summary: String,
        /// It leaves out the waits for a runner.
        pub time: JobTime,
        /// CI's ids.
        pub jobs: Vec<String>,
    }
}

pub struct PlanTimes {
    pub plan: Rc<Plan>,
    pub timings: Rc<Timings>,
    times: Vec<Option<JobTime>>,
    /// The jobs that the totals are of.
    counted: Vec<JobIndex>,
}

impl PlanTimes {
    pub fn new(plan: Rc<Plan>, timings: Rc<Timings>) -> Self {
        let times = plan.jobs().map(|job| timings.of(&job)).collect();
        let counted = plan.jobs().map(|job| job.index).collect();
        Self {
            plan,
            timings,
            times,
            counted,
        }
    }

    /// Counts only these jobs, as those that a filter lets through.
    pub fn only(self, jobs: &[JobIndex]) -> Self {
        Self {
            counted: jobs.to_vec(),
            ..self
        }
    }

    fn jobs(&self) -> impl Iterator<Item = Job<'_>> {
        self.counted.iter().map(|&job| self.plan.job(job))
    }

    pub fn time(&self, job: JobIndex) -> Option<JobTime> {
        self.times[job.index()]
    }

    /// The time of any jobs, such as `plan.jobs_of(entry)` or those of a grid cell.
    pub fn total_of(&self, jobs: impl IntoIterator<Item = JobIndex>) -> TimeTotal {
        let timed = |job| (self.time(job), self.plan.job(job).job_type().on_gpu);
        jobs.into_iter().map(timed).collect()
    }

    pub fn total(&self) -> TimeTotal {
        self.total_of(self.counted.iter().copied())
    }

    /// Each entry is named by `FILE:LINE:COLUMN`.
    pub fn by_entry(&self) -> Vec<NamedTotal> {
        self.totals_by(Job::entry_indices, |entry| self.place_of(entry))
    }

    pub(super) fn place_of(&self, entry: EntryIndex) -> String {
        self.plan.workspace.locate(self.plan.entries[entry].span())
    }

    pub fn by_project(&self) -> Vec<NamedTotal> {
        self.totals_by(|job| [job.project().key.to_string()], |key| key)
    }

    pub fn by_pool(&self) -> Vec<NamedTotal> {
        self.totals_by(|job| [job.runner()], |key| key)
    }

    fn totals_by<'a, K: Ord, Keys: IntoIterator<Item = K>>(
        &'a self,
        keys: impl Fn(&Job<'a>) -> Keys,
        name: impl Fn(K) -> String,
    ) -> Vec<NamedTotal> {
        let keyed = self.jobs().flat_map(|job| {
            let (time, is_on_gpu) = (self.time(job.index), job.job_type().on_gpu);
            keys(&job)
                .into_iter()
                .map(move |key| (key, time, is_on_gpu))
        });
        totals_by(keyed, name)
    }

    /// A chain with a job of unknown time is left out.
    pub fn longest_chain(&self) -> Option<LongestChain> {
        let timed = self.jobs().filter_map(|last| {
            let own = self.time(last.index)?;
            let before = last
                .producer()
                .map_or(Some(JobTime::measured(0)), |job| self.time(job.index))?;
            let is_estimate = own.is_estimate || before.is_estimate;
            Some((
                last,
                JobTime {
                    seconds: own.seconds + before.seconds,
                    is_estimate,
                },
            ))
        });
        let (last, time) = timed.max_by_key(|(_, time)| time.seconds)?;
        let jobs = || last.producer().into_iter().chain([last]);
        let names: Vec<String> = jobs().map(|job| job.name()).collect();
        let estimate = if time.is_estimate {
            ", by estimate"
        } else {
            ""
        };
        Some(LongestChain {
            summary: format!(
                "{}{estimate}: {} / {}",
                duration(time.seconds),
                last.group().name,
                names.join(", then ")
            ),
            time,
            jobs: jobs().map(|job| job.id()).collect(),
        })
    }

    pub fn report(&self) -> TimesReport {
        let total = self.total();
        TimesReport {
            version: VERSION,
            summary: format!("Runner time: {}. {}", total.label(), self.timings.source),
            total,
            jobs: self.counted.iter().map(|&job| self.time(job)).collect(),
            entries: self.by_entry(),
            projects: self.by_project(),
            pools: self.by_pool(),
            longest_chain: self.longest_chain(),
            change: None,
            warnings: self
                .timings
                .warnings
                .iter()
                .cloned()
                .chain(partial_notice(&self.plan))
                .collect(),
        }
    }
}

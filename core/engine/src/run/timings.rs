//! How long jobs take, by the median over the runs that were given. None is built in.

use std::rc::Rc;

use fanout_gates::{Evidence, GateInput, GateResult};
use fanout_matrix::Job;
use fanout_syntax::counted;
use rustc_hash::{FxHashMap, FxHashSet};

use super::example::EXAMPLE_NAME;
use super::hours::duration;
use super::matrix_run::latest_attempts;
use super::names::{ByJobName, ListedName};
use crate::document_kind::KnownPath;
use crate::repository::Repository;

fanout_syntax::reports! {
    #[derive(Copy)]
    pub struct JobTime {
        pub seconds: u64,
        /// The job was not measured, and this is the median of similar jobs that were.
        pub is_estimate: bool,
    }
}

impl JobTime {
    pub(super) fn measured(seconds: u64) -> Self {
        Self {
            seconds,
            is_estimate: false,
        }
    }

    /// "12 min", or "~12 min" for an estimate.
    pub fn label(self) -> String {
        format!(
            "{}{}",
            if self.is_estimate { "~" } else { "" },
            duration(self.seconds)
        )
    }
}

/// A job's project, job type, system, and whether its runner has a GPU.
type SimilarJobs = (Rc<str>, Rc<str>, bool, bool);

fn similar_to(job: &Job) -> SimilarJobs {
    let job_type = job.job_type();
    (
        job.project().key.clone(),
        job_type.key.clone(),
        job.is_windows(),
        job_type.on_gpu,
    )
}

/// It outlives edits to the matrix, so it is made once when the evidence comes.
pub struct Timings {
    /// Says what the times come from, in a sentence.
    pub source: String,
    /// Where the evidence is partial or disagrees with itself.
    pub warnings: Vec<String>,
    measurements: ByJobName<Vec<u64>>,
    estimates: FxHashMap<SimilarJobs, u64>,
}

impl Timings {
    /// None for a job that was not measured, and that has no similar job which was.
    pub fn of(&self, job: &Job) -> Option<JobTime> {
        match self.measurements.find(job) {
            Some(at) => Some(JobTime::measured(median(&self.measurements.values[at]))),
            None => {
                let seconds = *self.estimates.get(&similar_to(job))?;
                Some(JobTime {
                    seconds,
                    is_estimate: true,
                })
            }
        }
    }
}

impl Repository {
    /// Only jobs that succeeded are measured, since a failure ends early. Every workflow of the
    /// matrix and of its base serves to tell which measured jobs are similar.
    pub fn timings(&self, base: Option<&Self>, evidence: &Evidence) -> GateResult<Timings> {
        let runs = evidence.runs();
        let is_made_up = runs.iter().any(|run| run.workflow_name == EXAMPLE_NAME);
        if self
            .text(KnownPath::MATRIX)
            .is_none_or(|text| text.is_sample())
            && !is_made_up
        {
            let help = "Give your matrix: a sample is never mixed with real times.";
            return Err(GateInput::new(KnownPath::MATRIX, "").error("this is missing", help));
        }
        let (mut measurements, mut run_count) = (ByJobName::<Vec<u64>>::default(), 0);
        let mut add_run = |jobs: &mut dyn Iterator<Item = (&str, u64)>| {
            let named =
                jobs.filter_map(|(name, seconds)| Some((ListedName::parse(name)?, seconds)));
            let added = named.map(|(name, seconds)| measurements.entry(&name).push(seconds));
            run_count += usize::from(added.count() > 0);
        };
        for run in runs {
            let green = latest_attempts(&run.jobs)
                .into_iter()
                .filter(|job| job.conclusion == "success");
            add_run(&mut green.filter_map(|job| Some((&*job.name, job.seconds?))));
        }
        for table in evidence.time_tables() {
            add_run(&mut table.iter().map(|(name, seconds)| (&**name, *seconds)));
        }
        if run_count == 0 {
            let help =
                "Give the jobs of a run of CCCL's CI, or the table of times in its step summary.";
            return Err(GateInput::new("evidence", "")
                .error("it has the time of no matrix job that succeeded", help));
        }
        measurements
            .values
            .iter_mut()
            .for_each(|times| times.sort_unstable());
        let source = match run_count {
            _ if is_made_up => "The times are made up.".to_owned(),
            1 => "Times are from 1 run.".to_owned(),
            _ => format!("Times are medians over {}.", counted(run_count, "run")),
        };
        let estimates = self.estimates(base, &measurements);
        Ok(Timings {
            source,
            warnings: evidence.faults(),
            measurements,
            estimates,
        })
    }

    fn estimates(
        &self,
        base: Option<&Self>,
        measurements: &ByJobName<Vec<u64>>,
    ) -> FxHashMap<SimilarJobs, u64> {
        let (mut similar, mut counted) =
            (FxHashMap::<_, Vec<u64>>::default(), FxHashSet::default());
        for repository in [self].into_iter().chain(base) {
            for workflow in repository.workspace().runnable_workflows() {
                for job in repository.plan(&workflow.name).jobs() {
                    if let Some(at) = measurements.find(&job).filter(|&at| counted.insert(at)) {
                        similar
                            .entry(similar_to(&job))
                            .or_default()
                            .push(median(&measurements.values[at]));
                    }
                }
            }
        }
        similar.values_mut().for_each(|times| times.sort_unstable());
        similar
            .into_iter()
            .map(|(jobs, times)| (jobs, median(&times)))
            .collect()
    }
}

/// `sorted` is not empty.
fn median(sorted: &[u64]) -> u64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

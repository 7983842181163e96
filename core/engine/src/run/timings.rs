//! How long jobs take, by the median over the runs that were given. None is built in.

use std::rc::Rc;

use fanout_gates::{Evidence, GateInput, GateResult};
use fanout_matrix::Job;
use fanout_syntax::{Order, counted, shortened_job_name};
use rustc_hash::{FxHashMap, FxHashSet};

use super::hours::JobTime;
use super::names::{ByJobName, ListedName, job_stem};
use super::run_jobs::{RunJobs, latest_attempts, workflow_file};
use crate::document_kind::{KnownPath, WORKFLOW_FOLDER};
use crate::repository::Repository;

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
    /// The sorted times of the jobs that are not of the matrix, by the workflow's file and the leg's name.
    legs: FxHashMap<(String, String), Vec<u64>>,
    /// The same by the name of the job, over all its legs.
    jobs: FxHashMap<(String, String), Vec<u64>>,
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

    /// The time of a leg of the GitHub workflow with this file name. A leg that was not measured is
    /// estimated from the other legs of its job.
    pub(crate) fn of_leg(&self, file: &str, leg: &str) -> Option<JobTime> {
        let key = |name: &str| (file.to_owned(), name.to_owned());
        let own =
            (self.legs.get(&key(leg))).or_else(|| self.legs.get(&key(&shortened_job_name(leg)?)));
        let times = own.or_else(|| self.jobs.get(&key(job_stem(leg))))?;
        Some(JobTime {
            seconds: median(times),
            is_estimate: own.is_none(),
        })
    }

    /// Only jobs that succeeded are measured, since a failure ends early. The matrices of `head` and
    /// `base` tell which jobs are similar.
    pub fn new(
        head: &Repository,
        base: Option<&Repository>,
        evidence: &Evidence,
    ) -> GateResult<Self> {
        let runs = evidence.runs();
        let is_made_up = runs
            .iter()
            .any(|run| run.workflow_name == RunJobs::EXAMPLE_NAME);
        let has_matrix = is_made_up
            || head
                .text(KnownPath::MATRIX)
                .is_some_and(|text| !text.is_sample());
        let has_workflows = head
            .texts_under(WORKFLOW_FOLDER)
            .any(|(_, text)| !text.is_sample());
        if !has_matrix && !has_workflows {
            let help = "Give your matrix: a sample is never mixed with real times.";
            return Err(GateInput::new(KnownPath::MATRIX, "").error("this is missing", help));
        }
        let (mut measurements, mut run_count) = (ByJobName::<Vec<u64>>::default(), 0);
        let mut legs = FxHashMap::<_, Vec<u64>>::default();
        let mut add_run = |workflow: &str, jobs: &mut dyn Iterator<Item = (&str, u64)>| {
            let added = jobs.filter_map(|(name, seconds)| {
                match ListedName::parse(name) {
                    Some(name) if has_matrix => measurements.entry(&name).push(seconds),
                    None if has_workflows => legs
                        .entry((workflow.to_owned(), name.to_owned()))
                        .or_default()
                        .push(seconds),
                    _ => return None,
                }
                Some(())
            });
            run_count += usize::from(added.count() > 0);
        };
        for run in runs {
            let jobs = latest_attempts(&run.jobs).into_iter();
            let green = jobs.filter(|job| job.conclusion == "success");
            add_run(
                &workflow_file(head, run),
                &mut green.filter_map(|job| Some((&*job.name, job.seconds?))),
            );
        }
        for table in evidence.time_tables() {
            add_run(
                "",
                &mut table.iter().map(|(name, seconds)| (&**name, *seconds)),
            );
        }
        if run_count == 0 {
            let help = "Give the jobs of a run of this repository's CI, or the table of times in CCCL's step summary.";
            let kind = if has_workflows { "job" } else { "matrix job" };
            let message = format!("it has the time of no {kind} that succeeded");
            return Err(GateInput::new("evidence", "").error(message, help));
        }
        let mut jobs = FxHashMap::<_, Vec<u64>>::default();
        for ((file, leg), times) in &legs {
            jobs.entry((file.clone(), job_stem(leg).to_owned()))
                .or_default()
                .extend(times);
        }
        (measurements
            .values
            .iter_mut()
            .chain(legs.values_mut())
            .chain(jobs.values_mut()))
        .for_each(|times| times.order_by(Ord::cmp));
        let source = match run_count {
            _ if is_made_up => "The times are made up.".to_owned(),
            1 => "Times are from 1 run.".to_owned(),
            _ => format!("Times are medians over {}.", counted(run_count, "run")),
        };
        let sides = [head].into_iter().chain(base).filter(|_| has_matrix);
        Ok(Self {
            source,
            warnings: evidence.faults(),
            estimates: estimates(sides, &measurements),
            measurements,
            legs,
            jobs,
        })
    }
}

fn estimates<'a>(
    sides: impl Iterator<Item = &'a Repository>,
    measurements: &ByJobName<Vec<u64>>,
) -> FxHashMap<SimilarJobs, u64> {
    let (mut similar, mut counted) = (FxHashMap::<_, Vec<u64>>::default(), FxHashSet::default());
    for repository in sides {
        for workflow in repository.workspace().runnable_workflows() {
            for job in repository.plan(&workflow.name).jobs() {
                if let Some(at) = measurements.find(&job).filter(|&at| counted.insert(at)) {
                    let times = similar.entry(similar_to(&job)).or_default();
                    times.push(median(&measurements.values[at]));
                }
            }
        }
    }
    similar
        .values_mut()
        .for_each(|times| times.order_by(Ord::cmp));
    let medians = similar.into_iter();
    medians
        .map(|(jobs, times)| (jobs, median(&times)))
        .collect()
}

/// `sorted` is not empty.
fn median(sorted: &[u64]) -> u64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

//! A plan with a run laid over it.

use std::rc::Rc;

use fanout_gates::{JobRecord, LegState, quoted};
use fanout_matrix::{Job, JobIndex, Plan, Selection};
use fanout_syntax::counted;
use rustc_hash::FxHashSet;

use super::hours::{JobTime, TimeTotal};
use super::join::{JobResult, join};
use super::run_jobs::RunJobs;
use super::verdict::{RunVerdict, tally, tally_label};

pub struct RunOverlay {
    pub plan: Rc<Plan>,
    pub run: Rc<RunJobs>,
    /// The workflow and projects of the plan, whether given or worked out from the run.
    pub selection: Selection,
    /// Says what was worked out, if anything was.
    pub choice: Option<String>,
    /// Why it is not green, whatever its jobs say: partial, mixed or foreign evidence.
    pub faults: Vec<String>,
    /// Jobs of the run that are named as the matrix names them, and that the plan lacks.
    pub unplanned: Vec<JobRecord>,
    results: Vec<JobResult>,
}

impl RunOverlay {
    /// Joins the run to a plan that is already chosen. [`Self::new`] chooses one.
    pub fn over(plan: Rc<Plan>, run: Rc<RunJobs>, selection: Selection) -> Self {
        let (results, unplanned) = join(&plan, &run);
        let mut faults = run.faults.clone();
        if !plan.is_accepted() {
            faults.push(format!(
                "{}, so the plan may lack jobs.",
                plan.verdict().on("this workflow")
            ));
        }
        if run.matrix_job_count() == 0 {
            faults.push("The evidence has no job that is named as a matrix job is. It may be of another workflow or repository, or of a run that skipped the matrix.".to_owned());
        } else if unplanned.len() == run.matrix_job_count() {
            faults.push("None of the run's jobs is in this plan. The run may be of another workflow, repository or commit.".to_owned());
        } else if let Some(job) = unplanned.iter().find(|job| job.conclusion != "success") {
            faults.push(format!(
                "The plan lacks {}, which did not succeed. Use the matrix of the run's own commit.",
                quoted(&job.name)
            ));
        }
        Self {
            plan,
            run,
            selection,
            choice: None,
            faults,
            unplanned,
            results,
        }
    }

    pub fn result(&self, job: JobIndex) -> &JobResult {
        &self.results[job.index()]
    }

    pub fn verdict(&self) -> RunVerdict {
        let planned = tally(self.results.iter().map(|result| result.state));
        RunVerdict::new(&self.run, Some(planned), &self.faults)
    }

    pub fn is_green(&self) -> bool {
        self.verdict().is_green()
    }

    /// The jobs to run again. One that cannot be told from a failed job of its name is among them.
    pub fn failed_jobs(&self) -> impl Iterator<Item = Job<'_>> {
        let red = self
            .plan
            .jobs()
            .filter(|job| self.result(job.index).state == LegState::Red);
        let red = red.filter(|job| self.result(job.index).is_ambiguous);
        let names: FxHashSet<_> = red.map(|job| (job.group_index(), job.name())).collect();
        self.plan.jobs().filter(move |job| {
            let result = self.result(job.index);
            result.state == LegState::Red
                || (result.is_ambiguous && names.contains(&(job.group_index(), job.name())))
        })
    }

    /// How many of these jobs, such as an entry's or a grid cell's, have each state. The worst is first.
    pub fn states(&self, jobs: impl IntoIterator<Item = JobIndex>) -> Vec<(LegState, usize)> {
        tally(jobs.into_iter().map(|job| self.result(job).state))
    }

    /// The same in words: "2 red and 10 green".
    pub fn states_label(&self, jobs: impl IntoIterator<Item = JobIndex>) -> String {
        tally_label(&self.states(jobs))
    }

    /// The time that the plan's jobs took in this run, failed ones included.
    pub fn total(&self) -> TimeTotal {
        self.total_of(self.plan.jobs().map(|job| job.index))
    }

    /// A job that did not run is in no count.
    pub fn total_of(&self, jobs: impl IntoIterator<Item = JobIndex>) -> TimeTotal {
        let timed = |job: JobIndex| {
            let time = JobTime::measured(self.result(job).seconds()?);
            Some((Some(time), self.plan.job(job).job_type().on_gpu))
        };
        jobs.into_iter().filter_map(timed).collect()
    }

    /// Why a job has its state, in a sentence.
    pub fn reason(&self, job: JobIndex) -> String {
        let result = self.result(job);
        let reason = match (result.blocked_by, &result.seen, result.state) {
            (Some(producer), ..) => format!(
                "Its producer, {}, failed.",
                quoted(&self.plan.job(producer).name())
            ),
            (_, Some(seen), _) => self.run.reason_of(seen),
            (_, _, LegState::Skipped) => "It was skipped.".to_owned(),
            (_, _, LegState::Pending) => "It has not started.".to_owned(),
            _ => "The evidence does not have it.".to_owned(),
        };
        match result.is_ambiguous {
            true => format!("{reason} That may be the result of another job of this name."),
            false => reason,
        }
    }

    /// What does not change the verdict, and should be known.
    pub fn notes(&self) -> Vec<String> {
        let unplanned = (!self.unplanned.is_empty()).then(|| {
            format!(
                "The plan lacks {} of the run.",
                counted(self.unplanned.len(), "job")
            )
        });
        let seen = self
            .results
            .iter()
            .filter_map(|result| result.seen.as_ref());
        unplanned.into_iter().chain(untimed_note(seen)).collect()
    }
}

pub(super) fn untimed_note<'a>(jobs: impl Iterator<Item = &'a JobRecord>) -> Option<String> {
    let untimed = jobs.filter(|job| job.conclusion == "success" && job.seconds.is_none());
    Some(untimed.count()).filter(|&count| count > 0).map(|count| {
        format!(
            "The runner time leaves out {} with no start and end in GitHub's form: 2026-08-22T23:30:00Z.",
            counted(count, "green job")
        )
    })
}

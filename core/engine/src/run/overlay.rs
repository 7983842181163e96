//! A plan with a run laid over it, and the verdict.

use std::rc::Rc;

use fanout_gates::{LegState, SeenJob, quoted};
use fanout_matrix::{Job, JobIndex, Plan, Selection};
use fanout_syntax::{counted, listed, thousands};
use rustc_hash::FxHashSet;

use super::hours::TimeTotal;
use super::join::{JobResult, join};
use super::matrix_run::MatrixRun;
use super::timings::JobTime;

/// The worst comes first.
const STATES: [LegState; 5] = [
    LegState::Red,
    LegState::Absent,
    LegState::Skipped,
    LegState::Pending,
    LegState::Green,
];

pub struct RunOverlay {
    pub plan: Rc<Plan>,
    pub run: Rc<MatrixRun>,
    /// What gave the plan, with whatever was worked out from the run.
    pub selection: Selection,
    /// Says what was worked out, if anything was.
    pub choice: Option<String>,
    /// Why it is not green, whatever its jobs say: partial, mixed or foreign evidence.
    pub faults: Vec<String>,
    /// Jobs of the run that are named as the matrix names them, and that the plan lacks.
    pub unplanned: Vec<SeenJob>,
    results: Vec<JobResult>,
}

impl RunOverlay {
    pub(super) fn new(plan: Rc<Plan>, run: Rc<MatrixRun>, selection: Selection) -> Self {
        let (results, unplanned) = join(&plan, &run);
        let mut faults = run.faults.clone();
        if !plan.is_accepted() {
            faults.push(format!(
                "{}, so the plan may lack jobs.",
                plan.verdict().on("this workflow")
            ));
        }
        if run.matrix_job_count() == 0 && run.outside.is_empty() && run.about.is_listed {
            faults.push("The evidence is partial: it has the run, and none of its jobs. Add the pages of its `/jobs`.".to_owned());
        } else if run.matrix_job_count() == 0 {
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

    pub fn is_green(&self) -> bool {
        self.faults.is_empty()
            && self
                .results
                .iter()
                .all(|result| result.state == LegState::Green)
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
        let mut counts = STATES.map(|state| (state, 0));
        for state in jobs.into_iter().map(|job| self.result(job).state) {
            counts
                .iter_mut()
                .for_each(|count| count.1 += usize::from(count.0 == state));
        }
        counts.into_iter().filter(|count| count.1 > 0).collect()
    }

    /// The same in words: "2 red and 10 green".
    pub fn states_label(&self, jobs: impl IntoIterator<Item = JobIndex>) -> String {
        let label =
            |(state, count): (LegState, usize)| format!("{} {}", thousands(count), state.name());
        listed(self.states(jobs).into_iter().map(label), "and")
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
        let conclusion = result.seen.as_ref().map(|seen| &*seen.conclusion);
        let reason = match (result.state, result.blocked_by, conclusion) {
            (_, Some(producer), _) => format!(
                "Its producer, {}, failed",
                quoted(&self.plan.job(producer).name())
            ),
            (LegState::Green, ..) => "It succeeded".to_owned(),
            (LegState::Skipped, ..) => "It was skipped".to_owned(),
            (LegState::Pending, _, None) => "It has not started".to_owned(),
            (LegState::Pending, ..) => "It has not ended".to_owned(),
            (LegState::Absent, _, None) => "The evidence does not have it".to_owned(),
            (LegState::Absent, ..) => "The evidence has only its time".to_owned(),
            (LegState::Red, _, Some("failure") | None) => "It failed".to_owned(),
            (LegState::Red, _, Some(other)) => format!("It concluded {}", quoted(other)),
        };
        let attempt = result
            .seen
            .as_ref()
            .map(SeenJob::attempt_number)
            .filter(|&number| number > 1);
        let attempt = attempt
            .map(|number| format!(" in attempt {number}"))
            .unwrap_or_default();
        let doubt = if result.is_ambiguous {
            " That may be the result of another job of this name."
        } else {
            ""
        };
        format!("{reason}{attempt}.{doubt}")
    }

    /// The verdict in a sentence.
    pub fn summary(&self) -> String {
        let subject = if self.run.is_made_up() {
            "The made-up example run"
        } else {
            "The run"
        };
        let (all, states) = (
            counted(self.results.len(), "job"),
            self.states_label(self.plan.jobs().map(|job| job.index)),
        );
        let has_only_green = self
            .results
            .iter()
            .all(|result| result.state == LegState::Green);
        match (self.is_green(), has_only_green) {
            (true, _) => format!(
                "{subject} is green: {} of {all}.",
                thousands(self.results.len())
            ),
            (false, true) => format!(
                "{subject} is not green: the evidence does not show that it is this plan's whole run."
            ),
            (false, false) => format!("{subject} is not green: of {all}, {states}."),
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
        let red = self
            .run
            .outside
            .iter()
            .filter(|job| job.is_red() && !job.conclusion.is_empty());
        let red = listed(red.map(|job| quoted(&job.name)), "and");
        let red = (!red.is_empty()).then(|| format!("Outside the matrix, {red} did not succeed."));
        let green = self
            .results
            .iter()
            .filter(|result| result.state == LegState::Green);
        let untimed = green.filter(|result| result.seconds().is_none()).count();
        let untimed = (untimed > 0).then(|| {
            format!(
                "The runner time leaves out {} with no start and end in UTC, as GitHub writes them: 2026-08-22T23:30:00Z.",
                counted(untimed, "green job")
            )
        });
        unplanned.into_iter().chain(red).chain(untimed).collect()
    }
}

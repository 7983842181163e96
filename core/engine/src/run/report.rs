//! A run, written out.

use fanout_gates::{JobRecord, LegState};
use fanout_matrix::Job;
use fanout_syntax::{VERSION, Verdict};

use super::failures::FailureReport;
use super::hours::{JobTime, NamedTotal, TimeTotal, totals_by};
use super::like_failures::{self, LikeFailures};
use super::names::job_stem;
use super::overlay::{RunOverlay, untimed_note};
use super::run_jobs::RunJobs;
use super::verdict::RunVerdict;

fanout_syntax::reports! {
    pub struct ResultsReport {
        pub version: u32,
        /// Whether every job of the plan is green, no other is red or unfinished, the run concluded
        /// `success` where that is known, and there are no `faults`.
        pub green: bool,
        /// `rejected` once something has failed. `unknown` while it is under way, or the evidence falls short.
        pub verdict: Verdict,
        /// The answer in a sentence.
        pub summary: String,
        /// The sum over the latest attempts of the plan's jobs.
        pub seconds: u64,
        /// The same, with the part on GPU runners.
        pub time: TimeTotal,
        /// As text, since ids pass 32 bits.
        pub run: Option<String>,
        pub head_sha: Option<String>,
        pub workflows: Vec<String>,
        /// Null when every project builds.
        pub full_projects: Option<Vec<String>>,
        pub lite_projects: Vec<String>,
        /// Says what was worked out from the run, if anything was.
        pub choice: Option<String>,
        /// Where the evidence is partial, mixed or foreign.
        pub faults: Vec<String>,
        pub notes: Vec<String>,
        /// The plan's jobs, in CI's order. For a run that is not of a matrix, all its jobs.
        pub jobs: Vec<RunJobReport>,
        /// Empty for a run that is not of a matrix.
        pub failures: Vec<FailureReport>,
        /// Every red job of `jobs`, grouped.
        pub like_failures: Vec<LikeFailures>,
        /// The time of each group of a matrix, or of each job of a workflow with all its legs.
        pub by_job: Vec<NamedTotal>,
        pub by_runner: Vec<NamedTotal>,
        /// Jobs of the run that are named as the matrix names them, and that the plan lacks.
        pub unplanned: Vec<UnplannedJob>,
        /// The run's other jobs, which are not of the matrix.
        pub outside: Vec<UnplannedJob>,
    }

    pub struct RunJobReport {
        /// CI's id in the plan. Without a plan, its number in the run's listing.
        pub id: String,
        pub group: String,
        pub name: String,
        pub state: LegState,
        pub reason: String,
        pub attempt: Option<u64>,
        pub seconds: Option<u64>,
        /// How long it waited for a runner.
        pub wait_seconds: Option<u64>,
        /// The id of the failed producer that kept it from running.
        pub blocked_by: Option<String>,
    }

    pub struct UnplannedJob {
        /// As GitHub lists it.
        pub name: String,
        pub state: LegState,
        pub seconds: Option<u64>,
    }
}

impl RunOverlay {
    pub fn report(&self) -> ResultsReport {
        let (plan, run, time) = (&self.plan, &self.run, self.total());
        let planned = |job: Job| {
            let result = self.result(job.index);
            RunJobReport {
                id: job.id(),
                group: job.group().name.clone(),
                name: job.name(),
                state: result.state,
                reason: self.reason(job.index),
                attempt: result.seen.as_ref().and_then(|seen| seen.attempt),
                seconds: result.seconds(),
                wait_seconds: result.wait_seconds(),
                blocked_by: result.blocked_by.map(|producer| plan.job(producer).id()),
            }
        };
        let unplanned = |job: &JobRecord| UnplannedJob {
            name: job.name.clone(),
            state: run.state_of(job),
            seconds: job.seconds,
        };
        let totals = |key: fn(&Job) -> String| {
            let timed = plan.jobs().filter_map(|job| {
                let time = JobTime::measured(self.result(job.index).seconds()?);
                Some((key(&job), Some(time), job.job_type().on_gpu))
            });
            totals_by(timed, |key| key)
        };
        ResultsReport {
            workflows: plan.workflows.iter().map(|name| name.to_string()).collect(),
            full_projects: self.selection.full_projects.clone(),
            lite_projects: self.selection.lite_projects.clone(),
            choice: self.choice.clone(),
            faults: self.faults.clone(),
            notes: self.notes(),
            jobs: plan.jobs().map(planned).collect(),
            failures: self.failures(),
            like_failures: like_failures::of_matrix(self),
            by_job: totals(|job| job.group().name.clone()),
            by_runner: totals(|job| job.runner()),
            unplanned: self.unplanned.iter().map(unplanned).collect(),
            outside: run.outside.iter().map(unplanned).collect(),
            ..outline(run, self.verdict(), time)
        }
    }
}

impl RunJobs {
    /// The report of a run that is not of a matrix.
    pub fn report(&self) -> ResultsReport {
        let listed = |(job, number): (&JobRecord, usize)| RunJobReport {
            id: number.to_string(),
            group: job_stem(&job.name).to_owned(),
            name: job.name.clone(),
            state: self.state_of(job),
            reason: self.reason_of(job),
            attempt: job.attempt,
            seconds: JobTime::of(job).map(|time| time.seconds),
            wait_seconds: job.wait_seconds,
            blocked_by: None,
        };
        let totals = |key: fn(&JobRecord) -> &str| {
            let jobs = self.outside.iter().filter(|job| !key(job).is_empty());
            let timed = jobs.filter_map(|job| Some((key(job), Some(JobTime::of(job)?), false)));
            totals_by(timed, str::to_owned)
        };
        ResultsReport {
            notes: Vec::from_iter(untimed_note(self.outside.iter())),
            jobs: self.outside.iter().zip(1..).map(listed).collect(),
            like_failures: like_failures::of_workflow(self),
            by_job: totals(|job| job_stem(&job.name)),
            by_runner: totals(|job| &job.runner),
            ..outline(self, self.verdict(), self.total())
        }
    }

    /// The time that the jobs outside a matrix took, failed ones included.
    pub fn total(&self) -> TimeTotal {
        let times = self.outside.iter().filter_map(JobTime::of);
        times.map(|time| (Some(time), false)).collect()
    }
}

/// A report with no jobs yet.
fn outline(run: &RunJobs, verdict: RunVerdict, time: TimeTotal) -> ResultsReport {
    let workflow = run
        .about
        .workflow_file
        .as_ref()
        .unwrap_or(&run.about.workflow_name);
    ResultsReport {
        version: VERSION,
        green: verdict.is_green(),
        verdict: verdict.verdict,
        summary: verdict.summary,
        seconds: time.seconds,
        time,
        run: (run.about.id > 0).then(|| run.about.id.to_string()),
        head_sha: run.head_sha().map(str::to_owned),
        workflows: Vec::from_iter((!workflow.is_empty()).then(|| workflow.clone())),
        full_projects: None,
        lite_projects: Vec::new(),
        choice: None,
        faults: run.faults.clone(),
        notes: Vec::new(),
        jobs: Vec::new(),
        failures: Vec::new(),
        like_failures: Vec::new(),
        by_job: Vec::new(),
        by_runner: Vec::new(),
        unplanned: Vec::new(),
        outside: Vec::new(),
    }
}

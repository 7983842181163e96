//! A run over the plan, written out.

use fanout_gates::{LegState, SeenJob};
use fanout_matrix::Job;
use fanout_syntax::VERSION;

use super::join::state_of;
use super::{FailureReport, RunOverlay, TimeTotal};

fanout_syntax::reports! {
    pub struct ResultsReport {
        pub version: u32,
        /// Whether every job of the plan is green, and there are no `faults`.
        pub green: bool,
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
        /// The plan's jobs, in CI's order.
        pub jobs: Vec<RunJobReport>,
        pub failures: Vec<FailureReport>,
        /// Jobs of the run that are named as the matrix names them, and that the plan lacks.
        pub unplanned: Vec<UnplannedJob>,
        /// The run's other jobs, which are not of the matrix.
        pub outside: Vec<UnplannedJob>,
    }

    pub struct RunJobReport {
        /// CI's id in the plan.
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

pub fn results_report(overlay: &RunOverlay) -> ResultsReport {
    let (plan, run, time) = (&overlay.plan, &overlay.run, overlay.total());
    let planned = |job: Job| {
        let result = overlay.result(job.index);
        RunJobReport {
            id: job.id(),
            group: job.group().name.clone(),
            name: job.name(),
            state: result.state,
            reason: overlay.reason(job.index),
            attempt: result.seen.as_ref().and_then(|seen| seen.attempt),
            seconds: result.seconds(),
            wait_seconds: result.wait_seconds(),
            blocked_by: result.blocked_by.map(|producer| plan.job(producer).id()),
        }
    };
    let unplanned = |job: &SeenJob| UnplannedJob {
        name: job.name.clone(),
        state: state_of(job, run),
        seconds: job.seconds,
    };
    ResultsReport {
        version: VERSION,
        green: overlay.is_green(),
        summary: overlay.summary(),
        seconds: time.seconds,
        time,
        run: (run.about.id > 0).then(|| run.about.id.to_string()),
        head_sha: run.head_sha().map(str::to_owned),
        workflows: plan.workflows.iter().map(|name| name.to_string()).collect(),
        full_projects: overlay.selection.full_projects.clone(),
        lite_projects: overlay.selection.lite_projects.clone(),
        choice: overlay.choice.clone(),
        faults: overlay.faults.clone(),
        notes: overlay.notes(),
        jobs: plan.jobs().map(planned).collect(),
        failures: overlay.failures(),
        unplanned: overlay.unplanned.iter().map(unplanned).collect(),
        outside: run.outside.iter().map(unplanned).collect(),
    }
}

//! A run's states and a plan's times, as the table, the graph and the details show them.

use std::rc::Rc;

use fanout_engine::{JobTime, PlanTimes, RunJobs, RunOverlay, TimeTotal};
use fanout_gates::LegState;
use fanout_matrix::JobIndex;
use fanout_syntax::Order;
use fanout_syntax::shortened_job_name;
use rustc_hash::FxHashMap;

use super::{
    ColumnStyle, DetailPart, DetailSection, JobSheet, JobStatus, SheetCell, SheetColumn, StatusTone,
};

impl From<LegState> for JobStatus {
    fn from(state: LegState) -> Self {
        let tone = match state {
            LegState::Green => StatusTone::Good,
            LegState::Red => StatusTone::Bad,
            LegState::Skipped | LegState::Absent => StatusTone::Doubtful,
            LegState::Pending => StatusTone::Neutral,
        };
        Self {
            label: state.name(),
            plural: None,
            tone,
        }
    }
}

impl JobSheet {
    /// Adds each job's state and its time in this run. The sheet must be of the overlay's plan.
    pub fn with_run(self, overlay: &Rc<RunOverlay>) -> Self {
        let [states, cells, totals, details] = [(); 4].map(|()| overlay.clone());
        let cell =
            move |job: usize| time_cell(cells.result(job.into()).seconds().map(JobTime::measured));
        let total = move |jobs: &[usize]| totals.total_of(indices(jobs)).short_label();
        let sheet = self
            .with_status(move |job| states.result(job.into()).state.into())
            .with_details(move |job| Some(run_details(&details, job.into())));
        match overlay.total().jobs {
            0 => sheet,
            _ => sheet.with_column(
                SheetColumn::new("time", "Time", ColumnStyle::Number, cell).with_total(total),
            ),
        }
    }

    /// Adds the state and time of each of a workflow's legs that the run has, found by its name.
    pub fn with_workflow_run(self, run: &RunJobs) -> Self {
        let mut jobs = Vec::from_iter(&run.outside);
        // Of several jobs with one name, the worst comes last and so is kept.
        jobs.order_by_key(|job| job.badness());
        let by_name: FxHashMap<&str, _> = jobs.into_iter().map(|job| (&*job.name, job)).collect();
        let result = |leg: usize| {
            let name = self.source.name(leg);
            let job =
                (by_name.get(&*name)).or_else(|| by_name.get(&*shortened_job_name(&name)?))?;
            Some((
                JobStatus::from(run.state_of(job)),
                JobTime::of(job),
                run.reason_of(job),
            ))
        };
        let results: Rc<Vec<_>> = Rc::new((0..self.count()).map(result).collect());
        let [states, times, totals, details] = [(); 4].map(|()| results.clone());
        let state = move |leg: usize| {
            states[leg]
                .as_ref()
                .map_or("", |result| result.0.label)
                .to_owned()
                .into()
        };
        let time = move |leg: usize| time_cell(times[leg].as_ref().and_then(|result| result.1));
        let total = move |legs: &[usize]| {
            let times = legs.iter().filter_map(|&leg| totals[leg].as_ref()?.1);
            TimeTotal::from_iter(times.map(|time| (Some(time), false))).short_label()
        };
        self.with_column(SheetColumn::new(
            "result",
            "In the run",
            ColumnStyle::Short,
            state,
        ))
        .with_column(SheetColumn::new("time", "Time", ColumnStyle::Number, time).with_total(total))
        .with_details(move |leg| {
            let (status, _, reason) = details[leg].clone()?;
            let parts = vec![DetailPart::Notice(status.tone, reason)];
            Some(DetailSection {
                title: "In the run",
                parts,
            })
        })
    }

    /// Adds each job's usual time, with `~` before an estimate. It is for a sheet without a run.
    pub fn with_times(self, times: &Rc<PlanTimes>) -> Self {
        let [cells, totals] = [(); 2].map(|()| times.clone());
        let cell = move |job: usize| time_cell(cells.time(job.into()));
        let total = move |jobs: &[usize]| totals.total_of(indices(jobs)).short_label();
        self.with_column(
            SheetColumn::new("time", "Time", ColumnStyle::Number, cell).with_total(total),
        )
    }
}

fn indices(jobs: &[usize]) -> impl Iterator<Item = JobIndex> {
    jobs.iter().map(|&job| job.into())
}

fn time_cell(time: Option<JobTime>) -> SheetCell {
    SheetCell {
        order: time.map_or(0, |time| time.seconds),
        ..time.map(JobTime::label).unwrap_or_default().into()
    }
}

fn run_details(overlay: &RunOverlay, job: JobIndex) -> DetailSection {
    let result = overlay.result(job);
    let times = [
        ("Ran for", result.seconds()),
        ("Waited for a runner", result.wait_seconds()),
    ];
    let times = times.map(|(name, seconds)| {
        (
            name.to_owned(),
            seconds
                .map(|seconds| JobTime::measured(seconds).label())
                .unwrap_or_default(),
        )
    });
    let mut parts = vec![
        DetailPart::Notice(JobStatus::from(result.state).tone, overlay.reason(job)),
        DetailPart::Facts(times.into()),
    ];
    let failure = (result.state == LegState::Red).then(|| overlay.failure(overlay.plan.job(job)));
    if let Some(bisect) = failure.and_then(|failure| failure.bisect) {
        parts.push(DetailPart::Remark(bisect.advice()));
        parts.push(DetailPart::Snippet {
            what: "the bisect command",
            text: bisect.command,
        });
    }
    let title = if overlay.run.is_made_up() {
        "In the made-up run"
    } else {
        "In the run"
    };
    DetailSection { title, parts }
}

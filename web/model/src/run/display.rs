//! What the page's views show of a run: its states in its own workflow, and its times in any.

use std::rc::Rc;

use fanout_engine::{
    PlanTimes, Repository, Review, RunOverlay, TextCursor, TimeTotal, TimesDiff, Timings,
};
use fanout_gates::{GateResult, LegState};
use fanout_matrix::{JobIndex, Plan, Selection, Tally};
use fanout_syntax::Span;
use rustc_hash::FxHashMap;

use super::loading::RunDownload;
use crate::coverage::Coverage;
use crate::sheet::{JobSheet, JobStatus, StatusTone};

/// A run and the matrix that it was made from. Later edits change nothing here.
pub struct MatrixResults {
    pub overlay: Rc<RunOverlay>,
    /// None if no job of the run succeeded.
    pub timings: Option<Rc<Timings>>,
}

/// One workflow with a run laid over it.
pub struct RunDisplay {
    /// For the run's own workflow, it has only the projects that the run built.
    pub plan: Rc<Plan>,
    /// The run over the matrix as it is now, with any edits. None in any other workflow.
    pub overlay: Option<Rc<RunOverlay>>,
    pub times: Option<Rc<PlanTimes>>,
}

/// How some jobs went, for an entry's margin, a cell of the grid or a runner pool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JobsMark {
    /// The worst state among them, and how many have it. None outside the run's workflow.
    pub worst: Option<(JobStatus, usize)>,
    pub total: TimeTotal,
    /// All the states, and the time in whole words.
    pub description: String,
}

impl JobsMark {
    /// "2 red". None when all are green, which needs no words.
    pub fn trouble(&self) -> Option<String> {
        let (status, count) = self
            .worst
            .filter(|worst| worst.0 != LegState::Green.into())?;
        Some(format!("{count} {}", status.label))
    }

    /// For a margin: "✕2 · 3.1 h". A sign stands for the state, so that colour never does alone.
    pub fn label(&self) -> String {
        let sign = self.worst.map(|(status, count)| match status.tone {
            StatusTone::Good => "✓".to_owned(),
            StatusTone::Bad => format!("✕{count} ·"),
            StatusTone::Doubtful => format!("!{count} ·"),
            StatusTone::Neutral => format!("…{count} ·"),
        });
        format!(
            "{} {}",
            sign.unwrap_or_default(),
            self.total.shortest_label()
        )
        .trim_matches([' ', '·'])
        .to_owned()
    }
}

impl MatrixResults {
    /// `origin` is the repository on GitHub that the matrix was fetched from, if it was.
    pub fn new(
        repository: &Repository,
        open: &RunDownload,
        origin: Option<&str>,
    ) -> GateResult<Self> {
        let origins = Vec::from_iter(origin.map(str::to_owned));
        let overlay = RunOverlay::new(repository, &open.run, &Selection::default(), &origins)?;
        Ok(Self {
            overlay: Rc::new(overlay),
            timings: Timings::new(repository, None, &open.evidence)
                .ok()
                .map(Rc::new),
        })
    }

    pub fn workflow(&self) -> &str {
        let workflows = &self.overlay.selection.workflows;
        workflows.first().map_or("", String::as_str)
    }

    /// How many of the run's failed jobs the matrix on show no longer has.
    pub fn failures_edited_out(&self, display: &RunDisplay) -> usize {
        let all = self.overlay.failed_jobs().count();
        (display.overlay.as_ref()).map_or(0, |now| all.saturating_sub(now.failed_jobs().count()))
    }

    pub fn display(&self, repository: &Repository, workflow: &str) -> RunDisplay {
        let RunOverlay { run, selection, .. } = &*self.overlay;
        let overlay = (workflow == self.workflow()).then(|| {
            Rc::new(RunOverlay::over(
                repository.plan_of(selection),
                run.clone(),
                selection.clone(),
            ))
        });
        let plan = overlay
            .as_ref()
            .map_or_else(|| repository.plan(workflow), |overlay| overlay.plan.clone());
        let times = self
            .timings
            .clone()
            .map(|timings| Rc::new(PlanTimes::new(plan.clone(), timings)));
        RunDisplay {
            plan,
            overlay,
            times,
        }
    }

    /// What the change from `old` to `new` does to the hours.
    pub fn times_diff(&self, old: &Rc<Plan>, new: &Rc<Plan>) -> Option<TimesDiff> {
        let timed = |plan: &Rc<Plan>| Some(PlanTimes::new(plan.clone(), self.timings.clone()?));
        TimesDiff::new(&timed(old)?, &timed(new)?)
    }

    pub fn add_to_review(&self, review: &mut Review) {
        review.add_run(&self.overlay);
        self.timings
            .iter()
            .for_each(|timings| review.add_times(timings));
    }
}

impl RunDisplay {
    pub fn sheet(&self) -> JobSheet {
        let sheet = JobSheet::of_plan(self.plan.clone());
        match (&self.overlay, &self.times) {
            (Some(overlay), _) => sheet.with_run(overlay),
            (None, Some(times)) => sheet.with_times(times),
            (None, None) => sheet,
        }
    }

    /// None for no jobs, and where the run says nothing of them.
    pub fn mark(&self, jobs: &[JobIndex]) -> Option<JobsMark> {
        let jobs = || jobs.iter().copied();
        jobs().next()?;
        let Some(overlay) = &self.overlay else {
            let total = self.times.as_ref()?.total_of(jobs());
            return Some(JobsMark {
                worst: None,
                total,
                description: total.label(),
            });
        };
        let (total, states) = (overlay.total_of(jobs()), overlay.states_label(jobs()));
        Some(JobsMark {
            worst: overlay
                .states(jobs())
                .first()
                .map(|&(state, count)| (state.into(), count)),
            total,
            description: if total.jobs == 0 {
                states
            } else {
                format!("{states}; {}", total.label())
            },
        })
    }

    /// The jobs of the entry that the cursor is in. The plan may have fewer than the whole workflow.
    pub fn jobs_under(&self, (source, offset): TextCursor) -> Vec<JobIndex> {
        let entry = self.plan.entry_at(source, offset);
        entry
            .map(|entry| self.plan.jobs_of(entry))
            .unwrap_or_default()
    }

    pub fn entry_marks(&self) -> Vec<(Span, JobsMark)> {
        let entries = self.plan.entries.iter_enumerated();
        entries
            .filter_map(|(index, entry)| {
                Some((entry.span(), self.mark(&self.plan.jobs_of(index))?))
            })
            .collect()
    }

    /// By row and column of a grid of this plan.
    pub fn cell_marks(&self, grid: &Coverage) -> FxHashMap<(usize, usize), JobsMark> {
        let [mut rows, mut columns] = [&grid.rows, &grid.columns].map(|texts| {
            let mut tally = Tally::default();
            texts
                .iter()
                .for_each(|text| _ = tally.place(|out| out.push_str(text)));
            tally
        });
        self.marks_by(|job| {
            let job = self.plan.job(job);
            (
                rows.place(|out| grid.axes[0].write(&job, out)),
                columns.place(|out| grid.axes[1].write(&job, out)),
            )
        })
    }

    /// By runner label.
    pub fn pool_marks(&self) -> FxHashMap<String, JobsMark> {
        self.marks_by(|job| self.plan.job(job).runner())
    }

    fn marks_by<K: Eq + std::hash::Hash>(
        &self,
        mut key: impl FnMut(JobIndex) -> K,
    ) -> FxHashMap<K, JobsMark> {
        let mut groups = FxHashMap::<K, Vec<JobIndex>>::default();
        for job in self.plan.jobs() {
            groups.entry(key(job.index)).or_default().push(job.index);
        }
        groups
            .into_iter()
            .filter_map(|(key, jobs)| Some((key, self.mark(&jobs)?)))
            .collect()
    }
}

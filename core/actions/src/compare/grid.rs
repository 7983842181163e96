//! Every leg against the usual events.

use std::rc::Rc;

use fanout_syntax::{Code, Diagnostic, Order, sort_distinct};
use rustc_hash::FxHashMap;

use crate::event::{RunFacts, UsualEvent};
use crate::folder::WorkflowFolder;
use crate::run::{ActionsJob, MatrixValues, RunState};

#[derive(Clone, Debug, Default)]
pub struct EventGrid {
    /// The default branch that the events suppose.
    pub branch: String,
    /// Each leg that some event may run, in the order of the files and their jobs.
    pub legs: Vec<GridLeg>,
    /// A run passed one of Fanout's limits, so no leg is listed.
    pub is_cut_short: bool,
    pub errors: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct GridLeg {
    /// An index into the folder's files.
    pub file: usize,
    /// The leg as the first event that may run it shows it. No row has its `matrix`, which is half its size.
    pub job: Rc<ActionsJob>,
    /// Its state under each of [`UsualEvent::ALL`].
    pub states: Vec<RunState>,
    /// Its row under each event that lists it, since a name can depend on the event. Events that
    /// show it alike share one row, whose reasons are those of the first.
    pub rows: Vec<Option<Rc<ActionsJob>>>,
    /// Set if nothing can run it before the merge.
    pub late: Option<LateLeg>,
}

/// What first runs a leg that no pull request runs, or why none is meant to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LateLeg {
    Push,
    Schedule,
    /// A tag or a release; or a push, for a job that publishes and has no leg before the merge.
    Release,
    /// A push or a schedule, for a bot, a labeller, a scanner or a cache warmer.
    Housekeeping,
}

impl GridLeg {
    fn new(file: usize, event: UsualEvent, job: ActionsJob) -> Self {
        let job = Rc::new(job);
        Self {
            file,
            rows: UsualEvent::ALL
                .map(|own| (own == event).then(|| job.clone()))
                .into(),
            job,
            states: Vec::new(),
            late: None,
        }
    }

    pub fn state(&self, event: UsualEvent) -> RunState {
        self.states[event as usize]
    }

    pub fn row(&self, event: UsualEvent) -> Option<&ActionsJob> {
        self.rows[event as usize].as_deref()
    }

    fn set_row(&mut self, event: UsualEvent, job: ActionsJob) {
        if self
            .row(event)
            .is_some_and(|known| known.state == RunState::Runs)
        {
            return;
        }
        let is_alike = |known: &&Rc<ActionsJob>| {
            (known.state, &known.name, &known.runs_on) == (job.state, &job.name, &job.runs_on)
                && (&known.runner_group, &known.waits_for) == (&job.runner_group, &job.waits_for)
                && known.is_whole_job == job.is_whole_job
        };
        let alike = self.rows.iter().flatten().find(is_alike).cloned();
        self.rows[event as usize] = Some(alike.unwrap_or_else(|| Rc::new(job)));
    }
}

/// The rows of one run that are not skipped, by file and key.
pub(super) struct LiveRows<'a>(Vec<((usize, &'a str), &'a ActionsJob)>);

impl<'a> LiveRows<'a> {
    pub(super) fn new(rows: impl Iterator<Item = (usize, &'a ActionsJob)>) -> Self {
        let mut rows: Vec<_> = rows.map(|(file, job)| ((file, &*job.key), job)).collect();
        rows.order_by(|one, other| one.0.cmp(&other.0));
        Self(rows)
    }

    /// The last row with this key.
    fn get(&self, key: (usize, &str)) -> Option<&'a ActionsJob> {
        let (found, row) = self.0[..self.0.partition_point(|row| row.0 <= key)].last()?;
        (*found == key).then_some(row)
    }

    /// A leg may also hide in a row whose legs are unknown, and such a row may be some of the legs.
    pub(super) fn state(&self, file: usize, job: &ActionsJob) -> RunState {
        let key = &*job.key;
        if let Some(row) = self.get((file, key)) {
            return row.state;
        }
        let mut stems = key.match_indices([' ', '/']).map(|(end, _)| &key[..end]);
        let is_hidden =
            stems.any(|stem| self.get((file, stem)).is_some_and(|row| row.is_whole_job));
        let mut longer = self.0[self.0.partition_point(|row| row.0 < (file, key))..]
            .iter()
            .map_while(|((at, other), _)| other.strip_prefix(key).filter(|_| *at == file));
        let is_listed = job.is_whole_job && longer.any(|rest| rest.starts_with([' ', '/']));
        if is_hidden || is_listed {
            RunState::Unknown
        } else {
            RunState::Skipped
        }
    }
}

impl WorkflowFolder {
    /// `facts` holds what is true under every event, such as the repository's name.
    pub fn grid(&self, facts: &RunFacts) -> EventGrid {
        self.grid_by_event(facts, &|event| facts.under(event))
    }

    /// The same, where `facts_of` adds to them what holds under one event alone.
    pub fn grid_by_event(
        &self,
        facts: &RunFacts,
        facts_of: &dyn Fn(UsualEvent) -> RunFacts,
    ) -> EventGrid {
        let branch = facts
            .branch
            .as_deref()
            .unwrap_or_else(|| self.likely_branch());
        let mut grid = EventGrid {
            branch: branch.into(),
            ..EventGrid::default()
        };
        let mut places = FxHashMap::default();
        // Only one run is held at a time, since each may have 20,000 legs.
        for event in UsualEvent::ALL {
            let run = self.run(&facts_of(event));
            let is_own = |error: &Diagnostic| {
                self.files
                    .iter()
                    .any(|file| file.diagnostics.contains(error))
            };
            grid.is_cut_short = run
                .errors
                .iter()
                .any(|error| error.code == Code::LimitExceeded && !is_own(error));
            grid.errors.extend(run.errors);
            sort_distinct(&mut grid.errors);
            if grid.is_cut_short {
                grid.legs.clear();
                return grid;
            }
            for workflow in run.workflows {
                for mut job in workflow
                    .jobs
                    .into_iter()
                    .filter(|job| job.state != RunState::Skipped)
                {
                    job.matrix = MatrixValues::default();
                    let place = *places
                        .entry((workflow.file, job.key.clone()))
                        .or_insert(grid.legs.len());
                    match grid.legs.get_mut(place) {
                        Some(leg) => leg.set_row(event, job),
                        None => grid.legs.push(GridLeg::new(workflow.file, event, job)),
                    }
                }
            }
        }
        for event in UsualEvent::ALL {
            let column = LiveRows::new(
                grid.legs
                    .iter()
                    .filter_map(|leg| Some((leg.file, leg.row(event)?))),
            );
            let states: Vec<_> = grid
                .legs
                .iter()
                .map(|leg| column.state(leg.file, &leg.job))
                .collect();
            for (leg, state) in grid.legs.iter_mut().zip(states) {
                leg.states.push(state);
            }
        }
        self.mark_late_legs(&mut grid.legs, facts);
        grid.legs
            .order_by_key(|leg| (leg.file, self.outermost_job(leg.file, &leg.job)));
        grid
    }

    /// The index, in the file that the event starts, of the job that a row comes from.
    pub(super) fn outermost_job(&self, file: usize, row: &ActionsJob) -> Option<usize> {
        let id = row.id.split('/').next()?;
        self.files[file].jobs.iter().position(|job| job.id == id)
    }
}

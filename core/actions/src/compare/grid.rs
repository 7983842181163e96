//! Every leg against the usual events, and the legs that nothing tries before the merge.

use std::collections::{BTreeMap, BTreeSet};

use fanout_syntax::{Diagnostic, sort_distinct};

use crate::datum::{Datum, Pending};
use crate::event::{RunFacts, UsualEvent};
use crate::folder::WorkflowFolder;
use crate::run::{ActionsJob, FolderRun, RunState};

#[derive(Clone, Debug, Default)]
pub struct EventGrid {
    /// The default branch that the events suppose.
    pub branch: String,
    /// Each leg that some event may run, in the order of the files and their jobs.
    pub legs: Vec<GridLeg>,
    pub errors: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct GridLeg {
    /// An index into the folder's files.
    pub file: usize,
    /// The leg as the first event that may run it shows it.
    pub job: ActionsJob,
    /// Its state under each of [`UsualEvent::ALL`].
    pub states: Vec<RunState>,
    /// Its row under each event that lists it, since a name can depend on the event.
    pub rows: Vec<Option<ActionsJob>>,
    /// Set if nothing can run it before the merge.
    pub late: Option<LateLeg>,
}

/// What first runs a leg that no pull request runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LateLeg {
    Push,
    Schedule,
    /// A tag or a release; or a push, for a job that publishes and has no leg before the merge.
    Release,
}

impl GridLeg {
    pub fn state(&self, event: UsualEvent) -> RunState {
        self.states[event as usize]
    }

    pub fn row(&self, event: UsualEvent) -> Option<&ActionsJob> {
        self.rows[event as usize].as_ref()
    }
}

/// The rows of one run that are not skipped, by file and key.
struct LiveRows<'a>(BTreeMap<(usize, &'a str), &'a ActionsJob>);

impl<'a> LiveRows<'a> {
    fn of(run: &'a FolderRun) -> Self {
        let mut rows = BTreeMap::new();
        for (file, job) in run.live_jobs() {
            let row: &mut &ActionsJob = rows.entry((file, &*job.key)).or_insert(job);
            if job.state == RunState::Runs {
                *row = job;
            }
        }
        Self(rows)
    }

    /// A leg may also hide in a row whose legs are unknown, and such a row may be some of the legs.
    fn state(&self, file: usize, job: &ActionsJob) -> RunState {
        let key = &*job.key;
        if let Some(row) = self.0.get(&(file, key)) {
            return row.state;
        }
        let mut stems = key.match_indices([' ', '/']).map(|(end, _)| &key[..end]);
        let is_hidden = stems.any(|stem| {
            self.0
                .get(&(file, stem))
                .is_some_and(|row| row.is_whole_job)
        });
        let mut longer = self
            .0
            .range((file, key)..)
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
        let runs = UsualEvent::ALL.map(|event| self.run(&facts.under(event)));
        let columns = runs.each_ref().map(LiveRows::of);
        let early = before_the_merge(facts).map(|facts| self.run(&facts));
        let early = early.each_ref().map(LiveRows::of);
        let mut grid = EventGrid {
            branch: facts
                .branch
                .as_deref()
                .unwrap_or_else(|| self.likely_branch())
                .into(),
            ..EventGrid::default()
        };
        let early_rows = early.iter().flat_map(|rows| rows.0.values());
        let tried: BTreeSet<_> = early_rows.map(|job| job.span).collect();
        let mut seen = BTreeMap::new();
        for (file, job) in runs.iter().flat_map(FolderRun::live_jobs) {
            if seen.insert((file, &*job.key), ()).is_some() {
                continue;
            }
            let mut leg = GridLeg {
                file,
                job: job.clone(),
                states: columns
                    .iter()
                    .map(|column| column.state(file, job))
                    .collect(),
                rows: columns
                    .iter()
                    .map(|column| column.0.get(&(file, &*job.key)).copied().cloned())
                    .collect(),
                late: None,
            };
            if early
                .iter()
                .all(|rows| rows.state(file, job) == RunState::Skipped)
            {
                leg.late = self.lateness(&leg, tried.contains(&job.span));
            }
            grid.legs.push(leg);
        }
        let place = |leg: &GridLeg| {
            let top = leg.job.id.split('/').next();
            (
                leg.file,
                self.files[leg.file]
                    .jobs
                    .iter()
                    .position(|job| Some(&*job.id) == top),
            )
        };
        grid.legs.sort_by_cached_key(place);
        grid.errors = runs.iter().flat_map(|run| run.errors.clone()).collect();
        sort_distinct(&mut grid.errors);
        grid
    }

    /// `is_tried` says that other legs of its job run before the merge.
    fn lateness(&self, leg: &GridLeg, is_tried: bool) -> Option<LateLeg> {
        use UsualEvent::{Draft, Fork, MergeQueue, PullRequest, Push, Release, Schedule, Tag};
        let may_run = |event| leg.state(event) != RunState::Skipped;
        let mut declared = self.files.iter().flat_map(|file| &file.jobs);
        let deploys = !is_tried && declared.any(|job| job.span == leg.job.span && job.publishes);
        match () {
            _ if [PullRequest, Draft, Fork, MergeQueue]
                .into_iter()
                .any(may_run) =>
            {
                None
            }
            _ if may_run(Push) => Some(if deploys {
                LateLeg::Release
            } else {
                LateLeg::Push
            }),
            _ if may_run(Schedule) => Some(LateLeg::Schedule),
            _ => (may_run(Tag) || may_run(Release)).then_some(LateLeg::Release),
        }
    }
}

/// What else tries a change: any activity on an open pull request, and a push to its branch. That
/// branch has the name under which CCCL and others mirror a pull request.
fn before_the_merge(facts: &RunFacts) -> [RunFacts; 2] {
    let (mut active, mut pushed) = (
        facts.under(UsualEvent::PullRequest),
        facts.under(UsualEvent::Branch),
    );
    let action = Pending::present("github.event.action").other_than("closed".into());
    active.add_github(vec!["event".into(), "action".into()], &action.into());
    active.add_github(
        vec!["event".into(), "label".into()],
        &Pending::named("github.event.label").into(),
    );
    pushed.add_github(vec!["ref_name".into()], &Datum::from("pull-request/1"));
    [active, pushed]
}

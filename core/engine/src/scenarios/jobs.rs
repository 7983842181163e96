//! The jobs that a scenario's filters choose from: those of GitHub's workflows, and of the matrix.

use std::rc::Rc;

use fanout_actions::{
    ActionsJob, CHANGED_PATHS, ChangedFile, FileChange, FolderRun, LegFilter, RunState, Scenario,
    UsualEvent, WorkflowFolder, WorkflowRun,
};
use fanout_matrix::{Job, JobFilter, PULL_REQUEST, Plan, Selection};
use fanout_syntax::Order;

use super::{JOBS_SHOWN, ScenarioJob};
use crate::change::Change;
use crate::document_kind::KnownPath;
use crate::preview::Preview;
use crate::repository::{Repository, Text};
use crate::workflows::EventQuestion;

/// The workflows of the matrix that a schedule runs.
const SCHEDULED: [&str; 2] = ["nightly", "weekly"];

/// Every job that any event could run.
pub(super) struct Universe<'a> {
    repository: &'a Repository,
    pub(super) folder: &'a WorkflowFolder,
    run: FolderRun,
    pub(super) plans: &'a [(Rc<str>, Rc<Plan>)],
}

impl<'a> Universe<'a> {
    pub(super) fn of(repository: &'a Repository) -> Self {
        let mut universe = Self::of_workflows(repository, &repository.all_workflows().folder);
        if repository.text(KnownPath::MATRIX).is_some() {
            universe.plans = &repository.checks().analysis.plans;
        }
        universe
    }

    pub(super) fn of_workflows(repository: &'a Repository, folder: &'a WorkflowFolder) -> Self {
        Self {
            repository,
            folder,
            run: folder.run_all(),
            plans: &[],
        }
    }
}

pub(super) struct EventJobs<'a> {
    universe: &'a Universe<'a>,
    pub(super) run: FolderRun,
    /// What the event runs of the matrix.
    plans: Vec<Rc<Plan>>,
    /// Whether the plans only may run, for want of the changed paths or the project map.
    is_matrix_unknown: bool,
}

impl<'a> EventJobs<'a> {
    pub(super) fn of(universe: &'a Universe<'a>, scenario: &Scenario) -> Result<Self, String> {
        let Universe {
            repository, folder, ..
        } = *universe;
        let modified = |path: &String| ChangedFile {
            path: path.clone(),
            change: Some(FileChange::Modified),
        };
        let question = EventQuestion {
            event: Some(scenario.event),
            values: scenario.values.clone(),
            paths: (scenario.paths.as_ref()).map(|paths| paths.iter().map(modified).collect()),
            ..EventQuestion::default()
        };
        // A scenario is a commit with no tag in its message, whatever the checkout holds.
        let change = Change {
            message: Some(String::new()),
            ..Change::default()
        };
        let mut jobs = Self {
            universe,
            run: folder.run(&question.facts(repository, &change, folder)?),
            plans: Vec::new(),
            is_matrix_unknown: false,
        };
        if scenario.event == UsualEvent::Schedule {
            let scheduled = universe
                .plans
                .iter()
                .filter(|plan| SCHEDULED.contains(&&*plan.0));
            jobs.plans.extend(scheduled.map(|plan| plan.1.clone()));
        } else if scenario.event.is_pull_request() && !universe.plans.is_empty() {
            let paths =
                (scenario.paths.as_ref()).map(|paths| Text::yours("paths", paths.join("\n")));
            let head = repository.clone().with(KnownPath::CHANGED_PATHS, paths);
            let preview = Preview::of_given(&head, "").ok();
            let selection =
                preview.map_or(Selection::workflow(PULL_REQUEST), |one| one.selection());
            jobs.is_matrix_unknown = selection.full_projects.is_none();
            jobs.plans.push(head.expand(&selection));
        }
        Ok(jobs)
    }

    /// The jobs that a filter takes, as this event leaves them. None if no event has one.
    pub(super) fn matching(&self, filter: &str) -> Option<Vec<ScenarioJob>> {
        let found = [self.legs(filter), self.matrix_jobs(filter)];
        found
            .into_iter()
            .flatten()
            .reduce(|legs, jobs| [legs, jobs].concat())
    }

    fn legs(&self, filter: &str) -> Option<Vec<ScenarioJob>> {
        let (folder, filter) = (self.universe.folder, LegFilter::new(filter));
        let matches = |(run, job): &(&WorkflowRun, &ActionsJob)| {
            filter.matches(&folder.files[run.file].file_name, job)
        };
        let known: Vec<_> = rows(&self.universe.run).filter(matches).collect();
        // A job that is not expanded here stands for the legs that it has in other events.
        let stands_for_one = |(run, job): &(&WorkflowRun, &ActionsJob)| {
            let is_part = |id: &str| {
                id.strip_prefix(&*job.id)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            };
            job.is_whole_job
                && known
                    .iter()
                    .any(|(other, leg)| other.file == run.file && is_part(&leg.id))
        };
        let mut chosen: Vec<_> = rows(&self.run)
            .filter(|row| matches(row) || stands_for_one(row))
            .collect();
        // A workflow that starts says more than one that is for another event.
        chosen.order_by_key(|(run, _)| run.starts == Some(false));
        let jobs = chosen.iter().map(|(run, job)| {
            // A job that runs does so because its `if` holds, or else because its workflow starts.
            let condition = job
                .reasons
                .iter()
                .find(|reason| reason.text.starts_with("`if: "));
            let reason = job.cause().or(condition).unwrap_or(&run.reason);
            ScenarioJob {
                name: if job.has_known_name() {
                    job.name.clone()
                } else {
                    job.id.to_string()
                },
                state: job.state,
                place: folder.source(reason.span.source).locate(reason.span.start),
                reason: reason.text.to_string(),
                waits_for: job.waits_for.clone(),
            }
        });
        (!known.is_empty() || !chosen.is_empty()).then(|| jobs.collect())
    }

    fn matrix_jobs(&self, filter: &str) -> Option<Vec<ScenarioJob>> {
        let workspace = &self.universe.plans.first()?.1.workspace;
        let filter = JobFilter::parse(workspace, filter).ok()?;
        let describe = |job: Job, state, reason: &str| {
            let entry = job.plan.entries[job.combination.entry].span();
            ScenarioJob {
                name: format!("{}: {}", job.group().name, job.name()),
                state,
                place: workspace.locate(entry),
                reason: reason.into(),
                waits_for: Vec::from_iter(
                    (state == RunState::Unknown).then(|| CHANGED_PATHS.into()),
                ),
            }
        };
        let own = self.plans.iter().flat_map(|plan| plan.jobs());
        let mut jobs: Vec<_> = (own.filter(|job| filter.matches(job)).take(JOBS_SHOWN))
            .map(|job| match self.is_matrix_unknown {
                true => describe(
                    job,
                    RunState::Unknown,
                    "The changed paths and the project map decide whether this entry runs.",
                ),
                false => describe(job, RunState::Runs, "This entry gives it."),
            })
            .collect();
        if jobs.is_empty() {
            let mut all = self
                .universe
                .plans
                .iter()
                .flat_map(|(name, plan)| plan.jobs().map(move |job| (name, job)));
            let (name, job) = all.find(|(_, job)| filter.matches(job))?;
            let reason = format!(
                "This entry of `{name}` gives it, and neither the event nor its paths select the entry."
            );
            jobs.push(describe(job, RunState::Skipped, &reason));
        }
        Some(jobs)
    }
}

fn rows(run: &FolderRun) -> impl Iterator<Item = (&WorkflowRun, &ActionsJob)> {
    (run.workflows.iter()).flat_map(|workflow| workflow.jobs.iter().map(move |job| (workflow, job)))
}

//! Scenarios written from what runs today.

use std::cmp::Reverse;

use fanout_actions::{Expectation, FolderRun, RunState, Scenario, UsualEvent, WorkflowFolder};
use fanout_syntax::{Order, distinct};

use super::failure;
use super::jobs::{EventJobs, Universe};
use crate::repository::Repository;

/// The largest folders of the root, for each of which a pull request is tried.
const FOLDERS: usize = 12;

fn expectation(must_run: bool, filter: String) -> Expectation {
    Expectation {
        must_run,
        filter,
        span: Default::default(),
    }
}

/// An item for each job whose state is certain, or one for a whole workflow that does not start.
fn expectations(
    folder: &WorkflowFolder,
    run: &FolderRun,
    names_workflows: bool,
) -> Vec<Expectation> {
    let mut found = Vec::new();
    for (index, file) in folder.asked().iter().enumerate() {
        let starts = || {
            run.workflows
                .iter()
                .filter(|workflow| workflow.file == index)
        };
        let workflow = match file.file_name.contains(' ') {
            true => format!("workflow:\"{}\"", file.file_name),
            false => format!("workflow:{}", file.file_name),
        };
        if starts().all(|workflow| workflow.starts == Some(false)) {
            found.push(expectation(false, workflow));
            continue;
        }
        for (id, _) in file.job_keys() {
            let rows = starts().flat_map(|workflow| &workflow.jobs);
            let states: Vec<_> = (rows.filter(|job| job.id.split('/').next() == Some(id)))
                .map(|job| job.state)
                .collect();
            let filter = if names_workflows {
                format!("{workflow} id:{id}")
            } else {
                format!("id:{id}")
            };
            if states.contains(&RunState::Runs) || !states.contains(&RunState::Unknown) {
                found.push(expectation(states.contains(&RunState::Runs), filter));
            }
        }
    }
    found
}

impl Repository {
    /// An event as an item of `scenarios`, with what it certainly does in these workflows.
    pub fn scenario_yaml(
        &self,
        mut scenario: Scenario,
        folder: &WorkflowFolder,
    ) -> Result<String, String> {
        let universe = Universe::of_workflows(self, folder);
        let jobs = EventJobs::of(&universe, &scenario)?;
        scenario.expectations = expectations(folder, &jobs.run, true);
        (scenario.expectations).retain(|item| failure(&jobs, item).is_none());
        match scenario.expectations.is_empty() {
            true => Err(
                "No job's state is certain for this event. Give the values that the jobs wait for."
                    .into(),
            ),
            false => Ok(scenario.to_yaml()),
        }
    }

    /// A whole `.github/fanout.yml`, all of which holds. The error says why there is none.
    pub fn draft_scenarios(&self) -> Result<String, String> {
        let universe = Universe::of(self);
        let jobs = universe.plans.iter().flat_map(|(_, plan)| plan.jobs());
        let projects = distinct(jobs.map(|job| format!("project:{}", job.project().key)));
        let mut scenarios = self.occasions();
        for scenario in &mut scenarios {
            let jobs = EventJobs::of(&universe, scenario)?;
            let mut items = expectations(
                universe.folder,
                &jobs.run,
                universe.folder.asked().len() > 1,
            );
            let both = |filter: &String| {
                [true, false].map(|must_run| expectation(must_run, filter.clone()))
            };
            items.extend(projects.iter().flat_map(both));
            items.retain(|item| failure(&jobs, item).is_none());
            scenario.expectations = items;
        }
        let (mut said, mut yaml) = (Vec::new(), String::new());
        let running = scenarios
            .iter()
            .filter(|one| one.event == UsualEvent::PullRequest);
        let running: Vec<_> = (running.flat_map(|one| &one.expectations))
            .filter(|item| item.must_run)
            .map(|item| item.filter.clone())
            .collect();
        for mut scenario in scenarios {
            // `never` is kept for what some pull request does run, since the rest is no news.
            let is_part = |whole: &str, filter: &str| {
                filter == whole || filter.starts_with(&format!("{whole} "))
            };
            (scenario.expectations).retain(|item| {
                item.must_run
                    || (scenario.event == UsualEvent::PullRequest
                        && running.iter().any(|other| is_part(&item.filter, other)))
            });
            let items = Vec::from_iter(
                scenario
                    .expectations
                    .iter()
                    .map(|item| (item.must_run, item.filter.clone())),
            );
            if !items.is_empty() && !said.contains(&items) {
                said.push(items);
                yaml += &scenario.to_yaml();
            }
        }
        match yaml.is_empty() {
            true => Err(
                "No job certainly runs on a usual event here, so there is nothing to draft.".into(),
            ),
            false => Ok(format!(
                "# What CI must run. `fanout test` checks it.\nversion: 1\nscenarios:\n{yaml}"
            )),
        }
    }

    /// A pull request for each large folder, and the events that follow a merge.
    fn occasions(&self) -> Vec<Scenario> {
        let root = |path: &str| path.find('/').map(|at| path[..=at].to_owned());
        let tracked = self.facts().tracked.as_deref().unwrap_or_default();
        let mut folders: Vec<_> = tracked.chunk_by(|a, b| root(a) == root(b)).collect();
        folders.retain(|files| files[0].contains('/') && !files[0].starts_with('.'));
        folders.order_by_key(|files| Reverse(files.len()));
        let scenario = |name: String, event, path: Option<&String>| Scenario {
            name,
            event,
            paths: path.map(|path| vec![path.clone()]),
            values: Vec::new(),
            expectations: Vec::new(),
        };
        let samples: Vec<_> = folders
            .iter()
            .take(FOLDERS)
            .map(|files| &files[files.len() / 2])
            .collect();
        let mut scenarios: Vec<_> = (samples.iter())
            .map(|path| {
                scenario(
                    format!("A change under {}", root(path).unwrap_or_default()),
                    UsualEvent::PullRequest,
                    Some(path),
                )
            })
            .collect();
        let first = samples.first().copied().or(tracked.last());
        if scenarios.is_empty() {
            scenarios.push(scenario(
                "A pull request".into(),
                UsualEvent::PullRequest,
                first,
            ));
        }
        scenarios.extend([
            scenario("The merge queue".into(), UsualEvent::MergeQueue, first),
            scenario(
                "A push to the default branch".into(),
                UsualEvent::Push,
                first,
            ),
            scenario("A tag".into(), UsualEvent::Tag, None),
            scenario("A scheduled run".into(), UsualEvent::Schedule, None),
        ]);
        scenarios
    }
}

//! Whether a required check comes.

use std::cell::LazyCell;
use std::cmp::Reverse;

use fanout_syntax::{named_enum, shared_ends};

use super::rules::RequiredCheck;
use super::survey::RepositoryView;
use crate::folder::WorkflowFolder;
use crate::run::{ActionsJob, FolderRun, RunState, WorkflowRun};

named_enum!(
    /// What becomes of a required check. Of several jobs with its name, the earliest state counts.
    CheckState {
        Reports = "reports",
        RunsOrSkipped = "runs-or-skipped",
        Skipped = "skipped",
        Unknown = "unknown",
        Never = "never",
        NotJudged = "not-judged",
    }
);

fanout_syntax::reports! {
    pub struct CheckStatus {
        pub name: String,
        pub state: CheckState,
    }
}

impl CheckState {
    pub(crate) fn of(name: &str, run: &FolderRun) -> Self {
        let states = run
            .workflows
            .iter()
            .filter(|run| run.may_report())
            .flat_map(|run| {
                let rows = run.jobs.iter().filter(|row| row.may_be_named(name));
                rows.map(|row| Self::of_row(name, run, row))
            });
        states
            .min_by_key(|&state| state as u8)
            .unwrap_or(Self::Never)
    }

    fn of_row(name: &str, run: &WorkflowRun, row: &ActionsJob) -> Self {
        let is_certain = run.starts == Some(true) && (row.has_known_name() || row.name == name);
        let has_one_name = !row.is_whole_job && !row.is_leg() && !row.id.contains('/');
        match row.state {
            // A skipped matrix or call is not expanded, so it reports its bare name alone.
            RunState::Skipped if row.is_whole_job && row.name != name => Self::Never,
            RunState::Skipped if is_certain => Self::Skipped,
            RunState::Runs if is_certain => Self::Reports,
            RunState::Unknown if is_certain && has_one_name => Self::RunsOrSkipped,
            _ => Self::Unknown,
        }
    }
}

/// The jobs of `run` that have this name, each with the file that starts it.
pub(crate) fn producers<'a>(
    folder: &'a WorkflowFolder,
    run: &'a FolderRun,
    name: &'a str,
) -> impl Iterator<Item = (usize, &'a ActionsJob)> {
    // A name that is all expression could be anything, which is no evidence.
    named_jobs(folder, run)
        .filter(move |(_, row)| !row.name.starts_with("${{") && row.may_be_named(name))
}

fn named_jobs<'a>(
    folder: &'a WorkflowFolder,
    run: &'a FolderRun,
) -> impl Iterator<Item = (usize, &'a ActionsJob)> {
    let started = (run.workflows.iter()).filter(|run| !folder.files[run.file].is_only_called());
    started.flat_map(|run| run.jobs.iter().map(|row| (run.file, row)))
}

/// Why a check that no job reports is a job's all the same.
pub(crate) enum Origin<'a> {
    /// A job has nearly its name.
    Near(&'a ActionsJob),
    /// A job had its name before the change.
    Removed,
    /// The rules ask GitHub Actions for it.
    Actions,
}

impl<'a> Origin<'a> {
    /// `any_event` is the folder's run with every workflow started.
    pub(crate) fn of(
        check: &RequiredCheck,
        folder: &'a WorkflowFolder,
        any_event: &'a FolderRun,
        base: Option<&WorkflowFolder>,
    ) -> Option<Self> {
        let had_it = |base: &WorkflowFolder| {
            (producers(base, &base.run_all(), &check.name).next()).is_some()
        };
        let rows = named_jobs(folder, any_event).map(|(_, row)| row);
        let near = rows.filter(|row| is_near(&row.name, &check.name) || row.id == check.name);
        let shared = |row: &ActionsJob| shared_ends(&row.name, &check.name).0;
        near.min_by_key(|row| {
            (
                Reverse(shared(row)),
                strsim::osa_distance(&row.name, &check.name),
            )
        })
        .map(Self::Near)
        .or_else(|| base.is_some_and(had_it).then_some(Self::Removed))
        .or_else(|| check.is_of_actions().then_some(Self::Actions))
    }
}

/// Whether two names differ by a slip, by their legs' values, by their callers, or by what one caller calls.
fn is_near(left: &str, right: &str) -> bool {
    let stem = |name: &str| {
        let bare = name.split(" (").next().unwrap_or(name);
        bare.rsplit(" / ").next().unwrap_or(bare).to_lowercase()
    };
    let starts = left.split_once(" / ").zip(right.split_once(" / "));
    if starts.is_some_and(|(left, right)| left.0 == right.0) {
        return true;
    }
    let (left, right) = (stem(left), stem(right));
    let slips = (left.len().min(right.len()) / 4).min(2);
    left.len().abs_diff(right.len()) <= slips && strsim::osa_distance(&left, &right) <= slips
}

impl WorkflowFolder {
    /// What becomes of each required check, in the run of one pull request.
    pub fn required_checks(
        &self,
        repository: &RepositoryView,
        run: &FolderRun,
    ) -> Vec<CheckStatus> {
        let any_event = LazyCell::new(|| self.run_all());
        let is_a_job = |check: &RequiredCheck| {
            producers(self, &any_event, &check.name).next().is_some()
                || Origin::of(check, self, &any_event, repository.base).is_some()
        };
        let status = |check: &RequiredCheck| CheckStatus {
            name: check.name.clone(),
            state: match CheckState::of(&check.name, run) {
                _ if check.is_of_another_app() => CheckState::NotJudged,
                CheckState::Never if !self.shows_every_job(repository) => CheckState::Unknown,
                CheckState::Never if !is_a_job(check) => CheckState::NotJudged,
                state => state,
            },
        };
        let checks = repository.rules.into_iter().flat_map(|rules| &rules.checks);
        checks.map(status).collect()
    }

    /// Whether a name that none of these files has is no job of the repository.
    pub(crate) fn shows_every_job(&self, repository: &RepositoryView) -> bool {
        let mut found = self.files.iter().flat_map(|file| &file.diagnostics);
        repository.has_all_workflows && !found.any(|found| found.is_error())
    }
}

//! What a repository's pull requests can run, worked out once for all that ask.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::rules::{MergeRules, RequiredCheck};
use crate::datum::Datum;
use crate::event::{CheckoutFacts, Occasion, RunFacts, UsualEvent};
use crate::folder::WorkflowFolder;
use crate::run::{ActionsJob, FolderRun, RunState, WorkflowRun};

/// What is known of the repository around a folder of workflows. A check that needs a part which
/// is missing says nothing.
#[derive(Clone, Default)]
pub struct RepositoryView<'a> {
    /// What holds for every event, such as the repository's name and its default branch.
    pub facts: RunFacts,
    pub tracked_paths: Option<&'a [String]>,
    /// All the branches of the remote.
    pub branches: Option<&'a [String]>,
    pub rules: Option<&'a MergeRules>,
    /// Whether the folder has every workflow of the repository.
    pub has_all_workflows: bool,
    /// The workflows before the change under review.
    pub base: Option<&'a WorkflowFolder>,
}

/// What a run makes of one declared job.
#[derive(Clone, Copy, Default)]
pub(crate) struct Standing {
    pub(crate) may_run: bool,
    /// A required check has its own name, so it passes when the job is skipped.
    pub(crate) is_required: bool,
    /// One of its legs, or a job that it calls, may be a required check.
    pub(crate) has_required_part: bool,
}

pub(crate) struct Survey<'a> {
    pub(crate) folder: &'a WorkflowFolder,
    pub(crate) repository: &'a RepositoryView<'a>,
    pub(crate) facts: RunFacts,
    pub(crate) run: FolderRun,
    /// By file, then by job.
    pub(crate) standings: Vec<Vec<Standing>>,
    /// For each file, the workflow that starts it or calls it, and whether a push does that.
    starters: Vec<Option<(usize, bool)>>,
    any_event: OnceCell<FolderRun>,
}

impl RepositoryView<'_> {
    /// The event on a branch of the repository, with nothing known of what it changes.
    pub(crate) fn facts_of(&self, event: UsualEvent, folder: &WorkflowFolder) -> RunFacts {
        let mut facts = self.facts.under(event);
        let known = facts.checkout.take().unwrap_or_default();
        let is_mirrored = (folder.asked().iter()).any(|file| file.builds_mirrored_pull_requests());
        facts.checkout = Some(CheckoutFacts {
            repository: known.repository,
            head_branch: Some("topic".into()),
            copies_pull_requests: known.copies_pull_requests || is_mirrored,
            ..CheckoutFacts::default()
        });
        facts
    }

    pub(crate) fn default_branch<'s>(&'s self, folder: &'s WorkflowFolder) -> &'s str {
        (self.facts.branch.as_deref()).unwrap_or_else(|| folder.likely_branch())
    }

    /// The required checks that a job may report.
    pub(crate) fn job_checks(&self) -> impl Iterator<Item = &RequiredCheck> {
        let checks = self.rules.into_iter().flat_map(|rules| &rules.checks);
        checks.filter(|check| !check.is_of_another_app())
    }
}

impl WorkflowRun {
    /// A `workflow_run` reports to the default branch, and not to the commit that set it off.
    pub(crate) fn may_report(&self) -> bool {
        self.starts != Some(false) && self.event.as_deref() != Some("workflow_run")
    }
}

impl<'a> Survey<'a> {
    pub(crate) fn of_pull_requests(
        folder: &'a WorkflowFolder,
        repository: &'a RepositoryView<'a>,
    ) -> Self {
        Self::new(
            folder,
            repository,
            repository.facts_of(UsualEvent::PullRequest, folder),
        )
    }

    /// The same workflows under another event.
    pub(crate) fn under(&self, event: UsualEvent) -> Self {
        let facts = self.repository.facts_of(event, self.folder);
        Self::new(self.folder, self.repository, facts)
    }

    pub(super) fn new(
        folder: &'a WorkflowFolder,
        repository: &'a RepositoryView<'a>,
        facts: RunFacts,
    ) -> Self {
        let run = folder.run(&facts);
        let mut starters = vec![None; folder.files.len()];
        let mut standings: Vec<_> = (folder.files.iter())
            .map(|file| vec![Standing::default(); file.jobs.len()])
            .collect();
        let reporting = || run.workflows.iter().filter(|run| run.may_report());
        let names: FxHashSet<_> = (reporting().flat_map(|run| &run.jobs))
            .map(|row| &*row.name)
            .collect();
        for workflow in reporting() {
            for row in &workflow.jobs {
                let is_named = |check: &RequiredCheck| match names.contains(&*check.name) {
                    // A name such as `${{ matrix.title }}` could be any, but not one that another job has.
                    true if row.name.starts_with("${{") => row.name == check.name,
                    _ => row.may_be_named(&check.name),
                };
                let may_be_required = repository.job_checks().any(is_named);
                let is_required = repository.rules.is_some_and(|rules| rules.requires(row));
                let chain = folder.call_chain(workflow.file, &row.id);
                for (place, &(file, job)) in chain.iter().enumerate() {
                    let is_own = is_required && place + 1 == chain.len() && !row.is_leg();
                    let standing = &mut standings[file][job];
                    standing.may_run |= row.state != RunState::Skipped;
                    standing.is_required |= is_own;
                    standing.has_required_part |= may_be_required && !is_own;
                    // The pull request's own run comes after that of the push, and replaces it.
                    starters[file] = Some((workflow.file, workflow.side_event.is_some()));
                }
            }
        }
        Self {
            folder,
            repository,
            facts,
            run,
            standings,
            starters,
            any_event: OnceCell::new(),
        }
    }

    /// The `github` context of a file's jobs, unless the run does not reach the file.
    pub(crate) fn github(&self, file: usize) -> Option<Datum> {
        let (starter, is_push) = self.starters[file]?;
        let (file, branch) = (
            &self.folder.files[starter],
            self.repository.default_branch(self.folder),
        );
        let occasion = match is_push {
            true => Occasion::side_push(file, &self.facts, branch),
            false => Occasion::all(file, &self.facts, branch, &mut Default::default())
                .into_iter()
                .next(),
        };
        occasion.map(|occasion| occasion.github)
    }

    pub(crate) fn any_event(&self) -> &FolderRun {
        self.any_event.get_or_init(|| self.folder.run_all())
    }
}

impl WorkflowFolder {
    /// Every workflow as if it had started, with nothing known of the event.
    pub fn run_all(&self) -> FolderRun {
        let mut facts = RunFacts::default();
        facts.started = true;
        self.run(&facts)
    }

    /// The file and the job that each part of a row's id names, from the outermost caller on.
    pub(crate) fn call_chain(&self, mut file: usize, id: &str) -> Vec<(usize, usize)> {
        let mut chain = Vec::new();
        for part in id.split('/') {
            let jobs = &self.files[file].jobs;
            let Some(job) = jobs.iter().position(|job| job.id == part) else {
                break;
            };
            chain.push((file, job));
            file = self.callee(&jobs[job]).unwrap_or(file);
        }
        chain
    }
}

impl ActionsJob {
    pub(super) fn is_leg(&self) -> bool {
        !self.matrix.pairs().is_empty()
    }
}

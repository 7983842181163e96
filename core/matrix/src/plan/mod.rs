//! What CI would run for a request: merged jobs in CI's order, beside the errors that would stop it.

mod arrange;
mod devcontainers;
mod gather;
mod groups;
mod job;
mod merge;
mod reuse;
mod selection;

pub(crate) use devcontainers::{Image, devcontainers};
pub(crate) use gather::{Place, read_rules};
pub use groups::Group;
pub use job::Job;
pub use selection::{Part, Selection};

use std::ops::Range;
use std::rc::Rc;

use fanout_syntax::{Diagnostic, SourceId, Verdict, sort_distinct};

use crate::expand::{Budget, Combination, Config, Entry, Goal, Loss, Occurrence, Rule, Spec};
use crate::matrix::{Matrix, OVERRIDE};
use crate::workspace::Workspace;

pub struct Plan {
    pub workspace: Rc<Workspace>,
    /// The workflows that run, after the override has had its say.
    pub workflows: Vec<Rc<str>>,
    /// Whether the override ran in place of what was asked for.
    pub replaces_request: bool,
    pub parts: Vec<Part>,
    pub rules: Vec<Rule>,
    pub entries: Vec<Entry>,
    /// One for each entry.
    pub places: Vec<Place>,
    /// Those that were dropped too.
    pub combinations: Vec<Combination>,
    pub occurrences: Vec<Occurrence>,
    pub losses: Vec<Loss>,
    pub groups: Vec<Group>,
    /// If there are any, CI would run nothing, and the jobs are those of the sound entries.
    pub errors: Vec<Diagnostic>,
    slots: Vec<job::Slot>,
    job_of: Vec<u32>,
    origins: arrange::Buckets,
}

impl Workspace {
    pub fn plan(self: &Rc<Self>, selection: &Selection) -> Plan {
        Plan::new(self, selection, &mut Budget::default())
    }
}

impl Plan {
    pub(crate) fn new(
        workspace: &Rc<Workspace>,
        selection: &Selection,
        budget: &mut Budget,
    ) -> Self {
        Self::reusing(workspace, selection, budget, None)
    }

    fn reusing(
        workspace: &Rc<Workspace>,
        selection: &Selection,
        budget: &mut Budget,
        reuse: Option<&reuse::Reuse>,
    ) -> Self {
        let mut errors = workspace.errors();
        let (workflows, parts) = if errors.is_empty() {
            selection::choose(workspace, selection, &mut errors)
        } else {
            Default::default()
        };
        let gathered = gather::gather(workspace, &parts, Goal::Jobs, budget, reuse, &mut errors);
        let mut plan = Self {
            workspace: workspace.clone(),
            workflows,
            replaces_request: (selection.allow_override || selection.workflows.is_empty())
                && workspace.has_override(),
            parts,
            rules: gathered.rules,
            entries: gathered.entries,
            places: gathered.places,
            combinations: gathered.expansion.combinations,
            occurrences: gathered.expansion.occurrences,
            losses: gathered.expansion.losses,
            groups: Vec::new(),
            errors,
            slots: Vec::new(),
            job_of: Vec::new(),
            origins: Default::default(),
        };
        arrange::arrange(&mut plan);
        sort_distinct(&mut plan.errors);
        plan
    }

    pub fn matrix(&self) -> &Matrix {
        &self.workspace.matrix
    }

    pub fn verdict(&self) -> Verdict {
        Verdict::of(&self.errors)
    }

    pub fn is_accepted(&self) -> bool {
        self.errors.is_empty()
    }

    /// Whether the jobs are those of a non-empty `override`.
    pub fn is_override(&self) -> bool {
        matches!(self.workflows.as_slice(), [only] if &**only == OVERRIDE)
            && self.workspace.has_override()
    }

    pub fn job_count(&self) -> usize {
        self.slots.len()
    }

    pub fn job(&self, index: usize) -> Job<'_> {
        Job {
            plan: self,
            index,
            spec: self.spec(self.slots[index].occurrence),
        }
    }

    pub fn jobs(&self) -> impl ExactSizeIterator<Item = Job<'_>> + Clone {
        self.jobs_in(0..self.job_count())
    }

    pub fn jobs_in(&self, range: Range<usize>) -> impl ExactSizeIterator<Item = Job<'_>> + Clone {
        range.map(|index| self.job(index))
    }

    pub fn config(&self, combination: u32) -> Config<'_> {
        let combination = &self.combinations[combination as usize];
        Config {
            matrix: self.matrix(),
            entry: &self.entries[combination.entry as usize],
            combination,
        }
    }

    pub fn spec(&self, occurrence: u32) -> Spec<'_> {
        let Occurrence {
            combination,
            job,
            toolkit,
            role,
            ..
        } = self.occurrences[occurrence as usize];
        Spec {
            config: self.config(combination),
            job,
            toolkit,
            role,
        }
    }

    /// The place of the job that an occurrence merged into.
    pub fn job_of(&self, occurrence: u32) -> usize {
        self.job_of[occurrence as usize] as usize
    }

    pub fn part_of(&self, entry: usize) -> &Part {
        &self.parts[self.places[entry].part as usize]
    }

    /// The entry that a cursor is in.
    pub fn entry_at(&self, source: SourceId, offset: usize) -> Option<usize> {
        self.entries
            .iter()
            .position(|entry| entry.span().touches(source, offset))
    }

    pub fn combinations_of(&self, entry: usize) -> Range<u32> {
        let before = |entry| {
            self.combinations
                .partition_point(|combination| (combination.entry as usize) < entry)
                as u32
        };
        before(entry)..before(entry + 1)
    }

    pub fn occurrences_in(&self, combinations: Range<u32>) -> Range<u32> {
        let before = |end| {
            self.occurrences
                .partition_point(|occurrence| occurrence.combination < end) as u32
        };
        before(combinations.start)..before(combinations.end)
    }

    pub fn losses_in(&self, combinations: Range<u32>) -> &[Loss] {
        let before = |end| self.losses.partition_point(|loss| loss.combination < end);
        &self.losses[before(combinations.start)..before(combinations.end)]
    }

    /// The places of the jobs that an entry gives, alone or with others, in order.
    pub fn jobs_of(&self, entry: usize) -> Vec<usize> {
        let mut jobs: Vec<_> = self
            .occurrences_in(self.combinations_of(entry))
            .map(|at| self.job_of(at))
            .collect();
        jobs.sort();
        jobs.dedup();
        jobs
    }

    /// The entry that gives the most of these jobs; the last of them on a tie.
    pub fn largest_entry<'a>(&'a self, jobs: impl Iterator<Item = Job<'a>>) -> Option<&'a Entry> {
        let mut counts = rustc_hash::FxHashMap::<u32, usize>::default();
        jobs.for_each(|job| *counts.entry(job.combination.entry).or_default() += 1);
        let (entry, _) = counts
            .into_iter()
            .max_by_key(|&(entry, count)| (count, entry))?;
        self.entries.get(entry as usize)
    }
}

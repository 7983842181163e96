//! What CI would run for a request: merged jobs in CI's order, beside the errors that would stop it.

mod arrange;
mod buckets;
mod devcontainers;
mod gather;
mod groups;
mod job;
mod merge;
mod order;
mod reuse;
mod selection;
mod twins;

pub(crate) use devcontainers::{Image, devcontainers};
pub(crate) use gather::{EntryPlace, read_rules};
pub use groups::Group;
pub use job::Job;
pub use selection::{Part, Selection};
pub(crate) use twins::Twins;

use std::cell::OnceCell;
use std::rc::Rc;

use fanout_syntax::{Diagnostic, SourceId, Verdict, distinct, sort_distinct};
use index_vec::IndexVec;

use crate::expand::{
    Budget, Combination, Config, Entry, ExpansionTarget, Loss, Occurrence, Rule, Spec,
};
use crate::index::{
    CombinationIndex, EntryIndex, GroupIndex, Indices, JobIndex, OccurrenceIndex, PartIndex,
};
use crate::matrix::{Matrix, OVERRIDE};
use crate::workspace::Workspace;

pub struct Plan {
    pub workspace: Rc<Workspace>,
    /// The workflows that run, after the override has had its say.
    pub workflows: Vec<Rc<str>>,
    /// Whether the override ran in place of what was asked for.
    pub replaces_request: bool,
    pub parts: IndexVec<PartIndex, Part>,
    pub rules: Vec<Rule>,
    pub entries: IndexVec<EntryIndex, Entry>,
    /// Where each entry stands in its workflow.
    pub places: IndexVec<EntryIndex, EntryPlace>,
    /// Every combination, with those that a filter or an exclusion dropped.
    pub combinations: IndexVec<CombinationIndex, Combination>,
    pub occurrences: IndexVec<OccurrenceIndex, Occurrence>,
    pub losses: Vec<Loss>,
    pub groups: IndexVec<GroupIndex, Group>,
    /// If there are any, CI would run nothing, and the jobs are those of the sound entries.
    pub errors: Vec<Diagnostic>,
    merged: merge::Merged,
    /// Sorting by name is dear, and counting or checking the jobs can do without it.
    order: OnceCell<order::Order>,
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
        let gathered = gather::gather(
            workspace,
            &parts,
            ExpansionTarget::Jobs,
            budget,
            reuse,
            &mut errors,
        );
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
            groups: IndexVec::new(),
            errors,
            merged: merge::Merged::default(),
            order: OnceCell::new(),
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
        self.merged.jobs.len()
    }

    fn order(&self) -> &order::Order {
        self.order.get_or_init(|| order::Order::of(self))
    }

    /// Each job's group and first occurrence, in no particular order.
    pub(crate) fn unsorted_jobs(&self) -> impl Iterator<Item = (GroupIndex, &Occurrence)> {
        let jobs = self.merged.jobs.iter();
        jobs.map(|job| (job.group, &self.occurrences[job.occurrence]))
    }

    /// Whether merging has left some job in two places of one group.
    pub(crate) fn repeats_a_job(&self) -> bool {
        self.merged.has_repeats
    }

    pub fn job(&self, index: JobIndex) -> Job<'_> {
        Job {
            plan: self,
            index,
            spec: self.spec(self.order().slots[index].occurrence),
        }
    }

    pub fn jobs(&self) -> impl ExactSizeIterator<Item = Job<'_>> + Clone {
        self.jobs_in(Indices::first(self.job_count()))
    }

    pub fn jobs_in(
        &self,
        range: Indices<JobIndex>,
    ) -> impl ExactSizeIterator<Item = Job<'_>> + Clone {
        range.map(|index| self.job(index))
    }

    pub fn config(&self, combination: CombinationIndex) -> Config<'_> {
        let combination = &self.combinations[combination];
        Config {
            matrix: self.matrix(),
            entry: &self.entries[combination.entry],
            combination,
        }
    }

    pub fn spec(&self, occurrence: OccurrenceIndex) -> Spec<'_> {
        let Occurrence {
            combination,
            job,
            toolkit,
            role,
            is_described_as_producer,
            ..
        } = self.occurrences[occurrence];
        Spec {
            config: self.config(combination),
            job,
            toolkit,
            role,
            is_described_as_producer,
        }
    }

    /// The place of the job that an occurrence merged into.
    pub fn job_of(&self, occurrence: OccurrenceIndex) -> JobIndex {
        self.order().job_of[occurrence]
    }

    pub fn part_of(&self, entry: EntryIndex) -> &Part {
        &self.parts[self.places[entry].part]
    }

    /// The entry that a cursor is in.
    pub fn entry_at(&self, source: SourceId, offset: usize) -> Option<EntryIndex> {
        self.entries
            .position(|entry| entry.span().touches(source, offset))
    }

    pub fn combinations_of(&self, entry: EntryIndex) -> Indices<CombinationIndex> {
        let before = |entry| {
            self.combinations
                .raw
                .partition_point(|combination| combination.entry < entry)
                .into()
        };
        Indices::new(before(entry), before(entry + 1))
    }

    pub fn occurrences_in(
        &self,
        combinations: Indices<CombinationIndex>,
    ) -> Indices<OccurrenceIndex> {
        let before = |end| {
            self.occurrences
                .raw
                .partition_point(|occurrence| occurrence.combination < end)
                .into()
        };
        Indices::new(before(combinations.start()), before(combinations.end()))
    }

    pub fn losses_in(&self, combinations: Indices<CombinationIndex>) -> &[Loss] {
        let before = |end| self.losses.partition_point(|loss| loss.combination < end);
        &self.losses[before(combinations.start())..before(combinations.end())]
    }

    /// The places of the jobs that an entry gives, alone or with others, in order.
    pub fn jobs_of(&self, entry: EntryIndex) -> Vec<JobIndex> {
        distinct(
            self.occurrences_in(self.combinations_of(entry))
                .map(|at| self.job_of(at)),
        )
    }

    /// How many jobs an entry gives, alone or with others.
    pub fn job_count_of(&self, entry: EntryIndex) -> usize {
        let jobs = distinct(
            self.occurrences_in(self.combinations_of(entry))
                .map(|at| self.merged.job_of[at].raw()),
        );
        jobs.len()
    }

    /// The entry that gives the most of these jobs; the last of them on a tie.
    pub fn largest_entry<'a>(&'a self, jobs: impl Iterator<Item = Job<'a>>) -> Option<&'a Entry> {
        let mut counts = rustc_hash::FxHashMap::<EntryIndex, usize>::default();
        jobs.for_each(|job| *counts.entry(job.combination.entry).or_default() += 1);
        let (entry, _) = counts
            .into_iter()
            .max_by_key(|&(entry, count)| (count, entry))?;
        self.entries.get(entry)
    }
}

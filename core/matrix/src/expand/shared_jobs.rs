//! Entries that share one `jobs` list, through an alias or `<<`.
//!
//! CI copies an entry only when it crosses a list. For an entry with nothing to cross, it applies
//! `needs` and `job_map` to the list itself, and every entry that shares the list sees that.

use fanout_syntax::{Node, Span};
use rustc_hash::FxHashMap;

use super::{Budget, Entry, Named, Rule, TagAxis, Trace, complete_jobs};
use crate::index::EntryIndex;
use crate::matrix::{Id, JobType, Matrix, Tag};

type JobList = Vec<Id<JobType>>;

pub struct SharedJobs {
    /// The list as earlier entries left it.
    pub start: JobList,
    /// The list as later entries left it, if this entry never took a copy.
    pub end: Option<JobList>,
    /// The last other entry that changed it.
    pub changed_by: Span,
}

/// The lists that CI has changed so far in one run, by address, with the entry that did so last.
#[derive(Default)]
pub(crate) struct EditedLists(FxHashMap<*const Node, (JobList, Span)>);

fn address(entry: &Entry) -> Option<*const Node> {
    let list = entry.axis(Tag::Jobs)?.node.as_list()?;
    (entry.is_valid && !list.is_empty()).then_some(list.as_ptr())
}

fn crosses_nothing(axes: &[TagAxis]) -> bool {
    axes.iter()
        .all(|axis| !axis.is_crossed() || axis.node.as_list().is_none())
}

impl EditedLists {
    /// An exclusion can share a list too. CI reads the rules after the first workflow that has
    /// entries; a rule that crosses a list is copied then, and any other sees later changes as well.
    pub(crate) fn update(&self, rules: &mut [Rule], is_first_reading: bool) {
        for rule in rules
            .iter_mut()
            .filter(|rule| is_first_reading || crosses_nothing(&rule.axes))
        {
            let list = rule.node.get(Tag::Jobs.name()).and_then(Node::as_list);
            if let Some((jobs, _)) = list.and_then(|list| self.0.get(&list.as_ptr())) {
                rule.jobs.clone_from(jobs);
            }
        }
    }

    /// Follows CI through the entries of one workflow.
    pub(crate) fn follow(&mut self, matrix: &Matrix, entries: &mut [Entry], budget: &mut Budget) {
        let mut holders = Vec::new();
        for (index, entry) in entries.iter_mut().enumerate() {
            let Some(address) = address(entry) else {
                continue;
            };
            let edited = self.0.get(&address);
            entry.shared_jobs = edited.map(|(jobs, span)| {
                Box::new(SharedJobs {
                    start: jobs.clone(),
                    end: None,
                    changed_by: *span,
                })
            });
            if let Some(jobs) = edit_in_place(matrix, entry, budget) {
                if jobs != entry.starting_jobs() {
                    self.0.insert(address, (jobs.clone(), entry.span()));
                }
                if !crosses_after_editing(matrix, entry) {
                    holders.push((index, address, jobs));
                }
            }
        }
        for (index, address, own) in holders {
            let entry = &mut entries[index];
            if let Some((jobs, changed_by)) = self.0.get(&address).filter(|(jobs, _)| *jobs != own)
            {
                let start = entry.starting_jobs().to_vec();
                entry.shared_jobs = Some(Box::new(SharedJobs {
                    start,
                    end: Some(jobs.clone()),
                    changed_by: *changed_by,
                }));
            }
        }
    }
}

fn edit_in_place(matrix: &Matrix, entry: &Entry, budget: &mut Budget) -> Option<JobList> {
    let Named::Project(project) = entry
        .axis(Tag::Project)
        .filter(|_| crosses_nothing(&entry.axes))?
        .choice(0)?
        .names
    else {
        return None;
    };
    let mut jobs = entry.starting_jobs().to_vec();
    budget.values.spend(jobs.len(), entry.span()).ok()?;
    budget
        .comparisons
        .spend(jobs.len().saturating_mul(jobs.len()), entry.span())
        .ok()?;
    complete_jobs(matrix, project, &mut jobs, &mut Trace::default())
        .ok()
        .map(|()| jobs)
}

/// `all` always becomes a list, and `minmax` does when it finds two standards.
fn crosses_after_editing(matrix: &Matrix, entry: &Entry) -> bool {
    let Some(combination) = super::Combination::at(matrix, entry, EntryIndex::new(0), 0) else {
        return false;
    };
    let chosen = super::standards::choose_stds(super::Config {
        matrix,
        entry,
        combination: &combination,
    });
    let is_all = entry
        .axis(Tag::Std)
        .is_some_and(|axis| axis.node.as_text() == Some("all"));
    is_all || matches!(chosen, Ok(Some(bits)) if bits.count_ones() > 1)
}

impl Entry {
    pub fn starting_jobs(&self) -> &[Id<JobType>] {
        self.shared_jobs
            .as_ref()
            .map_or(&self.jobs, |shared| &shared.start)
    }
}

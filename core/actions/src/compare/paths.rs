//! What an edit of a path filter does to the repository's files.

use fanout_syntax::distinct;

use crate::changed_file::{ChangedFile, FileChange};
use crate::event::{RunFacts, UsualEvent};
use crate::folder::WorkflowFolder;
use crate::limits::Effort;
use crate::paths_filter::PathFilter;
use crate::workflow::{PatternList, WorkflowFile};

/// Edits whose jobs are found, which takes two runs of the whole folder each.
const TRACED_EDITS: usize = 8;

/// The files for which one edited filter now answers otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilterEdit<'a> {
    pub file_name: String,
    pub filter: EditedFilter,
    /// A change to one of these passed the filter, and no longer does.
    pub lost: Vec<&'a str>,
    pub gained: Vec<&'a str>,
    /// Some files could not be tried, for a limit or for a pattern that Fanout cannot match.
    pub is_partial: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EditedFilter {
    /// The `paths` or `paths-ignore` of these events, in the workflow of this name.
    Trigger {
        workflow: String,
        events: Vec<&'static str>,
    },
    /// A filter of `dorny/paths-filter`, with the ids of the jobs that the edit starts or stops.
    Step { name: String, jobs: Vec<String> },
}

impl<'a> FilterEdit<'a> {
    /// `answers` gives what the old and the new filter say of a path.
    fn new(
        file: &WorkflowFile,
        filter: EditedFilter,
        tracked: &[&'a str],
        answers: impl Fn(&str) -> [Option<bool>; 2],
    ) -> Self {
        let mut edit = Self {
            file_name: file.file_name.clone(),
            filter,
            lost: Vec::new(),
            gained: Vec::new(),
            is_partial: false,
        };
        for &path in tracked {
            match answers(path) {
                [Some(true), Some(false)] => edit.lost.push(path),
                [Some(false), Some(true)] => edit.gained.push(path),
                answers => edit.is_partial |= answers.contains(&None),
            }
        }
        edit
    }
}

impl WorkflowFolder {
    /// Each path filter that both sides have and that is written differently, tried on `tracked`.
    pub fn filter_edits<'a>(
        &self,
        base: &Self,
        facts: &RunFacts,
        tracked: &[&'a str],
    ) -> Vec<FilterEdit<'a>> {
        let (mut edits, effort) = (Vec::new(), Effort::default());
        for file in self.asked() {
            let Some(old) = base
                .files
                .iter()
                .find(|old| old.file_name == file.file_name)
            else {
                continue;
            };
            edits.extend(trigger_edits(old, file, tracked));
            let old_filters = base.step_filters(old);
            for (key, filter, is_every) in self.step_filters(file) {
                let is_edited = |old: &&(_, &PathFilter, bool)| {
                    old.0 == key && (written(old.1) != written(filter) || old.2 != is_every)
                };
                let Some(&(_, old, was_every)) = old_filters.iter().find(is_edited) else {
                    continue;
                };
                let tests = old.patterns().count() + filter.patterns().count();
                let answers = |path: &str| match effort.spend(tests, file.on) {
                    Ok(()) => [
                        old.takes(&modified(path), was_every),
                        filter.takes(&modified(path), is_every),
                    ],
                    Err(_) => [None; 2],
                };
                let step = |jobs| EditedFilter::Step {
                    name: filter.name.clone(),
                    jobs,
                };
                let mut edit = FilterEdit::new(file, step(Vec::new()), tracked, answers);
                if let Some(path) = edit
                    .lost
                    .first()
                    .or(edit.gained.first())
                    .filter(|_| edits.len() < TRACED_EDITS)
                {
                    let [before, after] = [base, self].map(|folder| folder.jobs_for(path, facts));
                    let either = before.iter().chain(&after);
                    let differing = either.filter(|id| before.contains(id) != after.contains(id));
                    edit.filter = step(distinct(differing.cloned()));
                }
                edits.push(edit);
            }
        }
        edits
    }

    /// Each filter of a file's steps, by its job, step and name, and whether every item must match.
    fn step_filters<'a>(
        &'a self,
        file: &'a WorkflowFile,
    ) -> Vec<([&'a str; 3], &'a PathFilter, bool)> {
        let mut found = Vec::new();
        for job in &file.jobs {
            for step in &job.filter_steps {
                let filters = self.filters_of(step).unwrap_or_default().iter();
                found.extend(
                    filters
                        .map(|filter| ([&*job.id, &step.id, &filter.name], filter, step.is_every)),
                );
            }
        }
        found
    }

    /// The ids of the jobs that a pull request may run if it changes only this path.
    fn jobs_for(&self, path: &str, facts: &RunFacts) -> Vec<String> {
        let mut facts = facts.under(UsualEvent::PullRequest);
        facts.paths = Some([modified(path)].into());
        distinct(self.run(&facts).live_jobs().map(|row| row.1.id.clone()))
    }
}

fn modified(path: &str) -> ChangedFile {
    ChangedFile {
        path: path.into(),
        change: Some(FileChange::Modified),
    }
}

fn written(filter: &PathFilter) -> Vec<(&Option<String>, &str)> {
    let items = filter.items.iter();
    items
        .flat_map(|item| item.patterns.iter().map(|glob| (&item.kinds, &*glob.text)))
        .collect()
}

/// Events that are edited to the same effect share one entry.
fn trigger_edits<'a>(
    old: &WorkflowFile,
    new: &WorkflowFile,
    tracked: &[&'a str],
) -> Vec<FilterEdit<'a>> {
    fn written(list: &PatternList) -> (&str, Vec<&str>) {
        (
            &list.key,
            list.patterns.iter().map(|pattern| &*pattern.text).collect(),
        )
    }
    let mut edits = Vec::<FilterEdit>::new();
    for event in ["pull_request", "pull_request_target", "push"] {
        let (Some(before), Some(after)) = (old.trigger(event), new.trigger(event)) else {
            continue;
        };
        let lists = [before.paths.as_ref(), after.paths.as_ref()];
        if lists[0].map(written) == lists[1].map(written) {
            continue;
        }
        let effort = Effort::default();
        let answers = |path: &str| {
            lists.map(|list| {
                list.map_or(Some(true), |list| {
                    list.admits(&path.into(), &effort).ok()?.ok()
                })
            })
        };
        let filter = EditedFilter::Trigger {
            workflow: new.name(),
            events: vec![event],
        };
        let edit = FilterEdit::new(new, filter, tracked, answers);
        let alike = edits
            .iter_mut()
            .find(|known| (&known.lost, &known.gained) == (&edit.lost, &edit.gained));
        match alike.map(|known| &mut known.filter) {
            Some(EditedFilter::Trigger { events, .. }) => events.push(event),
            _ => edits.push(edit),
        }
    }
    edits
}

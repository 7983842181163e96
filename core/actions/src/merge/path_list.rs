//! The two places where a workflow lists paths: a trigger, and a filter of `dorny/paths-filter`.

use crate::changed_file::{ChangedFile, FileChange};
use crate::folder::WorkflowFolder;
use crate::paths_filter::PathFilter;
use crate::workflow::{PatternList, WorkflowFile};

pub(crate) enum PathList<'a> {
    Trigger(&'a PatternList),
    Filter {
        filter: &'a PathFilter,
        is_every: bool,
    },
}

impl WorkflowFolder {
    pub(crate) fn path_lists<'a>(
        &'a self,
        file: &'a WorkflowFile,
    ) -> impl Iterator<Item = PathList<'a>> {
        let triggers = file
            .triggers
            .iter()
            .filter_map(|trigger| trigger.paths.as_ref());
        let filters = file
            .jobs
            .iter()
            .flat_map(|job| &job.filter_steps)
            .flat_map(|step| {
                let (filters, is_every) =
                    (self.filters_of(step).unwrap_or_default(), step.is_every);
                filters
                    .iter()
                    .map(move |filter| PathList::Filter { filter, is_every })
            });
        triggers.map(PathList::Trigger).chain(filters)
    }
}

pub(crate) fn modified(path: &str) -> ChangedFile {
    ChangedFile {
        path: path.into(),
        change: Some(FileChange::Modified),
    }
}

impl PathList<'_> {
    /// Whether a change to this file alone passes the list. None if a pattern cannot be matched.
    pub(crate) fn takes(&self, path: &str) -> Option<bool> {
        match self {
            Self::Trigger(list) => {
                let last = list.patterns.iter().rfind(|pattern| pattern.matches(path));
                Some(last.is_some_and(|pattern| !pattern.is_negated) != list.ignores())
            }
            Self::Filter { filter, is_every } => filter.takes(&modified(path), *is_every),
        }
    }

    pub(super) fn patterns(&self) -> Vec<&str> {
        match self {
            Self::Trigger(list) => list.patterns.iter().map(|pattern| &*pattern.text).collect(),
            Self::Filter { filter, .. } => filter.patterns().map(|glob| &*glob.text).collect(),
        }
    }
}

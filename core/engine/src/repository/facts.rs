//! What git or GitHub knows of a repository beyond the texts that were read.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fanout_actions::RunFacts;
use fanout_gates::ChangedPaths;
use fanout_syntax::distinct;
use rustc_hash::FxHashSet;

use super::Repository;
use crate::document_kind::DocumentKind;

/// Each part is None when the front end could not learn it whole.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RepositoryFacts {
    /// `OWNER/NAME` on GitHub.
    pub name: Option<String>,
    pub default_branch: Option<String>,
    /// Every branch of the remote. None in a shallow or single-branch clone.
    pub branches: Option<Vec<String>>,
    /// Every tracked path, sorted.
    pub tracked: Option<Rc<[String]>>,
    /// Those under `.github/`, sorted, where the whole list is not known.
    pub github_folder: Option<Rc<[String]>>,
    /// Paths that are known to have no file, where `tracked` cannot say.
    pub absent: BTreeSet<String>,
    /// Files that exist and could not be read, each with the reason.
    pub unread: BTreeMap<String, String>,
}

impl RepositoryFacts {
    /// What GitHub's contexts hold under every event. The error is a sentence.
    pub(crate) fn for_any_event(&self) -> Result<RunFacts, String> {
        let mut facts = RunFacts::default();
        facts.branch.clone_from(&self.default_branch);
        if let Some(name) = &self.name {
            facts.give("github.repository", name)?;
        }
        Ok(facts)
    }

    /// The tracked paths that start with `prefix`, if the list is known.
    pub fn tracked_under(&self, prefix: &str) -> Option<&[String]> {
        let part = (self.github_folder.as_deref()).filter(|_| prefix.starts_with(".github/"));
        let all = self.tracked.as_deref().or(part)?;
        let rest = &all[all.partition_point(|path| path.as_str() < prefix)..];
        Some(&rest[..rest.partition_point(|path| path.starts_with(prefix))])
    }

    /// The same repository before these changes. A path with no status is taken to be on both sides.
    pub fn before(&self, changes: &ChangedPaths) -> Self {
        let undo = |now: &[String]| {
            let changes = || changes.changes.iter();
            let added = changes().filter(|one| one.status.starts_with(['A', 'R', 'C']));
            let added: FxHashSet<&str> = added.map(|one| &*one.path).collect();
            let deleted = changes().filter(|one| one.status.starts_with('D'));
            let paths = (now.iter().filter(|path| !added.contains(path.as_str())))
                .chain(deleted.map(|one| &one.path))
                .chain(changes().flat_map(|one| &one.old_path));
            distinct(paths.cloned()).into()
        };
        Self {
            tracked: self.tracked.as_deref().map(undo),
            github_folder: self.github_folder.as_deref().map(undo),
            absent: BTreeSet::new(),
            unread: BTreeMap::new(),
            ..self.clone()
        }
    }

    pub(super) fn has(&self, path: &str) -> Option<bool> {
        if self.unread.contains_key(path) {
            return Some(true);
        }
        match self.tracked_under(path) {
            Some(under) => Some(under.first().is_some_and(|first| first == path)),
            None => self.absent.contains(path).then_some(false),
        }
    }
}

impl Repository {
    /// Whether a front end should read the file at this path, whatever the other files say.
    pub fn reads(path: &str) -> bool {
        DocumentKind::at(path).is_some()
    }

    /// The tracked files that a front end has yet to read. Reading one may make another wanted.
    pub fn wanted_paths(&self) -> Vec<String> {
        let under = |folder| self.facts.tracked_under(folder).unwrap_or_default();
        let known = under(".github/").iter().chain(under("ci/"));
        (known.filter(|path| Self::reads(path)))
            .cloned()
            .chain(
                self.filter_files()
                    .filter(|path| self.has(path) == Some(true)),
            )
            .filter(|path| self.text(path).is_none() && !self.facts.unread.contains_key(path))
            .collect()
    }
}

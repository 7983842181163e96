//! The change that the page holds: a pull request's, or else what was edited.

use fanout_actions::UsualEvent;
use fanout_engine::{Change, KnownPath, Provenance, Repository, Text};

use super::pull_request::PullRequestFacts;
use crate::session::{ChangeField, FileSide, InputSet};

impl InputSet {
    /// `base` is the one that these inputs feed.
    pub fn change(&self, base: &Repository) -> Change {
        let facts = self.pull_request();
        let has_base = facts.as_ref().is_none_or(|facts| {
            facts.has_base && (self.snapshots.is_none() || self.has_whole_base())
        });
        let facts = facts.unwrap_or_default();
        let paths = facts.changed_paths.clone().map(|listed| {
            (self.edited_paths()).fold(listed, |listed, path| format!("{listed}M\t{path}\n"))
        });
        let typed = |field| self.typed(field).map(String::from);
        let paths = (typed(ChangeField::Paths).or(paths))
            .filter(|paths| facts.number > 0 || !paths.trim().is_empty());
        // Paths that are typed to try the samples are a question, and do not put the samples away.
        let is_own = |path| self.file(path).is_some_and(|file| !file.origin.is_sample());
        let provenance = match self.has_repository()
            || is_own(KnownPath::MATRIX)
            || is_own(KnownPath::PROJECT_MAP)
        {
            true => Provenance::Yours,
            false => Provenance::Sample,
        };
        Change {
            base: has_base.then(|| base.clone()),
            base_note: self.base_note(&facts).filter(|_| has_base),
            paths: paths.map(|paths| Text::new("the changed paths", paths, provenance)),
            has_supposed_paths: self.typed(ChangeField::Paths).is_some(),
            message: typed(ChangeField::Message).or(facts.message),
            branch: facts.head_branch,
            base_branch: Some(facts.base_branch).filter(|name| !name.is_empty()),
            event: match (facts.is_draft, facts.is_from_fork) {
                (_, true) => Some(UsualEvent::Fork),
                (true, _) => Some(UsualEvent::Draft),
                _ => None,
            },
            values: facts.values,
            ..Change::default()
        }
    }

    fn base_note(&self, facts: &PullRequestFacts) -> Option<String> {
        match facts
            .base_commit
            .as_deref()
            .and_then(|commit| commit.get(..7))
        {
            Some(commit) => Some(format!(
                "The base is {commit}, the merge base with {}.",
                facts.base_branch
            )),
            None if facts.number > 0 || self.files(FileSide::Base).is_empty() => None,
            None => Some(format!("The base is {}.", self.base_label())),
        }
    }

    pub(super) fn edited_paths(&self) -> impl Iterator<Item = &str> {
        let files = self.files(FileSide::Head).iter();
        let edited = files.filter(|(path, file)| {
            // Gates' own samples are no part of a repository.
            let is_gate_sample = file.origin.is_sample() && path.ends_with(".json");
            file.is_edited() && !path.starts_with('<') && !is_gate_sample
        });
        edited.map(|(path, _)| path.as_str())
    }
}

//! A change to a repository: what it starts from, what it touches and what it says.

use std::collections::BTreeSet;

use fanout_actions::UsualEvent;
use fanout_gates::{ChangedPaths, GateResult};

use crate::document_kind::KnownPath;
use crate::repository::{Repository, Text};

/// Each part is None when the front end could not learn it.
#[derive(Clone, Default, PartialEq)]
pub struct Change {
    /// The repository before the change.
    pub base: Option<Repository>,
    /// A sentence that says how the base was found.
    pub base_note: Option<String>,
    /// The changed paths, in any form that git prints.
    pub paths: Option<Text>,
    /// The paths were typed to see what they would run, so the head may lack their edits.
    pub has_supposed_paths: bool,
    /// The message of the head commit.
    pub message: Option<String>,
    /// The branch that holds the change.
    pub branch: Option<String>,
    /// The branch that it would merge into.
    pub base_branch: Option<String>,
    /// `Draft` or `Fork`, if it is known to be such a pull request.
    pub event: Option<UsualEvent>,
    /// What else is known of the pull request, by the names that jobs wait for, such as
    /// `github.event.pull_request.labels`.
    pub values: Vec<(String, String)>,
    pub verification: Option<Verification>,
}

/// What came of running CI's own scripts on the head.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verification {
    /// The path of each script that ran.
    pub ran: BTreeSet<&'static str>,
    /// A sentence for each script that stopped with an error.
    pub failures: Vec<String>,
    /// A sentence for each answer that is not Fanout's.
    pub differences: Vec<String>,
}

impl Verification {
    pub(crate) fn agrees(&self) -> bool {
        !self.ran.is_empty() && self.failures.is_empty() && self.differences.is_empty()
    }
}

impl Change {
    /// A change of which only the base is known.
    pub fn since(base: Repository) -> Self {
        Self {
            base: Some(base),
            ..Self::default()
        }
    }

    pub fn read_paths(&self) -> Option<GateResult<ChangedPaths>> {
        let text = self.paths.as_ref()?;
        Some(ChangedPaths::read(text.gate_input()))
    }

    /// Whether the text at `path` differs between the base and `head`. Without a base, none does.
    pub fn edits(&self, head: &Repository, path: &str) -> bool {
        (self.base.as_ref()).is_some_and(|base| head.differs_from(base, path))
    }

    /// Whether it edits CI's expander, and no run of that has agreed with Fanout since.
    pub(crate) fn may_expand_otherwise(&self, head: &Repository) -> bool {
        let paths = self.read_paths().and_then(Result::ok);
        let is_listed = paths.is_some_and(|paths| {
            paths
                .changes
                .iter()
                .any(|one| one.path == KnownPath::EXPANDER)
        });
        (is_listed || self.edits(head, KnownPath::EXPANDER))
            && !self.verification.as_ref().is_some_and(Verification::agrees)
    }

    /// Whether there is nothing to compare, as when a branch is compared with itself.
    pub(crate) fn is_empty(&self, head: &Repository) -> bool {
        let is_blank = |text: &str| text.trim().is_empty();
        let sides = [head].into_iter().chain(&self.base);
        let mut paths = sides.flat_map(|side| side.texts_under("").map(|(path, _)| path));
        let lists_nothing = match &self.paths {
            Some(listing) => is_blank(&listing.content),
            None => self.base.is_none(),
        };
        lists_nothing
            && self.message.as_deref().is_none_or(is_blank)
            && !paths.any(|path| !path.starts_with('<') && self.edits(head, path))
    }
}

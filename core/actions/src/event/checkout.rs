//! What a checkout knows of a change, which stands in for whatever the user does not give.

use std::rc::Rc;

#[derive(Clone, Debug, Default)]
pub struct CheckoutFacts {
    /// `OWNER/NAME`.
    pub repository: Option<String>,
    /// The branch that holds the change.
    pub head_branch: Option<String>,
    /// The branch that the change goes into, if it is not the default one.
    pub base_branch: Option<String>,
    /// That of the head commit.
    pub message: Option<String>,
    pub files: Option<Rc<[ChangedFile]>>,
    /// A bot copies each pull request to the branch `pull-request/N`.
    pub copies_pull_requests: bool,
}

/// A renamed file counts as one that is deleted and one that is added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChangedFile {
    pub path: String,
    /// None if only the path is known.
    pub change: Option<FileChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileChange {
    Added,
    Modified,
    Deleted,
}

impl From<&str> for ChangedFile {
    fn from(path: &str) -> Self {
        Self {
            path: path.into(),
            change: None,
        }
    }
}

//! One file of a change, as path filters see it.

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

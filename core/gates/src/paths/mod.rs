//! Changed paths, as git prints them: names, `--name-status`, `status --short`, or a unified diff.

mod list;
mod log;
mod mistakes;
mod patch;
mod quoting;

use fanout_syntax::{distinct, limits};

use self::quoting::repository_path;
use crate::input::{GateInput, GateResult};
use crate::report::GateError;

const FORMS: &str = "Give one path a line, `git diff --name-status`, `git status --short` or a unified diff, without colour.";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChangedPaths {
    pub changes: Vec<ChangedPath>,
    /// The head commit's message, if the text came from `git show` or `git log`.
    pub message: String,
    /// Where the text may mean something else than was read.
    pub notes: Vec<String>,
    /// The error for the first path that is absolute or has a `..` segment. Routing has a rule for
    /// such a path, and change detection has none.
    pub outside_repository: Option<GateError>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChangedPath {
    /// As `--name-status` gives it: `A`, `M`, `D`, `R100`.
    pub status: String,
    pub path: String,
    /// Where a renamed or copied file came from.
    pub old_path: Option<String>,
}

impl ChangedPaths {
    pub fn read(input: GateInput) -> GateResult<Self> {
        let text = input.read(GateInput::within_size_limit)?.text;
        let is_patch = patch::is_patch(text);
        let read = if is_patch {
            patch::read(input)
        } else {
            list::read(input)?
        };
        if is_patch && read.changes.is_empty() {
            return Err(input.error("it looks like a unified diff, and names no file", FORMS));
        }
        if read.changes.len() > limits::CHANGED_PATHS {
            let message = format!(
                "it is over the limit of {} changed paths",
                limits::CHANGED_PATHS
            );
            return Err(input.error(message, "Check that the diff starts from the right commit."));
        }
        Ok(read)
    }

    /// Each path once, in order, with a renamed file under its new name alone.
    pub fn new_paths(&self) -> Vec<&str> {
        distinct(self.changes.iter().map(|change| &*change.path))
    }

    /// Each path once, with both sides of a rename.
    pub fn sorted_paths(&self) -> Vec<&str> {
        distinct(self.changes.iter().flat_map(ChangedPath::paths))
    }

    /// The size of the `--name-status` listing, whichever form was given.
    pub fn name_status_bytes(&self) -> usize {
        let fields = |change: &ChangedPath| -> usize {
            change
                .paths()
                .chain([&*change.status])
                .map(|field| field.len() + 1)
                .sum()
        };
        self.changes.iter().map(fields).sum()
    }
}

impl ChangedPath {
    fn paths(&self) -> impl Iterator<Item = &str> {
        self.old_path.as_deref().into_iter().chain([&*self.path])
    }

    fn new(status: &str, old_path: Option<&str>, path: &str) -> Self {
        Self {
            status: status.to_owned(),
            path: repository_path(path.trim()),
            old_path: old_path.map(|path| repository_path(path.trim())),
        }
    }
}

/// Whether a path is absolute or has a `..` segment.
pub(crate) fn leaves_repository(path: &str) -> bool {
    let has_drive =
        matches!(path.as_bytes(), [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic());
    path.starts_with('/')
        || path.starts_with("~/")
        || has_drive
        || path.split('/').any(|segment| segment == "..")
}

//! A checkout's files on disk and at a commit, for the checks that hold a matrix against them.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, Metadata};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use fanout_matrix::{RepositoryFile, RepositoryFiles};
use fanout_syntax::limits::INPUT_BYTES;

use crate::files::decode;
use crate::git::{Commit, Git};

pub struct WorkingTree {
    pub root: PathBuf,
}

impl WorkingTree {
    fn find(&self, path: &str) -> Option<(PathBuf, Metadata)> {
        // A matrix names these paths, and must not make the command read outside its checkout.
        let is_inside = Path::new(path)
            .components()
            .all(|part| matches!(part, Component::Normal(_)));
        let place = is_inside.then(|| self.root.join(path))?;
        let metadata = fs::metadata(&place).ok().filter(Metadata::is_file)?;
        Some((place, metadata))
    }
}

impl RepositoryFiles for WorkingTree {
    fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.root.join(folder))
            .into_iter()
            .flatten()
            .flatten();
        entries
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .collect()
    }

    fn read(&self, path: &str) -> Option<RepositoryFile> {
        let (place, metadata) = self.find(path)?;
        let mut bytes = Vec::with_capacity(metadata.len().min(INPUT_BYTES as u64) as usize + 1);
        // A file that is there and cannot be read counts as empty, which settles nothing.
        let _ = File::open(place)
            .and_then(|file| file.take(INPUT_BYTES as u64 + 1).read_to_end(&mut bytes));
        Some(RepositoryFile {
            text: decode(path, &bytes, INPUT_BYTES).content,
            is_executable: is_executable(&metadata),
        })
    }

    fn has_file(&self, path: &str) -> bool {
        self.find(path).is_some()
    }
}

/// Where nearly all the files that the checks ask for are.
const LISTED_PATHS: [&str; 3] = ["ci", ".devcontainer", "CMakePresets.json"];

/// A commit's files. Those that the working tree has unchanged are read from it, which spares a run of git for each.
pub struct CommitTree {
    git: Git,
    commit: Commit,
    working_tree: WorkingTree,
    listing: OnceCell<TrackedFiles>,
    /// Many scripts name the same file that only a run makes, and git is asked about it once.
    absent: RefCell<BTreeSet<String>>,
}

struct TrackedFiles {
    /// Whether each file is executable, by its path.
    files: BTreeMap<String, bool>,
    /// None if git cannot say.
    changed: Option<Vec<String>>,
}

impl CommitTree {
    pub fn new(git: Git, commit: Commit, working_tree: WorkingTree) -> Self {
        Self {
            git,
            commit,
            working_tree,
            listing: OnceCell::new(),
            absent: RefCell::default(),
        }
    }

    fn blob(&self, path: &str) -> Option<Vec<u8>> {
        if self.absent.borrow().contains(path) {
            return None;
        }
        let blob = self.git.blob(&self.commit, &format!("./{path}")).ok();
        if blob.is_none() {
            self.absent.borrow_mut().insert(path.into());
        }
        blob
    }

    fn listing(&self) -> &TrackedFiles {
        self.listing.get_or_init(|| TrackedFiles {
            files: self
                .git
                .files_with_modes(&self.commit, &LISTED_PATHS)
                .unwrap_or_default(),
            changed: self.git.changed_under(&self.commit, &LISTED_PATHS).ok(),
        })
    }
}

impl RepositoryFiles for CommitTree {
    fn names_in(&self, folder: &str) -> Vec<String> {
        let start = format!("{folder}/");
        let below = self
            .listing()
            .files
            .keys()
            .filter_map(|path| path.strip_prefix(&start));
        let names: BTreeSet<_> = below.filter_map(|path| path.split('/').next()).collect();
        names.into_iter().map(String::from).collect()
    }

    fn read(&self, path: &str) -> Option<RepositoryFile> {
        let TrackedFiles { files, changed } = self.listing();
        let is_executable = files.get(path).copied();
        if is_executable.is_none()
            && LISTED_PATHS
                .iter()
                .any(|listed| Path::new(path).starts_with(listed))
        {
            return None;
        }
        let is_unchanged = is_executable.is_some()
            && changed
                .as_ref()
                .is_some_and(|all| !all.iter().any(|one| one == path));
        let text = match is_unchanged.then(|| self.working_tree.read(path)).flatten() {
            Some(file) => file.text,
            None => decode(path, &self.blob(path)?, INPUT_BYTES).content,
        };
        Some(RepositoryFile {
            text,
            is_executable,
        })
    }
}

#[cfg(unix)]
fn is_executable(metadata: &Metadata) -> Option<bool> {
    // Git records the owner's bit alone.
    Some(std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &Metadata) -> Option<bool> {
    None
}

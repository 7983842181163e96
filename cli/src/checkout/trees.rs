//! A checkout's files, on disk and at a commit.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use fanout_matrix::{RepositoryFile, RepositoryFiles};
use fanout_syntax::limits::INPUT_BYTES;

use crate::files::decode;
use crate::git::{Commit, FileChange, Git};

pub struct WorkingTree {
    pub root: PathBuf,
    pub git: Git,
    /// The files that a sparse checkout leaves out, each with whether it may be executed.
    pub sparse: BTreeMap<String, bool>,
}

impl WorkingTree {
    fn on_disk(&self, path: &str) -> Option<(PathBuf, Metadata)> {
        // A matrix names these paths, and must not make the command read outside its checkout.
        let is_inside = Path::new(path)
            .components()
            .all(|part| matches!(part, Component::Normal(_)));
        let place = is_inside.then(|| self.root.join(path))?;
        let metadata = fs::metadata(&place).ok().filter(Metadata::is_file)?;
        Some((place, metadata))
    }

    /// None if there is no such file. It stops one byte past the limit of an input.
    pub fn bytes(&self, path: &str) -> Option<Result<Vec<u8>, String>> {
        let Some((place, metadata)) = self.on_disk(path) else {
            return (self.sparse.contains_key(path)).then(|| self.git.staged_blob(path));
        };
        let mut bytes = Vec::with_capacity(metadata.len().min(INPUT_BYTES as u64) as usize + 1);
        let read = File::open(place)
            .and_then(|file| file.take(INPUT_BYTES as u64 + 1).read_to_end(&mut bytes));
        Some(
            read.map(|_| bytes)
                .map_err(|error: io::Error| error.to_string()),
        )
    }
}

/// The first part of each path below a folder.
fn names_below<'a>(folder: &str, paths: impl Iterator<Item = &'a String>) -> Vec<String> {
    let start = format!("{folder}/");
    let below = paths.filter_map(|path| path.strip_prefix(&start)?.split('/').next());
    below.map(String::from).collect()
}

impl RepositoryFiles for WorkingTree {
    fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.root.join(folder)).into_iter().flatten();
        let on_disk = (entries.flatten()).map(|entry| entry.file_name().display().to_string());
        let names = on_disk.chain(names_below(folder, self.sparse.keys()));
        Vec::from_iter(BTreeSet::from_iter(names))
    }

    fn read(&self, path: &str) -> Option<RepositoryFile> {
        // A file that is there and cannot be read counts as empty, which settles nothing.
        let bytes = self.bytes(path)?.unwrap_or_default();
        Some(RepositoryFile {
            text: decode(path, &bytes, INPUT_BYTES).content,
            is_executable: match self.on_disk(path) {
                Some((_, metadata)) => is_executable(&metadata),
                None => self.sparse.get(path).copied(),
            },
        })
    }

    fn has_file(&self, path: &str) -> bool {
        self.on_disk(path).is_some() || self.sparse.contains_key(path)
    }
}

/// A commit's files. Those that the working tree has unchanged are read from it, which spares a run of git for each.
pub struct CommitTree {
    commit: Commit,
    working_tree: Rc<WorkingTree>,
    /// The files that differ, with whether the commit's may be executed. None where the commit has none.
    differing: BTreeMap<String, Option<bool>>,
}

impl CommitTree {
    pub fn new(commit: Commit, working_tree: Rc<WorkingTree>, changes: &[FileChange]) -> Self {
        let differing = changes.iter().flat_map(FileChange::before);
        Self {
            commit,
            working_tree,
            differing: differing.map(|(path, mode)| (path.into(), mode)).collect(),
        }
    }
}

impl RepositoryFiles for CommitTree {
    fn names_in(&self, folder: &str) -> Vec<String> {
        let had = self.differing.iter().filter(|(_, mode)| mode.is_some());
        let mut names = self.working_tree.names_in(folder);
        names.retain(|name| self.differing.get(&format!("{folder}/{name}")) != Some(&None));
        names.extend(names_below(folder, had.map(|(path, _)| path)));
        Vec::from_iter(BTreeSet::from_iter(names))
    }

    fn read(&self, path: &str) -> Option<RepositoryFile> {
        let Some(&mode) = self.differing.get(path) else {
            return self.working_tree.read(path);
        };
        let is_executable = Some(mode?);
        let bytes = self
            .working_tree
            .git
            .blob(&self.commit, &format!("./{path}"));
        let text = decode(path, &bytes.unwrap_or_default(), INPUT_BYTES).content;
        Some(RepositoryFile {
            text,
            is_executable,
        })
    }

    fn has_file(&self, path: &str) -> bool {
        (self.differing.get(path)).map_or_else(|| self.working_tree.has_file(path), Option::is_some)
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

//! One version of a repository, read from GitHub or from a folder: which files to read, and what came.

use std::collections::BTreeMap;
use std::rc::Rc;

use fanout_engine::{DocumentKind, KnownPath, Repository, RepositoryFacts, Text};
use fanout_gates::ChangedPaths;
use fanout_matrix::{RepositoryFile, RepositoryFiles, is_checkout_path};
use fanout_syntax::keyed;
use futures_util::{StreamExt, stream};

use crate::session::OpenFile;

const FILES_AT_ONCE: usize = 16;
/// Of the documents, and again of the scripts. CCCL has about 120 scripts.
const MOST_FILES: usize = 300;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReadFailure {
    NotFound,
    /// A sentence that says what went wrong.
    Other(String),
}

impl ReadFailure {
    pub(super) fn sentence(self) -> String {
        match self {
            Self::NotFound => "GitHub answered 404.".into(),
            Self::Other(sentence) => sentence,
        }
    }
}

/// The paths that a version is known to have.
#[derive(Clone, Debug, Default)]
pub(super) struct Listing {
    /// With whether each is executable, where that is known.
    pub paths: BTreeMap<String, Option<bool>>,
    /// Whether they are all its tracked paths.
    pub is_whole: bool,
    /// Whether they are at least all those under `.github/`.
    pub has_github_folder: bool,
}

impl Listing {
    pub(super) fn before(&self, changed: &ChangedPaths) -> Self {
        let now = RepositoryFacts {
            tracked: Some(self.paths.keys().cloned().collect()),
            ..RepositoryFacts::default()
        };
        let before = now.before(changed).tracked.unwrap_or_default();
        let with_mode = |path: &String| (path.clone(), self.paths.get(path).copied().flatten());
        Self {
            paths: keyed(before.iter().map(with_mode)),
            ..*self
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Snapshot {
    pub listing: Listing,
    pub facts: RepositoryFacts,
    /// The documents, and the scripts that the checks of a matrix consult.
    pub files: BTreeMap<String, OpenFile>,
    /// Whether it has scripts, and every one came.
    pub has_scripts: bool,
}

impl Snapshot {
    /// `progress` is told how many files have come, and how many are wanted so far.
    pub(super) async fn read(
        listing: Listing,
        read: impl AsyncFn(String) -> Result<OpenFile, ReadFailure>,
        progress: impl Fn(usize, usize),
    ) -> Self {
        let listed = listing.paths.keys();
        let mut wanted: Vec<_> = (listed
            .clone()
            .filter(|path| Repository::reads(path))
            .cloned())
        .collect();
        if !listing.is_whole {
            let usual = DocumentKind::PLACED
                .iter()
                .map(|(_, path)| (*path).to_owned());
            let is_settled = |path: &String| {
                listing.paths.contains_key(path)
                    || listing.has_github_folder && path.starts_with(".github/")
            };
            wanted.extend(usual.filter(|path| !is_settled(path)));
        }
        // Of a devcontainer, the checks ask only whether it is there.
        let is_script =
            |path: &&String| is_checkout_path(path) && !path.starts_with(".devcontainer/");
        let mut scripts: Vec<_> = listed.clone().filter(is_script).cloned().collect();
        if !listing.paths.contains_key(KnownPath::MATRIX) || scripts.len() > MOST_FILES {
            scripts.clear();
        }
        let mut snapshot = Self::default();
        if listing.is_whole {
            snapshot.facts.tracked = Some(listed.cloned().collect());
        } else if listing.has_github_folder {
            snapshot.facts.github_folder = Some(listed.cloned().collect());
        }
        snapshot.listing = listing;
        for path in wanted.split_off(wanted.len().min(MOST_FILES)) {
            let why = format!("The page reads at most {MOST_FILES} files of a repository.");
            snapshot.facts.unread.insert(path, why);
        }
        snapshot
            .fetch([wanted, scripts.clone()].concat(), &read, &progress)
            .await;
        snapshot.has_scripts =
            !scripts.is_empty() && scripts.iter().all(|path| snapshot.files.contains_key(path));
        let mut named = snapshot.repository().wanted_paths();
        named.truncate(MOST_FILES);
        snapshot.fetch(named, &read, &progress).await;
        snapshot
    }

    async fn fetch(
        &mut self,
        paths: Vec<String>,
        read: &impl AsyncFn(String) -> Result<OpenFile, ReadFailure>,
        progress: &impl Fn(usize, usize),
    ) {
        let (mut done, total) = (self.files.len(), self.files.len() + paths.len());
        let requests =
            stream::iter(paths).map(|path| async move { (path.clone(), read(path).await) });
        let mut answers = requests.buffer_unordered(FILES_AT_ONCE);
        while let Some((path, answer)) = answers.next().await {
            match answer {
                Ok(file) => _ = self.files.insert(path, file),
                Err(ReadFailure::NotFound) if !self.listing.paths.contains_key(&path) => {
                    self.facts.absent.insert(path);
                }
                Err(failure) => _ = self.facts.unread.insert(path, failure.sentence()),
            }
            done += 1;
            progress(done, total);
        }
    }

    pub(super) fn documents(&self) -> impl Iterator<Item = (String, OpenFile)> {
        let documents = self
            .files
            .iter()
            .filter(|(path, _)| !is_checkout_path(path));
        documents.map(|(path, file)| (path.clone(), file.clone()))
    }

    pub(super) fn repository(&self) -> Repository {
        let mut repository = Repository::default();
        *repository.facts_mut() = self.facts.clone();
        for (path, file) in self.documents() {
            repository.set(&path, Text::yours(&path, file.text));
        }
        repository
    }
}

impl RepositoryFiles for Snapshot {
    fn names_in(&self, folder: &str) -> Vec<String> {
        let start = format!("{folder}/");
        let after = self.listing.paths.range(start.clone()..);
        let below = after.map_while(|(path, _)| path.strip_prefix(&start)?.split('/').next());
        let mut names: Vec<_> = below.map(String::from).collect();
        names.dedup();
        names
    }

    /// A file that is listed and was not read counts as empty, which the checks never object to.
    fn read(&self, path: &str) -> Option<RepositoryFile> {
        Some(RepositoryFile {
            is_executable: *self.listing.paths.get(path)?,
            text: self
                .files
                .get(path)
                .map_or_else(|| Rc::from(""), |file| file.text.clone()),
        })
    }
}

//! The checkout that the command runs in, as a repository and a change to it.

mod base;
mod change;
mod remotes;
mod trees;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::OnceLock;

use fanout_engine::{KnownPath, Repository, RepositoryFacts, WORKFLOW_FOLDER, is_workflow_path};
use fanout_matrix::RepositoryFiles;
use fanout_syntax::limits::INPUT_BYTES;

pub use self::base::BaseArgs;
use self::remotes::Remotes;
use self::trees::WorkingTree;
use crate::files;
use crate::git::{Git, Listing};

pub struct Checkout {
    /// As the working directory reaches it, so that names in messages can be opened from there.
    pub root: PathBuf,
    pub git: Git,
    remotes: OnceLock<Remotes>,
    listing: OnceLock<Option<Listing>>,
}

/// Runs both at once, since most of their time is spent waiting for git.
fn together<A: Send, B>(one: impl FnOnce() -> A + Send, other: impl FnOnce() -> B) -> (A, B) {
    std::thread::scope(|scope| {
        let (one, other) = (scope.spawn(one), other());
        (
            one.join().expect("a question for git does not panic"),
            other,
        )
    })
}

impl Checkout {
    pub fn at(root: PathBuf) -> Self {
        Self {
            git: Git::at(&Path::new(".").join(&root)),
            root,
            remotes: OnceLock::new(),
            listing: OnceLock::new(),
        }
    }

    /// The nearest folder, from the working directory up, that has something at `path`.
    fn nearest_with(path: &str) -> Option<Self> {
        let depth = std::env::current_dir().ok()?.ancestors().count();
        let mut ways_up =
            (0..depth).map(|steps| std::iter::repeat_n("..", steps).collect::<PathBuf>());
        ways_up.find(|root| root.join(path).exists()).map(Self::at)
    }

    /// The nearest checkout that has a matrix.
    pub fn find() -> Option<Self> {
        let sparse =
            || Self::nearest_with(".git").filter(|top| top.file(KnownPath::MATRIX).is_some());
        Self::nearest_with(KnownPath::MATRIX).or_else(sparse)
    }

    /// The same, or else the top of the repository, whose matrix may be deleted or never have been.
    pub fn find_or_repository() -> Result<Self, String> {
        let mut found = [KnownPath::MATRIX, ".git", WORKFLOW_FOLDER].into_iter();
        found.find_map(Self::nearest_with).ok_or_else(|| {
            format!(
                "no folder from here up has {} or {WORKFLOW_FOLDER}, and none is a git repository. Run this inside a checkout.",
                KnownPath::MATRIX
            )
        })
    }

    /// The checkout in which `file` is the one at `path`, such as `ci/matrix.yaml`.
    pub fn above(file: &Path, path: &str) -> Option<Self> {
        let whole = std::path::absolute(file).ok()?;
        let named = if file.ends_with(path) { file } else { &whole };
        let root = (named.ancestors().nth(2)).filter(|_| named.ends_with(path) && file.exists());
        root.map(|root| Self::at(root.into()))
    }

    /// What a command can open for a path of the repository: the file, or `HEAD:path` if a sparse checkout leaves it out.
    pub fn file(&self, path: &str) -> Option<PathBuf> {
        let on_disk = Some(self.root.join(path)).filter(|file| file.is_file());
        on_disk.or_else(|| {
            self.git
                .is_sparse(path)
                .then(|| format!("HEAD:{path}").into())
        })
    }

    pub fn remotes(&self) -> &Remotes {
        self.remotes.get_or_init(|| Remotes::read(&self.git))
    }

    /// None outside a git repository.
    fn listing(&self) -> &Option<Listing> {
        self.listing.get_or_init(|| self.git.listing().ok())
    }

    fn working_tree(&self) -> Rc<WorkingTree> {
        let listing = self.listing.get().and_then(Option::as_ref);
        Rc::new(WorkingTree {
            root: self.root.clone(),
            git: self.git.clone(),
            sparse: listing.map(|all| all.sparse.clone()).unwrap_or_default(),
        })
    }

    /// A repository with no texts yet, whose checks consult the working tree. It does not run git.
    pub fn repository(&self) -> Repository {
        let mut repository = Repository::default();
        repository.set_checkout(Some(self.working_tree()));
        repository
    }

    /// Every document of the working tree, and all that git knows of the repository.
    pub fn head(&self) -> Result<Repository, String> {
        let branches = || {
            self.remotes()
                .all_branches()
                .filter(|_| !self.git.is_shallow())
        };
        let (branches, listing) = together(branches, || self.listing());
        let (mut head, tree) = (self.repository(), self.working_tree());
        *head.facts_mut() = RepositoryFacts {
            name: self.remotes().repository_name(),
            default_branch: self.remotes().default_branch(),
            branches,
            tracked: listing.as_ref().map(|all| all.paths.as_slice().into()),
            ..RepositoryFacts::default()
        };
        let mut gone = BTreeSet::new();
        let mut read = |path: &str, head: &mut Repository| match tree.bytes(path) {
            _ if is_workflow_path(path) && self.root.join(path).is_symlink() => {
                let why = "it is a symbolic link, which GitHub does not follow. Put the file itself there";
                head.facts_mut().unread.insert(path.into(), why.into());
            }
            Some(Ok(bytes)) => {
                let name = files::name_of(&self.root.join(path));
                head.set(path, files::decode(&name, &bytes, INPUT_BYTES));
            }
            Some(Err(why)) => _ = head.facts_mut().unread.insert(path.into(), why),
            None => _ = gone.insert(path.to_owned()),
        };
        // These count even where git does not list them.
        let mut on_disk = Vec::from([KnownPath::MATRIX, KnownPath::PROJECT_MAP].map(String::from));
        if listing.is_none() {
            for folder in [".github/", WORKFLOW_FOLDER] {
                let names = tree.names_in(folder.trim_end_matches('/')).into_iter();
                on_disk.extend(names.map(|name| format!("{folder}{name}")));
            }
        }
        for path in on_disk.iter().filter(|path| Repository::reads(path)) {
            read(path, &mut head);
        }
        read_documents(&mut head, read);
        forget(&mut head, &gone);
        Ok(head)
    }
}

/// Reads each tracked file that the repository wants and does not have yet. One file may name another.
fn read_documents(repository: &mut Repository, mut read: impl FnMut(&str, &mut Repository)) {
    let mut tried = BTreeSet::new();
    loop {
        let mut wanted = repository.wanted_paths();
        wanted.retain(|path| tried.insert(path.clone()));
        if wanted.is_empty() {
            return;
        }
        wanted.iter().for_each(|path| read(path, repository));
    }
}

fn forget(repository: &mut Repository, gone: &BTreeSet<String>) {
    if gone.iter().any(|path| repository.has(path) == Some(true)) {
        let tracked = &mut repository.facts_mut().tracked;
        let kept = |paths: &Rc<[String]>| {
            paths
                .iter()
                .filter(|path| !gone.contains(*path))
                .cloned()
                .collect()
        };
        *tracked = tracked.as_ref().map(kept);
    }
}

//! The checkout that the command runs in, as a repository and a change to it.

mod base;
mod change;
mod pushes;
mod remotes;
mod trees;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::OnceLock;

use fanout_engine::{KnownPath, Repository, WORKFLOW_FOLDER, is_workflow_path};
use fanout_matrix::RepositoryFiles;
use fanout_syntax::limits::INPUT_BYTES;

pub use self::base::BaseArgs;
use self::remotes::Remotes;
use self::trees::WorkingTree;
use crate::files;
use crate::git::{Git, Index};

pub struct Checkout {
    /// As the working directory reaches it, so that names in messages can be opened from there.
    pub root: PathBuf,
    pub git: Git,
    remotes: OnceLock<Remotes>,
    untracked: OnceLock<Result<Vec<String>, String>>,
    /// Known once the index has been read.
    sparse: OnceLock<BTreeMap<String, bool>>,
}

/// Runs both at once, since most of their time is spent waiting for git.
fn together<A: Send, B>(one: impl Fn() -> A + Sync, other: impl FnOnce() -> B) -> (A, B) {
    std::thread::scope(|scope| {
        let (thread, other) = (
            std::thread::Builder::new().spawn_scoped(scope, &one),
            other(),
        );
        match thread {
            Ok(thread) => (
                thread.join().expect("a question for git does not panic"),
                other,
            ),
            // A limit on memory or processes can leave no room for a thread.
            Err(_) => (one(), other),
        }
    })
}

impl Checkout {
    pub fn at(root: PathBuf) -> Self {
        Self {
            git: Git::at(&Path::new(".").join(&root)),
            root,
            remotes: OnceLock::new(),
            untracked: OnceLock::new(),
            sparse: OnceLock::new(),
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

    fn untracked(&self) -> Result<&[String], String> {
        let listed = self.untracked.get_or_init(|| self.git.untracked());
        (listed.as_deref()).map_err(|why| format!("the untracked files cannot be listed: {why}."))
    }

    fn working_tree(&self) -> Rc<WorkingTree> {
        Rc::new(WorkingTree {
            root: self.root.clone(),
            git: self.git.clone(),
            sparse: self.sparse.get().cloned().unwrap_or_default(),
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
        self.head_after(|_| ())
    }

    /// The same. While git is at work, `prepare` may work out answers from the files that have been
    /// read so far. The head keeps those that still hold.
    pub fn head_after(&self, prepare: fn(&Repository)) -> Result<Repository, String> {
        let (_, mut head) = together(|| self.untracked(), || self.tracked_head(prepare));
        self.add_untracked(&mut head)?;
        Ok(head)
    }

    /// Tells whether there were any.
    fn add_untracked(&self, head: &mut Repository) -> Result<bool, String> {
        if let Some(tracked) = &head.facts().tracked
            && let untracked @ [_, ..] = self.untracked()?
        {
            let mut paths = [tracked, untracked].concat();
            paths.sort();
            paths.dedup();
            head.facts_mut().tracked = Some(paths.into());
            self.read_into(head, &[]);
            return Ok(true);
        }
        Ok(false)
    }

    fn tracked_head(&self, prepare: fn(&Repository)) -> Repository {
        let branches = || {
            let branches = self.remotes().all_branches();
            branches.filter(|_| !self.git.is_shallow())
        };
        let ask_git = || together(branches, || self.git.index().ok());
        let ((branches, index), mut head) = together(ask_git, || {
            let mut head = self.repository();
            // These count even where git does not list them.
            self.read_into(
                &mut head,
                &[KnownPath::MATRIX, KnownPath::PROJECT_MAP].map(String::from),
            );
            prepare(&head);
            head
        });
        let facts = head.facts_mut();
        facts.name = self.remotes().repository_name();
        facts.default_branch = self.remotes().default_branch();
        facts.branches = branches;
        let mut unlisted = Vec::new();
        match index {
            Some(Index { paths, sparse }) => {
                facts.tracked = Some(paths.into());
                if !self.sparse.get_or_init(|| sparse).is_empty() {
                    head.set_checkout(Some(self.working_tree()));
                }
            }
            None => {
                for folder in [".github/", WORKFLOW_FOLDER] {
                    let names = self.working_tree().names_in(folder.trim_end_matches('/'));
                    unlisted.extend(names.iter().map(|name| format!("{folder}{name}")));
                }
            }
        }
        self.read_into(&mut head, &unlisted);
        prepare(&head);
        head
    }

    /// Reads the documents at `unlisted`, and then each that the head wants.
    fn read_into(&self, head: &mut Repository, unlisted: &[String]) {
        let tree = self.working_tree();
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
        for path in unlisted.iter().filter(|path| Repository::reads(path)) {
            read(path, head);
        }
        read_documents(head, read);
        forget(head, &gone);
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

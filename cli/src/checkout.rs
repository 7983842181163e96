//! The checkout that the command runs in: its files, and the change that its working tree holds.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use fanout_engine::{KnownPath, Repository, Text};
use fanout_syntax::{excerpt, limits, listed};

use crate::files;
use crate::git::{Commit, DEEPEN, Git};
use crate::repository_files::{CommitTree, WorkingTree};

/// The branches that a change is compared with: the first that exists.
const BASE_BRANCHES: [&str; 4] = ["upstream/main", "origin/HEAD", "origin/main", "main"];

/// The files that answers about a change are drawn from, on both of its sides.
const READ_PATHS: [&str; 2] = [KnownPath::MATRIX, KnownPath::PROJECT_MAP];

#[derive(clap::Args)]
pub struct BaseArgs {
    /// The change starts at its merge base with this [default: upstream/main, origin/HEAD, origin/main or main]
    #[arg(long, value_name = "REV")]
    pub base: Option<String>,
}

pub struct Checkout {
    /// As the working directory reaches it, so that names in messages can be opened from there.
    pub root: PathBuf,
    pub git: Git,
}

/// Where a change starts.
pub struct ChangeBase {
    pub commit: Commit,
    head: Commit,
    branch: String,
}

/// Why a change has no base.
pub enum NoBase {
    /// There is no repository, commit or branch to compare with.
    Absent(String),
    /// There should be one, so an answer without it would mislead.
    Unusable(String),
}

impl From<NoBase> for String {
    fn from(reason: NoBase) -> Self {
        let (NoBase::Absent(message) | NoBase::Unusable(message)) = reason;
        message
    }
}

impl ChangeBase {
    pub fn sentence(&self) -> String {
        format!(
            "The base is {}, the merge base with {}.",
            self.commit.short(),
            self.branch
        )
    }
}

impl Checkout {
    fn at(root: PathBuf) -> Self {
        let git = Git::at(&Path::new(".").join(&root));
        Self { root, git }
    }

    /// The nearest folder, from the working directory up, that has a matrix.
    pub fn find() -> Option<Self> {
        let depth = std::env::current_dir().ok()?.ancestors().count();
        let mut ways_up =
            (0..depth).map(|steps| std::iter::repeat_n("..", steps).collect::<PathBuf>());
        ways_up
            .find(|root| root.join(KnownPath::MATRIX).is_file())
            .map(Self::at)
    }

    /// The same, or else the top of the git repository, whose matrix may be deleted or never have been.
    pub fn find_or_repository() -> Result<Self, String> {
        Self::find().map(Ok).unwrap_or_else(|| {
            Git::at(Path::new("."))
                .way_to_top()
                .map(Self::at)
                .map_err(|why| {
                    format!(
                        "no folder from here up has {}, and {why}. Run this inside a checkout.",
                        KnownPath::MATRIX
                    )
                })
        })
    }

    /// The checkout in which `file` is the one at `path`, such as `ci/matrix.yaml`.
    pub fn above(file: &Path, path: &str) -> Option<Self> {
        let whole = std::path::absolute(file).ok()?;
        let named = if file.ends_with(path) { file } else { &whole };
        let root = named
            .ancestors()
            .nth(2)
            .filter(|_| named.ends_with(path) && file.is_file());
        root.map(|root| Self::at(root.into()))
    }

    /// The place on disk of a path of the repository, if there is a file.
    pub fn file(&self, path: &str) -> Option<PathBuf> {
        Some(self.root.join(path)).filter(|file| file.is_file())
    }

    fn working_tree(&self) -> WorkingTree {
        WorkingTree {
            root: self.root.clone(),
        }
    }

    /// A repository with no texts yet, whose checks consult the working tree.
    pub fn repository(&self) -> Repository {
        let mut repository = Repository::default();
        repository.set_checkout(Some(Rc::new(self.working_tree())));
        repository
    }

    /// The files of the working tree.
    pub fn head(&self) -> Result<Repository, String> {
        READ_PATHS
            .iter()
            .try_fold(self.repository(), |repository, path| {
                let text = self.file(path).map(|file| files::read_matrix(&file));
                Ok(repository.with(path, text.transpose()?))
            })
    }

    /// The same files at a commit.
    pub fn at_commit(&self, commit: &Commit) -> Result<Repository, String> {
        let unreadable = |why| {
            format!(
                "the files of {} cannot be read: {why}. Fetch that commit again.",
                commit.short()
            )
        };
        let paths = self.git.files(commit, &READ_PATHS).map_err(unreadable)?;
        let mut repository = Repository::default();
        repository.set_checkout(Some(Rc::new(CommitTree::new(
            self.git.clone(),
            commit.clone(),
            self.working_tree(),
        ))));
        paths.iter().try_fold(repository, |repository, path| {
            let bytes = self
                .git
                .blob(commit, &format!("./{path}"))
                .map_err(unreadable)?;
            let name = format!("{}:{path}", commit.short());
            Ok(repository.with(path, files::decode(&name, &bytes, limits::INPUT_BYTES)))
        })
    }

    pub fn base(&self, args: &BaseArgs) -> Result<ChangeBase, NoBase> {
        let named = args
            .base
            .as_deref()
            .map(|branch| Ok((branch, self.git.named_commit(branch)?)));
        let named = named.transpose().map_err(NoBase::Unusable)?;
        let Some(head) = self.git.commit("HEAD") else {
            let why = self
                .git
                .way_to_top()
                .err()
                .unwrap_or("the branch has no commit yet".into());
            return Err(NoBase::Absent(format!(
                "there is no base to compare with: {why}."
            )));
        };
        let usual = || {
            BASE_BRANCHES
                .into_iter()
                .find_map(|branch| Some((branch, self.git.commit(branch)?)))
        };
        let found = named.or_else(usual);
        if let Some((branch, tip)) = &found
            && let Some(commit) = self.git.merge_base(&head, tip)
        {
            return Ok(ChangeBase {
                commit,
                head,
                branch: (*branch).into(),
            });
        }
        Err(match found {
            _ if self.git.is_shallow() => NoBase::Unusable(format!(
                "this shallow clone does not reach the base of the change. {DEEPEN}"
            )),
            Some((branch, _)) => NoBase::Unusable(format!(
                "HEAD and {} share no history. Name the base with --base.",
                excerpt(branch)
            )),
            None => NoBase::Absent(format!(
                "there is no base to compare with: git has no {}. Name one with --base.",
                listed(BASE_BRANCHES, "or")
            )),
        })
    }

    /// `inputs` are files that the command was given to read, which while untracked are no part of the change.
    pub fn changed_paths(&self, base: &ChangeBase, inputs: &[PathBuf]) -> Result<Text, String> {
        let listing = self.git.changes_since(&base.commit, inputs);
        let listing =
            listing.map_err(|why| format!("the changed paths cannot be listed: {why}."))?;
        Ok(Text::yours("git diff", listing))
    }

    /// That of the last commit. It is empty while the branch has no commit of its own.
    pub fn message(&self, base: &ChangeBase) -> Option<String> {
        match base.head == base.commit {
            true => Some(String::new()),
            false => self.git.message(&base.head).ok(),
        }
    }
}

//! Questions for the user's own `git`. A revision is resolved to a commit before any other command
//! sees it, so none can be taken for an option.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use fanout_syntax::excerpt;

/// Asks about the repository that holds a folder. Paths are relative to that folder.
#[derive(Clone)]
pub struct Git {
    folder: PathBuf,
}

/// The full hash of a commit that git has.
#[derive(Clone, PartialEq, Eq)]
pub struct Commit(String);

impl Commit {
    pub fn short(&self) -> &str {
        self.0.get(..10).unwrap_or(&self.0)
    }
}

impl Git {
    pub fn at(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
        }
    }

    /// What git prints, or the first line of its complaint.
    pub fn run(&self, args: &[&str]) -> Result<Vec<u8>, String> {
        let output = Command::new("git")
            .args([
                "-c",
                "core.quotePath=true",
                "--literal-pathspecs",
                "--no-optional-locks",
            ])
            .args(args)
            .current_dir(&self.folder)
            .stdin(Stdio::null())
            .output()
            .map_err(|error| format!("git cannot be run ({error})"))?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let complaint = String::from_utf8_lossy(&output.stderr);
        let line = complaint.lines().next().unwrap_or("it failed");
        Err(format!(
            "git says: {}",
            line.trim_start_matches("fatal: ").trim_end_matches('.')
        ))
    }

    fn text(&self, args: &[&str]) -> Result<String, String> {
        Ok(String::from_utf8_lossy(&self.run(args)?)
            .trim_end_matches(['\r', '\n'])
            .into())
    }

    /// The way up to the top of the working tree, such as `../../`.
    pub fn way_to_top(&self) -> Result<PathBuf, String> {
        self.text(&["rev-parse", "--show-cdup"]).map(PathBuf::from)
    }

    pub fn is_shallow(&self) -> bool {
        self.text(&["rev-parse", "--is-shallow-repository"])
            .is_ok_and(|answer| answer == "true")
    }

    pub fn commit(&self, revision: &str) -> Option<Commit> {
        let asked = format!("{revision}^{{commit}}");
        let hash = (!revision.starts_with(['-', '^']))
            .then(|| self.text(&["rev-parse", "--verify", "--quiet", &asked]));
        hash?.ok().map(Commit)
    }

    /// The same, with an error that gives the cure.
    pub fn named_commit(&self, revision: &str) -> Result<Commit, String> {
        self.commit(revision)
            .ok_or_else(|| match self.way_to_top() {
                Err(why) => format!(
                    "{} cannot be looked up: {why}. Run this inside a git checkout.",
                    excerpt(revision)
                ),
                Ok(_) if self.is_shallow() => format!(
                    "this shallow clone has no commit {}. {DEEPEN}",
                    excerpt(revision)
                ),
                Ok(_) => format!(
                    "git knows no commit {}. Check the name, or fetch it.",
                    excerpt(revision)
                ),
            })
    }

    pub fn merge_base(&self, one: &Commit, other: &Commit) -> Option<Commit> {
        self.text(&["merge-base", &one.0, &other.0])
            .ok()
            .map(Commit)
    }

    pub fn message(&self, commit: &Commit) -> Result<String, String> {
        self.text(&[
            "log",
            "-1",
            "--no-show-signature",
            "--format=%B",
            &commit.0,
            "--",
        ])
    }

    /// `path` as git reads it after a colon: from the top, unless it starts with `./` or `../`.
    pub fn blob(&self, commit: &Commit, path: &str) -> Result<Vec<u8>, String> {
        self.run(&["cat-file", "blob", &format!("{}:{path}", commit.0)])
    }

    /// The files of a commit at or under these paths.
    pub fn files(&self, commit: &Commit, paths: &[&str]) -> Result<Vec<String>, String> {
        let listing = self.text(
            &[
                &["ls-tree", "-r", "-z", "--name-only", &commit.0, "--"],
                paths,
            ]
            .concat(),
        )?;
        Ok(listing.split_terminator('\0').map(String::from).collect())
    }

    /// The same files, each with whether it may be executed. A link leaves that to its target.
    pub fn files_with_modes(
        &self,
        commit: &Commit,
        paths: &[&str],
    ) -> Result<BTreeMap<String, bool>, String> {
        let listing = self.text(&[&["ls-tree", "-r", "-z", &commit.0, "--"], paths].concat())?;
        let rows = listing.split('\0').filter_map(|row| row.split_once('\t'));
        Ok(rows
            .map(|(facts, path)| (path.into(), !facts.starts_with("100644")))
            .collect())
    }

    /// The tracked files at or under these paths that the working tree has otherwise than a commit.
    pub fn changed_under(&self, commit: &Commit, paths: &[&str]) -> Result<Vec<String>, String> {
        let command = [
            "diff",
            "--name-only",
            "-z",
            "--no-renames",
            "--relative",
            &commit.0,
            "--",
        ];
        let listing = self.text(&[&command[..], paths].concat())?;
        Ok(listing.split_terminator('\0').map(String::from).collect())
    }

    /// From a commit to the working tree, as `--name-status` lists it. Untracked files count as
    /// added, but for those of `apart`.
    pub fn changes_since(&self, commit: &Commit, apart: &[PathBuf]) -> Result<String, String> {
        let options = [
            "--name-status",
            "--find-renames",
            "--relative",
            "--no-color",
            "--no-ext-diff",
        ];
        let tracked = self.text(&[&["diff"], &options[..], &[&commit.0, "--"]].concat())?;
        let untracked = self.text(&["ls-files", "--others", "--exclude-standard"])?;
        let apart: Vec<_> = apart.iter().flat_map(std::fs::canonicalize).collect();
        let is_apart = |path: &str| {
            let file = self.folder.join(path).canonicalize();
            file.is_ok_and(|file| apart.contains(&file))
        };
        let added = untracked
            .lines()
            .filter(|path| apart.is_empty() || !is_apart(path))
            .map(|path| format!("A\t{}\n", path.trim_end_matches('/')));
        Ok(tracked
            .lines()
            .map(|line| format!("{line}\n"))
            .chain(added)
            .collect())
    }
}

pub const DEEPEN: &str = "Fetch the history with `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`; \
    in GitHub Actions, give actions/checkout `fetch-depth: 0`.";

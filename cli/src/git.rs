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

/// The files of git's index.
pub struct Index {
    /// Sorted.
    pub paths: Vec<String>,
    /// Those that a sparse checkout leaves out, each with whether it may be executed.
    pub sparse: BTreeMap<String, bool>,
}

pub struct FileChange {
    /// As `--name-status` gives it: `A`, `M`, `D`, `R100`.
    pub status: String,
    pub path: String,
    /// Where a renamed file came from.
    pub old_path: Option<String>,
    was_executable: bool,
}

impl FileChange {
    pub fn added(path: &str) -> Self {
        Self {
            status: "A".into(),
            path: path.into(),
            old_path: None,
            was_executable: false,
        }
    }

    /// Each path that it touches, with whether the file that was there could be executed. None where there was none.
    pub fn before(&self) -> impl Iterator<Item = (&str, Option<bool>)> {
        let mode = Some(self.was_executable);
        let is_new = self.status == "A" || self.old_path.is_some();
        let old = self.old_path.as_deref().map(|path| (path, mode));
        old.into_iter()
            .chain([(&*self.path, mode.filter(|_| !is_new))])
    }
}

/// A link leaves the question to its target.
fn is_executable(mode: &str) -> bool {
    !mode.starts_with("100644")
}

/// Quoted as git does, where a path would otherwise be misread.
pub fn quoted_path(path: &str) -> String {
    let is_plain =
        |byte: u8| byte.is_ascii() && !byte.is_ascii_control() && !b"\"\\".contains(&byte);
    if path.bytes().all(is_plain) {
        return path.into();
    }
    let escape = |byte| match is_plain(byte) {
        true => char::from(byte).to_string(),
        false => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", path.bytes().map(escape).collect::<String>())
}

impl Commit {
    /// A hash that git itself has printed.
    pub fn listed(hash: &str) -> Self {
        Self(hash.into())
    }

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
                // Without it, a file that was only touched counts as changed.
                "diff.autoRefreshIndex=true",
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

    pub fn text(&self, args: &[&str]) -> Result<String, String> {
        let bytes = self.run(args)?;
        let (text, _) = encoding_rs::UTF_8.decode_without_bom_handling(&bytes);
        Ok(text.trim_end_matches(['\r', '\n']).into())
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

    /// The merge base nearest to `head` among those with each of `others`.
    pub fn merge_base(&self, head: &Commit, others: &[&Commit]) -> Option<Commit> {
        let mut args = vec!["merge-base", &head.0];
        args.extend(others.iter().map(|other| other.0.as_str()));
        self.text(&args).ok().map(Commit)
    }

    /// `HEAD` and its message.
    pub fn last_commit(&self) -> Option<(Commit, String)> {
        let shown = self.text(&[
            "log",
            "-1",
            "--no-show-signature",
            "--format=%H %B",
            "HEAD",
            "--",
        ]);
        let (hash, message) = shown.as_ref().ok()?.split_once(' ')?;
        Some((Commit(hash.into()), message.into()))
    }

    /// `path` as git reads it after a colon: from the top, unless it starts with `./` or `../`.
    pub fn blob(&self, commit: &Commit, path: &str) -> Result<Vec<u8>, String> {
        self.run(&["cat-file", "blob", &format!("{}:{path}", commit.0)])
    }

    pub fn staged_blob(&self, path: &str) -> Result<Vec<u8>, String> {
        self.run(&["cat-file", "blob", &format!(":./{path}")])
    }

    /// Whether a sparse checkout leaves this file out.
    pub fn is_sparse(&self, path: &str) -> bool {
        (self.text(&["ls-files", "-t", "--", path])).is_ok_and(|row| row.starts_with('S'))
    }

    pub fn index(&self) -> Result<Index, String> {
        let rows = self.text(&["ls-files", "-z", "-t"])?;
        let (mut paths, mut sparse, mut is_sparse) = (Vec::new(), BTreeMap::new(), false);
        for row in rows.split_terminator('\0') {
            is_sparse |= row.starts_with('S');
            paths.extend(row.get(2..).map(String::from));
        }
        paths.sort();
        paths.dedup();
        if is_sparse {
            let rows = self.text(&["ls-files", "-z", "-t", "--stage"])?;
            let left_out =
                (rows.split('\0')).filter_map(|row| row.strip_prefix("S ")?.split_once('\t'));
            sparse.extend(left_out.map(|(mode, path)| (path.into(), is_executable(mode))));
        }
        Ok(Index { paths, sparse })
    }

    /// The files that git neither tracks nor ignores. It walks the whole tree, which is slow.
    pub fn untracked(&self) -> Result<Vec<String>, String> {
        let rows = self.text(&["ls-files", "-z", "--others", "--exclude-standard"])?;
        // A repository inside this one is listed as a folder.
        let paths = rows.split_terminator('\0');
        Ok(paths
            .map(|path| path.trim_end_matches('/').into())
            .collect())
    }

    /// From a commit to the tracked files of the working tree.
    pub fn changes_since(&self, commit: &Commit) -> Result<Vec<FileChange>, String> {
        let options = [
            "diff",
            "--raw",
            "-z",
            "--find-renames",
            "--relative",
            "--no-color",
        ];
        let listing = self.text(&[&options[..], &[&commit.0, "--"]].concat())?;
        let mut fields = listing.split_terminator('\0');
        let changes = std::iter::from_fn(|| {
            let facts = fields.next()?.trim_start_matches(':');
            let status = facts.rsplit(' ').next()?;
            let old_path = status.starts_with('R').then(|| fields.next()).flatten();
            Some(FileChange {
                status: status.into(),
                old_path: old_path.map(String::from),
                path: fields.next()?.into(),
                was_executable: is_executable(facts),
            })
        });
        Ok(changes.collect())
    }
}

pub const DEEPEN: &str = "Fetch the history with `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`; \
    in GitHub Actions, give actions/checkout `fetch-depth: 0`.";

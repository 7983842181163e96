//! The parts of GitHub's answers that the page reads.

use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct RepositoryAnswer {
    pub full_name: Option<String>,
    pub default_branch: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct PullAnswer {
    #[serde(default)]
    pub title: String,
    pub head: BranchTip,
    pub base: BranchTip,
    pub changed_files: Option<usize>,
    #[serde(default)]
    pub draft: bool,
    #[serde(default)]
    pub labels: Vec<Label>,
    pub user: Option<User>,
}

#[derive(Deserialize)]
pub(super) struct Label {
    pub name: String,
}

#[derive(Deserialize)]
pub(super) struct User {
    pub login: String,
}

#[derive(Deserialize)]
pub(super) struct BranchTip {
    pub sha: String,
    #[serde(default, rename = "ref")]
    pub branch: String,
    /// None for a fork that has been deleted.
    pub repo: Option<RepositoryAnswer>,
}

#[derive(Deserialize)]
pub(super) struct ComparisonAnswer {
    pub merge_base_commit: ListedCommit,
    #[serde(default)]
    pub commits: Vec<ListedCommit>,
    /// GitHub cuts this list at 300, and does not say so.
    #[serde(default)]
    pub files: Vec<ChangedFile>,
}

#[derive(Deserialize)]
pub(super) struct ListedCommit {
    pub sha: String,
    pub commit: Option<CommitText>,
}

#[derive(Deserialize)]
pub(super) struct CommitText {
    pub message: String,
}

#[derive(Deserialize)]
pub(super) struct TreeAnswer {
    pub tree: Vec<TreeEntry>,
    #[serde(default)]
    pub truncated: bool,
}

#[derive(Deserialize)]
pub(super) struct TreeEntry {
    pub path: String,
    pub mode: String,
}

#[derive(Deserialize)]
pub(super) struct ChangedFile {
    pub filename: String,
    #[serde(default)]
    status: String,
    previous_filename: Option<String>,
}

impl ChangedFile {
    /// As `git diff --name-status` prints it.
    pub(super) fn line(&self) -> String {
        let path = quoted(&self.filename);
        match (&*self.status, &self.previous_filename) {
            ("renamed", Some(old)) => format!("R\t{}\t{path}\n", quoted(old)),
            ("added" | "copied", _) => format!("A\t{path}\n"),
            ("removed", _) => format!("D\t{path}\n"),
            _ => format!("M\t{path}\n"),
        }
    }
}

/// As git quotes a path that would not stay one field of one line.
fn quoted(path: &str) -> String {
    let is_special = |c: char| c.is_ascii_control() || matches!(c, '"' | '\\');
    if !path.contains(is_special) {
        return path.into();
    }
    let escape = |c: char| {
        if is_special(c) {
            format!("\\{:03o}", c as u32)
        } else {
            c.into()
        }
    };
    format!("\"{}\"", path.chars().map(escape).collect::<String>())
}

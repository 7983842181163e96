//! What is known of a pull request besides its files.

use serde::{Deserialize, Serialize};

use crate::session::{FileOrigin, FileSide, InputSet, OpenFile};

/// The facts are kept as a file of the base, so links and drafts carry them, and they go when the base does.
pub(crate) const FACTS_PATH: &str = "<pull request>";
const FACTS_VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PullRequestFacts {
    version: u32,
    /// `owner/name`.
    pub repository: String,
    pub number: u32,
    pub title: String,
    /// The branch that it would merge into.
    pub base_branch: String,
    pub head_branch: Option<String>,
    pub head_commit: String,
    /// The merge base.
    pub base_commit: Option<String>,
    pub is_draft: bool,
    pub is_from_fork: bool,
    /// Its labels, its author and the like, by the names that jobs wait for.
    pub values: Vec<(String, String)>,
    /// Whether the files of the merge base came. If so, one that is absent is new.
    pub has_base: bool,
    /// As `git diff --name-status` lists them. None unless every one came.
    pub changed_paths: Option<String>,
    /// That of the last commit.
    pub message: Option<String>,
    /// For each part that did not come, which it is and why.
    pub failures: Vec<String>,
}

impl PullRequestFacts {
    pub(super) fn new(repository: &str, number: u32) -> Self {
        Self {
            version: FACTS_VERSION,
            repository: repository.into(),
            number,
            ..Self::default()
        }
    }

    /// `owner/name#12`, which can be loaded again.
    pub fn shorthand(&self) -> String {
        format!("{}#{}", self.repository, self.number)
    }

    pub fn page_url(&self) -> String {
        format!(
            "https://github.com/{}/pull/{}",
            self.repository, self.number
        )
    }

    pub(super) fn to_file(&self) -> OpenFile {
        let json = serde_json::to_string(self).expect("texts and numbers can be written");
        OpenFile::new(FileOrigin::Named(self.shorthand()), &json)
    }

    pub(super) fn of_file(file: &OpenFile) -> Option<Self> {
        serde_json::from_str(&file.text)
            .ok()
            .filter(|facts: &Self| facts.version == FACTS_VERSION)
    }
}

impl InputSet {
    /// The pull request whose two sides the input set holds, if it holds one.
    pub fn pull_request(&self) -> Option<PullRequestFacts> {
        PullRequestFacts::of_file(self.files(FileSide::Base).get(FACTS_PATH)?)
    }
}

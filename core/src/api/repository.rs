//! A repository as a caller gives it: texts by path, and what git or GitHub knows of it.

use std::collections::{BTreeMap, BTreeSet};

use fanout_engine::{KnownPath, Repository, RepositoryFacts, Text};
use fanout_syntax::excerpt;
use serde::Deserialize;

use super::matrix::{RequestError, requests};
use crate::report::{IdleFolder, TestReport};

requests! {
    /// Each part that is left out turns off only what needs it.
    pub struct RepositoryInfo {
        /// `OWNER/NAME` on GitHub.
        pub name: Option<String>,
        pub default_branch: Option<String>,
        /// Every branch on GitHub.
        pub branches: Option<Vec<String>>,
        /// Every tracked path, as `git ls-files` lists them. A file that is not among them does not exist.
        pub tracked_paths: Option<Vec<String>>,
        /// GitHub's answers to `rules/branches/BRANCH` and `branches/BRANCH`, as JSON text.
        pub rules: Vec<String>,
    }

    pub struct RepositoryRequest {
        /// The texts by their paths from the repository's root.
        #[cfg_attr(feature = "typescript", tsify(type = "Record<string, string>"))]
        pub files: BTreeMap<String, String>,
        pub repository: RepositoryInfo,
    }
}

pub(super) type Files = BTreeMap<String, String>;

impl RepositoryRequest {
    fn open(&self) -> Result<Repository, RequestError> {
        check_paths("files", self.files.keys())?;
        Ok(open(&self.files, self.repository.facts(&self.files), ""))
    }
}

/// Runs the scenarios of `.github/fanout.yml`, which must be among the files.
pub fn test(request: &RepositoryRequest) -> Result<TestReport, RequestError> {
    let absent = || {
        Err(format!(
            "`files` has no {}. Give its text.",
            KnownPath::SCENARIOS
        ))
    };
    let report = request.open()?.test_scenarios().unwrap_or_else(absent);
    report.map_err(RequestError)
}

/// The tracked files whose change passes no workflow's path patterns, by folder.
pub fn idle_paths(request: &RepositoryRequest) -> Result<Vec<IdleFolder>, RequestError> {
    let advise = |problem| RequestError(format!("{problem} Give `repository.tracked_paths`."));
    Ok(request.open()?.idle_paths().map_err(advise)?.0)
}

impl RepositoryInfo {
    pub(super) fn add_rules(&self, repository: &mut Repository) {
        for (place, text) in self.rules.iter().enumerate() {
            repository.append(
                KnownPath::RULES,
                Text::yours(&format!("rules[{place}]"), &**text),
            );
        }
    }

    pub(super) fn facts(&self, files: &Files) -> RepositoryFacts {
        let tracked = self.tracked_paths.as_ref().map(|paths| {
            let sorted: BTreeSet<_> = paths.iter().chain(files.keys()).collect();
            sorted.into_iter().cloned().collect()
        });
        RepositoryFacts {
            name: self.name.clone(),
            default_branch: self.default_branch.clone(),
            branches: self.branches.clone(),
            tracked,
            ..RepositoryFacts::default()
        }
    }
}

/// A text under `./ci/matrix.yaml` would be passed over, and the matrix taken as absent.
pub(super) fn check_paths<'a>(
    option: &str,
    mut paths: impl Iterator<Item = &'a String>,
) -> Result<(), RequestError> {
    let is_stray = |part: &str| matches!(part, "" | "." | "..") || part.contains('\\');
    match paths.find(|path| path.split('/').any(is_stray)) {
        Some(path) => Err(RequestError(format!(
            "`{option}` has {}. Give each text by its path from the repository's root, with `/` between folders and no `./`.",
            excerpt(path)
        ))),
        None => Ok(()),
    }
}

/// Messages call each file by its path, after `prefix`.
pub(super) fn open(files: &Files, facts: RepositoryFacts, prefix: &str) -> Repository {
    let shared = |(path, text): (&String, &String)| (path.clone(), text.as_str().into());
    let texts: Vec<_> = files.iter().map(shared).collect();
    let mut repository = Repository::default();
    *repository.facts_mut() = facts;
    repository.use_as_checkout(&texts);
    for (path, text) in texts {
        repository.set(&path, Text::yours(&format!("{prefix}{path}"), text));
    }
    repository
}

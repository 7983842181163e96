//! Loads a repository or a pull request from GitHub, usually with five requests to its API.

use std::rc::Rc;

use fanout_engine::{KnownPath, WORKFLOW_FOLDER};
use fanout_gates::{ChangedPaths, GateInput};
use fanout_matrix::is_checkout_path;
use fanout_syntax::{Order, counted, excerpt, keyed};
use futures_util::future::join;
use serde_json::{Value, json};

use super::answers::{PullAnswer, RepositoryAnswer, TreeAnswer};
use super::github::{GithubReader, Requests, not_found, pin, unreadable};
use super::pull_request::PullRequestFacts;
use super::repository::{LoadedRepository, RepositoryRecord, Snapshots};
use super::snapshot::{Listing, ReadFailure, Snapshot};
use crate::link::address::{GithubFile, Revision};
use crate::session::{FileOrigin, InputSet, OpenFile};

const FOLDER_MODE: &str = "040000";
const PLAIN_MODE: &str = "100644";

impl LoadedRepository {
    /// It fails only if there is nothing to show: a part that does not come is named among the failures.
    pub async fn from_github(
        github: &impl GithubReader,
        address: &GithubFile,
    ) -> Result<Self, String> {
        let (at, pull, refusal) = match address.revision {
            Revision::Pull(_) => {
                let answer = github.api(&address.commit_url()).await;
                let read = |json: String| {
                    let pull: PullAnswer = serde_json::from_str(&json).map_err(|_| unreadable())?;
                    Ok((address.pinned(&pull.head.sha).ok_or_else(unreadable)?, pull))
                };
                match answer.and_then(read) {
                    Ok((at, pull)) => (at, Some(pull), None),
                    Err(ReadFailure::NotFound) => return Err(not_found(address)),
                    Err(ReadFailure::Other(why)) => (address.clone(), None, Some(why)),
                }
            }
            Revision::Ref(_) => {
                let (at, refusal) = pin(github, address).await?;
                (at, None, refusal)
            }
        };
        let (asked, at) = (at.path.clone(), at.beside(KnownPath::MATRIX));
        let requests = Requests::new(github, &at.repository);
        let mut facts = match address.revision {
            Revision::Pull(number) => Some(PullRequestFacts::new(&at.repository, number)),
            Revision::Ref(_) => None,
        };
        let (about, rules) = match (pull, &mut facts, &refusal) {
            (Some(pull), Some(facts), _) => {
                let rules = requests.rules(&pull.base.branch);
                let ((), rules) = join(requests.learn_change(&at, &pull, facts), rules).await;
                (pull.base.repo, rules)
            }
            (_, facts, Some(why)) => {
                let parts = match facts {
                    Some(_) => "the base, the changed paths and the commit message",
                    None => "the default branch and the required checks",
                };
                requests.lose(parts, ReadFailure::Other(why.clone()));
                (None, Vec::new())
            }
            _ => {
                let about: Option<RepositoryAnswer> =
                    requests.keep("the default branch", requests.ask("").await);
                match about
                    .as_ref()
                    .and_then(|about| about.default_branch.clone())
                {
                    Some(branch) => (about, requests.rules(&branch).await),
                    None => (about, Vec::new()),
                }
            }
        };
        let (name, default_branch) = about.map_or((None, None), |about| {
            (about.full_name, about.default_branch)
        });
        let mut record = RepositoryRecord {
            label: at.label(),
            name: name.or(Some(at.repository.clone())),
            address: at.commit().map(|_| at.shorthand()),
            default_branch,
            failures: requests.take_failures(),
        };
        if let Some(facts) = &mut facts {
            facts.has_base = facts.base_commit.is_some();
            facts.failures = std::mem::take(&mut record.failures);
        }
        let snapshots = requests.snapshots(record, &at, facts.as_ref()).await;
        Ok(Self {
            snapshots: snapshots
                .with_something()
                .map_err(|why| refusal.unwrap_or(why))?,
            pull_request: facts,
            rules,
            asked,
        })
    }
}

impl InputSet {
    /// Fetches the repository that [`Self::awaits_repository`] speaks of, with one request to the API.
    pub async fn fetch_repository(
        &self,
        github: &impl GithubReader,
    ) -> Option<Result<Snapshots, String>> {
        let (record, at) = (
            self.record()?,
            self.loaded_commit().filter(|_| self.snapshots.is_none())?,
        );
        let requests = Requests::new(github, &at.repository);
        let snapshots = requests
            .snapshots(record, &at, self.pull_request().as_ref())
            .await;
        let has_kept_file = self.all_files().any(|(_, path, _)| !path.starts_with('<'));
        Some(if has_kept_file {
            Ok(snapshots)
        } else {
            snapshots.with_something()
        })
    }
}

impl Snapshots {
    fn with_something(self) -> Result<Self, String> {
        let sides = [&self.head].into_iter().chain(&self.base);
        if sides.flat_map(|side| side.documents()).next().is_some() {
            return Ok(self);
        }
        Err(match &*self.failures {
            [] => format!(
                "{} has no workflow in {WORKFLOW_FOLDER}, and no {}. Check the branch.",
                self.record.label,
                KnownPath::MATRIX
            ),
            failures => failures.join(" "),
        })
    }
}

impl<R: GithubReader> Requests<'_, R> {
    /// Both of GitHub's answers or neither, since each may name checks that the other lacks.
    async fn rules(&self, branch: &str) -> Vec<(String, OpenFile)> {
        let branch = branch.replace('%', "%25").replace('#', "%23");
        let resources = [
            format!("rules/branches/{branch}?per_page=100"),
            format!("branches/{branch}"),
        ];
        let (rules, protection) = join(
            self.ask::<Vec<Value>>(&resources[0]),
            self.ask::<Value>(&resources[1]),
        )
        .await;
        let Some((mut rules, branch)) = self.keep(
            "the required checks",
            rules.and_then(|rules| Ok((rules, protection?))),
        ) else {
            return Vec::new();
        };
        // Links carry these, so only what speaks of checks is kept.
        rules.retain(|rule| {
            rule["type"] == "required_status_checks" || rule["type"] == "merge_queue"
        });
        let branch =
            json!({"protected": branch["protected"] == true, "protection": branch["protection"]});
        let file = |(name, json): (&str, Value)| {
            let origin = FileOrigin::Named("GitHub's rules".into());
            (
                format!("<rules>/{name}"),
                OpenFile::new(origin, &format!("{json:#}")),
            )
        };
        [("rules.json", rules.into()), ("branch.json", branch)]
            .map(file)
            .into()
    }

    async fn snapshots(
        &self,
        record: RepositoryRecord,
        at: &GithubFile,
        facts: Option<&PullRequestFacts>,
    ) -> Snapshots {
        let paths = facts.and_then(|facts| facts.changed_paths.as_deref());
        let changed = paths.and_then(|paths| ChangedPaths::read(GateInput::new("", paths)).ok());
        let head = self.snapshot(at, self.listing(at).await, |_| None).await;
        let unread = head.facts.unread.iter();
        let mut unread: Vec<_> = unread.filter(|(path, _)| !path.contains('*')).collect();
        unread.order_by_key(|(path, why)| (*why, is_checkout_path(path)));
        for alike in unread.chunk_by(|one, next| one.1 == next.1) {
            let others =
                (alike.len() > 1).then(|| format!(" and {}", counted(alike.len() - 1, "other")));
            let part = format!(
                "the file {}{}",
                excerpt(alike[0].0),
                others.unwrap_or_default()
            );
            self.lose(&part, ReadFailure::Other(alike[0].1.clone()));
        }
        let base = match facts.and_then(|facts| at.pinned(facts.base_commit.as_deref()?)) {
            Some(base) => self.keep("the base", self.base(&base, &head, changed.as_ref()).await),
            None => None,
        };
        Snapshots {
            record: Rc::new(record),
            head: Rc::new(head),
            base: base.map(Rc::new),
            failures: self.take_failures().into(),
        }
    }

    /// `known` gives what need not be fetched. The listing's error is why not even the workflows are listed.
    async fn snapshot(
        &self,
        at: &GithubFile,
        listing: Result<Listing, String>,
        known: impl Fn(&str) -> Option<Result<OpenFile, ReadFailure>>,
    ) -> Snapshot {
        let read = async |path: String| match known(&path) {
            Some(answer) => answer,
            None => self.github.file(at.beside(&path)).await,
        };
        let unlisted = listing.as_ref().err().cloned();
        let progress = |done, total| self.github.progress(done, total);
        let mut snapshot = Snapshot::read(listing.unwrap_or_default(), read, progress).await;
        snapshot
            .facts
            .unread
            .extend(unlisted.map(|why| (format!("{WORKFLOW_FOLDER}*.yml"), why)));
        snapshot
    }

    /// Every tracked path; or, where that list does not come whole, those under `.github/`.
    async fn listing(&self, at: &GithubFile) -> Result<Listing, String> {
        let tree = at.reference();
        let whole = self.tree(&tree, "").await;
        if let Some(listing) = self.keep("the list of tracked files", whole) {
            return Ok(listing);
        }
        match self.tree(&format!("{tree}:.github"), ".github/").await {
            Ok(listing) => Ok(listing),
            Err(failure) => {
                self.lose("the workflows", failure.clone());
                Err(failure.sentence())
            }
        }
    }

    /// `folder` starts each path of the tree, and is empty for the top.
    async fn tree(&self, tree: &str, folder: &str) -> Result<Listing, ReadFailure> {
        let answer: TreeAnswer = self.ask(&format!("git/trees/{tree}?recursive=1")).await?;
        if answer.truncated {
            let why = "GitHub cuts it short for so large a repository.";
            return Err(ReadFailure::Other(why.into()));
        }
        let files = (answer.tree.into_iter()).filter(|entry| entry.mode != FOLDER_MODE);
        let paths = files.map(|entry| {
            (
                format!("{folder}{}", entry.path),
                Some(entry.mode != PLAIN_MODE),
            )
        });
        Ok(Listing {
            paths: keyed(paths),
            is_whole: folder.is_empty(),
            has_github_folder: true,
        })
    }

    /// Only what the change touches is fetched. A base that lacks any of that would make it look new.
    async fn base(
        &self,
        at: &GithubFile,
        head: &Snapshot,
        changed: Option<&ChangedPaths>,
    ) -> Result<Snapshot, ReadFailure> {
        let changes = || changed.into_iter().flat_map(|changed| &changed.changes);
        let is_touched = |path: &str| {
            changed.is_none()
                || changes().any(|one| one.path == path || one.old_path.as_deref() == Some(path))
        };
        let listing = match changed {
            Some(changed) => head.listing.before(changed),
            None => Requests::new(self.github, &at.repository)
                .listing(at)
                .await
                .map_err(ReadFailure::Other)?,
        };
        let known = |path: &str| {
            let origin = FileOrigin::Github(at.beside(path));
            (!is_touched(path)).then(|| {
                match (head.files.get(path), head.facts.unread.get(path)) {
                    (Some(file), _) => Some(Ok(file.at(origin))),
                    (_, Some(why)) => Some(Err(ReadFailure::Other(why.clone()))),
                    _ => head
                        .facts
                        .absent
                        .contains(path)
                        .then_some(Err(ReadFailure::NotFound)),
                }
            })?
        };
        let base = self.snapshot(at, Ok(listing), known).await;
        let mut unread = base.facts.unread.iter();
        match unread.find(|(path, _)| is_touched(path) && !is_checkout_path(path)) {
            Some((_, why)) => Err(ReadFailure::Other(why.clone())),
            None => Ok(base),
        }
    }
}

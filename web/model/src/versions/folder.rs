//! A checkout's folder that was dropped on the page, with what its `.git` knows.

use std::rc::Rc;

use fanout_engine::DocumentKind;
use fanout_matrix::is_checkout_path;
use fanout_syntax::keyed;

use super::repository::{LoadedRepository, RepositoryRecord, Snapshots};
use super::snapshot::{Listing, ReadFailure, Snapshot};
use crate::link::address::Address;
use crate::session::OpenFile;

/// The first of these that is on GitHub names the repository.
const REMOTES: [&str; 2] = ["upstream", "origin"];

pub struct DroppedFolder {
    pub name: String,
    /// Its files from its top. Those outside `.git` count as tracked.
    pub paths: Vec<String>,
    /// False if it has more files than the page lists.
    pub is_whole: bool,
}

impl DroppedFolder {
    /// Whether it is the top of a repository.
    pub fn is_checkout(&self) -> bool {
        self.paths
            .iter()
            .any(|path| DocumentKind::at(path).is_some())
    }

    /// `read` is given one of `paths`.
    pub async fn load(
        &self,
        read: impl AsyncFn(&str) -> Result<OpenFile, String>,
    ) -> LoadedRepository {
        let tracked = self.paths.iter().filter(|path| !path.starts_with(".git/"));
        let listing = Listing {
            paths: keyed(tracked.map(|path| (path.clone(), None))),
            is_whole: self.is_whole,
            has_github_folder: self.is_whole,
        };
        let read = async |path: String| match self.paths.contains(&path) {
            true => read(&path).await.map_err(ReadFailure::Other),
            false => Err(ReadFailure::NotFound),
        };
        let config = read(".git/config".into())
            .await
            .map(|file| file.text)
            .unwrap_or_default();
        let remote = REMOTES
            .into_iter()
            .find_map(|remote| Some((remote, github_name(&config, remote)?)));
        let mut record = RepositoryRecord {
            label: self.name.clone(),
            ..RepositoryRecord::default()
        };
        if let Some((remote, name)) = remote {
            let head = read(format!(".git/refs/remotes/{remote}/HEAD")).await.ok();
            let start = format!("ref: refs/remotes/{remote}/");
            record.default_branch =
                head.and_then(|head| Some(head.text.trim().strip_prefix(&start)?.into()));
            record.name = Some(name);
        }
        let head = Snapshot::read(listing, read, |_, _| {}).await;
        let unread = head
            .facts
            .unread
            .iter()
            .filter(|(path, _)| !is_checkout_path(path));
        let failures = unread
            .map(|(path, why)| format!("{path} was not read: {why}"))
            .collect();
        LoadedRepository {
            snapshots: Snapshots {
                record: Rc::new(record),
                head: Rc::new(head),
                base: None,
                failures,
            },
            pull_request: None,
            rules: Vec::new(),
            asked: String::new(),
        }
    }
}

/// `owner/name`, without any credentials that the remote's address holds.
fn github_name(config: &str, remote: &str) -> Option<String> {
    let (_, section) = config.split_once(&format!("[remote \"{remote}\"]"))?;
    let mut lines = section
        .lines()
        .map(str::trim)
        .take_while(|line| !line.starts_with('['));
    let (_, path) = lines
        .find(|line| line.starts_with("url"))?
        .split_once("github.com")?;
    match Address::parse(&format!("github.com/{}", path.strip_prefix([':', '/'])?)) {
        Ok(Address::Github(file)) => Some(file.repository),
        _ => None,
    }
}

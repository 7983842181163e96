//! Requests to GitHub. Its API gives a visitor 60 an hour, and files come from a host with a limit of its own.

use std::cell::RefCell;

use fanout_syntax::{Order, listed};
use serde::de::DeserializeOwned;

use super::snapshot::ReadFailure;
use crate::link::address::GithubFile;
use crate::session::OpenFile;

/// The network, which a front end provides.
pub trait GithubReader {
    fn api(&self, url: &str) -> impl Future<Output = Result<String, ReadFailure>>;
    fn file(&self, file: GithubFile) -> impl Future<Output = Result<OpenFile, ReadFailure>>;
    /// So many files have come, of so many.
    fn progress(&self, _done: usize, _total: usize) {}
}

/// Asks about one repository, and keeps account of the parts that do not come.
pub(super) struct Requests<'a, R> {
    pub github: &'a R,
    repository: String,
    /// Each part, and why.
    lost: RefCell<Vec<(String, String)>>,
}

impl<'a, R: GithubReader> Requests<'a, R> {
    pub(super) fn new(github: &'a R, repository: &str) -> Self {
        Self {
            github,
            repository: repository.into(),
            lost: RefCell::default(),
        }
    }

    /// The empty resource is the repository itself.
    pub(super) async fn ask<T: DeserializeOwned>(&self, resource: &str) -> Result<T, ReadFailure> {
        let url = format!(
            "https://api.github.com/repos/{}/{resource}",
            self.repository
        );
        serde_json::from_str(&self.github.api(url.trim_end_matches('/')).await?)
            .map_err(|_| unreadable())
    }

    /// `part` begins with "the".
    pub(super) fn keep<T>(&self, part: &str, answer: Result<T, ReadFailure>) -> Option<T> {
        answer.map_err(|failure| self.lose(part, failure)).ok()
    }

    pub(super) fn lose(&self, part: &str, failure: ReadFailure) {
        self.lost
            .borrow_mut()
            .push((part.into(), failure.sentence()));
    }

    /// Two sentences for each cause of a loss since the last call.
    pub(super) fn take_failures(&self) -> Vec<String> {
        let mut lost = self.lost.take();
        lost.order_by(|one, other| one.1.cmp(&other.1));
        let sentences = |alike: &[(String, String)]| {
            let parts = listed(alike.iter().map(|(part, _)| part), "and");
            format!("T{} did not come. {}", &parts[1..], alike[0].1)
        };
        lost.chunk_by(|one, next| one.1 == next.1)
            .map(sentences)
            .collect()
    }
}

pub(super) fn unreadable() -> ReadFailure {
    ReadFailure::Other("GitHub's answer could not be read. Try again later.".into())
}

pub(super) fn not_found(address: &GithubFile) -> String {
    let name = address.label();
    let name = name.trim_end_matches("@HEAD");
    format!(
        "GitHub did not find {name} (404). Check the spelling, and that the repository is public."
    )
}

/// A branch moves, so a link can only name a file by its commit. Where the API refuses, files may
/// still come by the branch's name, so the address is given back with the reason.
pub(super) async fn pin(
    github: &impl GithubReader,
    address: &GithubFile,
) -> Result<(GithubFile, Option<String>), String> {
    for reading in address.readings() {
        if reading.commit().is_some() {
            return Ok((reading, None));
        }
        let answer = github.api(&reading.commit_url()).await;
        match answer.and_then(|answer| reading.pinned(&answer).ok_or_else(unreadable)) {
            Ok(pinned) => return Ok((pinned, None)),
            Err(ReadFailure::NotFound) => {}
            Err(ReadFailure::Other(why)) => return Ok((reading, Some(why))),
        }
    }
    Err(not_found(address))
}

/// One file, without its repository. The error is a sentence.
pub async fn fetch_file(
    github: &impl GithubReader,
    address: &GithubFile,
) -> Result<OpenFile, String> {
    let (file, refusal) = pin(github, address).await?;
    github
        .file(file.clone())
        .await
        .map_err(|failure| match (refusal, failure) {
            (Some(why), _) | (None, ReadFailure::Other(why)) => why,
            (None, ReadFailure::NotFound) => format!(
                "GitHub has no {} in {} (404). Check the commit, or give the file's own URL.",
                file.path,
                file.label()
            ),
        })
}

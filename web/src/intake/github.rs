//! The network, for the model's loader of repositories.

use fanout_model::{FileOrigin, GithubFile, GithubReader, OpenFile, ReadFailure};
use gloo::file::Blob;
use yew::Callback;

use super::fetch::{ANYTHING, FetchFailure, get};
use crate::ui::read_blob;

/// Asks for a commit's name alone, without its diff.
const COMMIT_ONLY: &str = "application/vnd.github.sha, application/json";
const JSON: &str = "application/vnd.github+json";

#[derive(Default)]
pub struct Github {
    /// Is given how many files have come, and how many are wanted.
    pub onprogress: Callback<(usize, usize)>,
}

fn read_failure(failure: FetchFailure) -> ReadFailure {
    match failure {
        // The second is GitHub's answer for a commit that it lacks.
        FetchFailure::NotFound | FetchFailure::Status(422) => ReadFailure::NotFound,
        other => ReadFailure::Other(format!("{}.", other.cause("GitHub"))),
    }
}

impl GithubReader for Github {
    async fn api(&self, url: &str) -> Result<String, ReadFailure> {
        // The address is `https://api.github.com/repos/OWNER/NAME/RESOURCE/…`.
        let is_commit = url.split('/').nth(6) == Some("commits");
        let bytes = get(url, if is_commit { COMMIT_ONLY } else { JSON }).await;
        Ok(String::from_utf8_lossy(&bytes.map_err(read_failure)?).into_owned())
    }

    async fn file(&self, file: GithubFile) -> Result<OpenFile, ReadFailure> {
        let bytes = get(&file.file_url(), ANYTHING)
            .await
            .map_err(read_failure)?;
        let read = read_blob(FileOrigin::Github(file), &Blob::new(&*bytes)).await;
        read.map_err(ReadFailure::Other)
    }

    fn progress(&self, done: usize, total: usize) {
        self.onprogress.emit((done, total));
    }
}

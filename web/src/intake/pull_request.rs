//! The network, for the engine's loader of pull requests.

use fanout_model::{FileOrigin, GithubFailure, GithubFile, GithubReader, OpenFile};
use gloo::file::Blob;

use super::fetch::{ANYTHING, FetchFailure, get};
use crate::ui::read_blob;

pub struct Github;

fn github_failure(failure: FetchFailure) -> GithubFailure {
    match failure {
        FetchFailure::NotFound => GithubFailure::NotFound,
        other => GithubFailure::Other(format!("{}.", other.cause("GitHub"))),
    }
}

impl GithubReader for Github {
    async fn api(&self, url: &str) -> Result<String, GithubFailure> {
        let bytes = get(url, "application/vnd.github+json")
            .await
            .map_err(github_failure)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    async fn file(&self, file: GithubFile) -> Result<OpenFile, GithubFailure> {
        let bytes = get(&file.file_url(), ANYTHING)
            .await
            .map_err(github_failure)?;
        let read = read_blob(FileOrigin::Github(file), &Blob::new(&*bytes)).await;
        read.map_err(GithubFailure::Other)
    }
}

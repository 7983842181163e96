//! The versions of a repository that the page holds: loaded from GitHub or a dropped folder, and
//! compared as a pull request's two sides, or as any two that were loaded.

mod answers;
mod change;
mod folder;
mod github;
mod github_change;
mod github_load;
mod loaded;
mod page_review;
mod pull_request;
mod repository;
mod snapshot;

pub use folder::DroppedFolder;
pub use github::{GithubReader, fetch_file};
pub use loaded::LoadedVersions;
pub use page_review::{AS_LOADED, PageReview};
pub use pull_request::PullRequestFacts;
pub(crate) use repository::RECORD_PATH;
pub use repository::{LoadedRepository, Snapshots};
pub use snapshot::ReadFailure;

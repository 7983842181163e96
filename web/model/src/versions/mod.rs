//! The versions of a repository that the page compares: a pull request's two sides, or any two that
//! were loaded.

mod github;
mod loaded;
mod page_review;
mod pull_request;

pub use github::{GithubFailure, GithubReader, PullRequestAddress};
pub use loaded::LoadedVersions;
pub use page_review::{AS_LOADED, PageReview};
pub use pull_request::PullRequestFacts;

use fanout_engine::KnownPath;

/// The files that make a version.
const VERSION_PATHS: [&str; 2] = [KnownPath::MATRIX, KnownPath::PROJECT_MAP];

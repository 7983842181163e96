//! The versions of a repository that the page compares: a pull request's two sides, or any two that
//! were loaded.

mod desk_review;
mod github;
mod loaded;
mod pull_request;

pub use desk_review::{AS_LOADED, DeskReview};
pub use github::{GithubFailure, GithubReader, PullRequestAddress};
pub use loaded::LoadedVersions;
pub use pull_request::PullRequestFacts;

use crate::KnownPath;

/// The files that make a version.
const VERSION_PATHS: [&str; 2] = [KnownPath::MATRIX, KnownPath::PROJECT_MAP];

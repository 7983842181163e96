//! A run in the page: its address, its download, and what the views show of it.

mod display;
mod example;
mod loader;
mod loading;
mod workflow;

pub use display::{JobsMark, MatrixResults, RunDisplay};
pub use loader::RunLoader;
pub use loading::{EXAMPLE_RUN, RunDownload, RunOrigin};

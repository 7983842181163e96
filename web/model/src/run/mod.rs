//! A run in the page: its address, its download, and what the views show of it.

mod display;
mod loader;
mod loading;

pub use display::{JobsMark, RunDisplay, ShownRun};
pub use loader::RunLoader;
pub use loading::{EXAMPLE_RUN, OpenRun, RunOrigin};

//! A plan as text for spreadsheets, pull requests and other tools.

mod breakdown;
mod markdown;
mod sheet;
mod tables;
mod yaml;

pub use breakdown::Breakdown;
pub use markdown::{markdown_table, markdown_text};
pub(crate) use tables::partial_notice;
pub use tables::{plan_csv, plan_markdown, timed_csv};
pub use yaml::plan_yaml;

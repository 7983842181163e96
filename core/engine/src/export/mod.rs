//! A plan as text for spreadsheets, pull requests and other tools.

mod breakdown;
mod markdown;
mod tables;
mod yaml;

pub use breakdown::Breakdown;
pub use markdown::{markdown_table, markdown_text};
pub use tables::{plan_csv, plan_markdown};
pub use yaml::plan_yaml;

//! A plan as text for spreadsheets, pull requests and other tools.

mod breakdown;
mod markdown;
mod tables;
mod yaml;

pub use breakdown::Breakdown;
pub(crate) use markdown::markdown_table;
pub use markdown::{markdown_rows, markdown_text};
pub(crate) use tables::{FIELDS, csv_table, partial_notice};
pub use tables::{csv_line, plan_csv, plan_markdown};
pub use yaml::plan_yaml;

//! A plan as text for spreadsheets, pull requests and other tools.

mod markdown;
mod tables;

pub use markdown::{markdown_table, markdown_text};
pub use tables::{plan_csv, plan_markdown, plan_yaml};

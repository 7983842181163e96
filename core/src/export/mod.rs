//! A plan as text for other programs and places.

mod as_override;
mod ci_files;
mod json;
mod markdown;
mod tables;
mod workflow_json;

pub use as_override::{as_override, override_block};
pub use ci_files::{OVERRIDE_FILE, ci_files, devcontainers_json};
pub use markdown::{markdown_table, markdown_text};
pub use tables::{csv, markdown, yaml};
pub use workflow_json::{WorkflowJson, workflow_json};

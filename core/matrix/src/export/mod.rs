//! A plan as CI's own files, and entries as they go into the matrix.

mod as_override;
mod ci_files;
mod lazy;
mod origin;
mod workflow_json;

pub use as_override::{as_override, override_block};
pub use ci_files::{OVERRIDE_FILE, ci_files, devcontainers_json};
pub use workflow_json::{WorkflowJson, workflow_json};

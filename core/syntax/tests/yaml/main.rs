//! The YAML reader, against what PyYAML does.

mod core_schema;
mod errors;
mod reread;
mod values;

//! The YAML reader, against what PyYAML does.

mod errors;
mod values;

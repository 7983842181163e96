//! YAML 1.1 as CI's reader, PyYAML, sees it, with a span on every value.

mod node;

pub use node::{Document, Mapping, Node, Pair, RepeatedKey, Style, Value};

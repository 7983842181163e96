//! YAML as PyYAML or GitHub reads it, with a span on every value.

mod json;
mod json_format;
mod node;
mod python;
mod reader;
mod reread;
mod scan;
mod typing;
mod write;

pub use json::{JsonString, python_json, write_python_json};
pub use node::{Document, Mapping, Node, Pair, RepeatedKey, Style, Value};
pub use reader::{read_yaml, read_yaml_as, read_yaml_mapped};
pub use reread::reread_yaml;
pub use typing::YamlVersion;
pub use write::yaml_quote;

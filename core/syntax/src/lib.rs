//! Texts, places in them, diagnostics, YAML and limits: what every format that Fanout reads shares.
//!
//! Invariant: a span lies on character boundaries of the text that it names, and work is counted
//! against a limit before it is done.

#![warn(unreachable_pub)]

mod diagnostic;
pub mod limits;
mod order;
mod report;
mod text;
mod vocabulary;
mod yaml;

pub use diagnostic::{
    Checked, Code, Diagnostic, Edit, Fix, Severity, Verdict, apply_fixes, is_dismissed,
    sort_distinct,
};
pub use order::{Order, distinct, grouped, keyed};
pub use report::VERSION;
pub use text::{
    CURLY_QUOTES, Position, Source, SourceId, Span, counted, curly_quoted, excerpt, is_same,
    is_unprintable, listed, natural_key, printable, push_natural_key, shared_ends, shell_quote,
    shortened_job_name, straightened, thousands,
};
pub use vocabulary::{Vocabulary, replace_text};
pub use yaml::{
    Document, JsonString, Mapping, Node, Pair, RepeatedKey, Style, Value, YamlVersion, python_json,
    read_yaml, read_yaml_as, read_yaml_mapped, reread_yaml, write_python_json, yaml_quote,
};

//! Named texts, and errors that point into them.

use fanout_syntax::{Source, SourceId, limits};

use crate::report::GateError;

pub type GateResult<T> = Result<T, GateError>;

#[derive(Clone, Copy, Debug)]
pub struct GateInput<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

impl<'a> GateInput<'a> {
    pub fn new(name: &'a str, text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        Self { name, text }
    }

    pub fn error(self, message: impl Into<String>, help: &str) -> GateError {
        GateError {
            file: self.name.to_owned(),
            line: None,
            column: None,
            message: message.into(),
            help: help.to_owned(),
        }
    }

    pub fn error_at(self, offset: usize, message: impl Into<String>, help: &str) -> GateError {
        let before = (0..=offset).rev().find_map(|end| self.text.get(..end));
        let before = before.unwrap_or_default();
        let position = Source::new(SourceId::default(), "", before).position(before.len() as u32);
        GateError {
            line: Some(position.line),
            column: Some(position.column),
            ..self.error(message, help)
        }
    }

    pub fn within_size_limit(self) -> GateResult<Self> {
        if self.text.len() <= limits::INPUT_BYTES {
            return Ok(self);
        }
        let megabytes = limits::INPUT_BYTES >> 20;
        Err(self.error(
            format!("the input is over the limit of {megabytes} MB"),
            "Check that it is the right file. For a large diff, give `git diff --name-status`.",
        ))
    }
}

/// Refuses work that would take too long, before it starts.
///
/// Each pattern is its literal prefix and the length of the rest: only a path with that prefix
/// reaches the matcher, which takes at worst the product of the two lengths.
pub(crate) fn check_matching_cost<'p>(
    patterns: impl Iterator<Item = (&'p str, usize)>,
    paths: &[&str],
    file: &str,
) -> GateResult<()> {
    const PREFIX_STEPS: u64 = 8;
    let mut steps = 0;
    for (prefix, rest) in patterns {
        let reached = paths.iter().filter(|path| path.starts_with(prefix));
        let bytes: usize = reached.map(|path| path.len()).sum();
        steps += paths.len() as u64 * PREFIX_STEPS + bytes as u64 * rest as u64;
        if steps > limits::MATCHING_STEPS {
            let limit = limits::MATCHING_STEPS;
            return Err(GateInput::new(file, "").error(
                format!(
                    "matching its patterns against the paths passes the limit of {limit} steps"
                ),
                "Give fewer paths, or start the patterns with a directory.",
            ));
        }
    }
    Ok(())
}

//! Named texts, and errors that point into them.

use std::ops::Range;

use fanout_syntax::{Checked, Code, Diagnostic, Source, SourceId, Span, limits};

use crate::report::GateError;

pub type GateResult<T> = Result<T, GateError>;

#[derive(Clone, Copy, Debug)]
pub struct GateInput<'a> {
    pub name: &'a str,
    pub text: &'a str,
    /// The number that spans into the text carry.
    pub source: SourceId,
}

impl<'a> GateInput<'a> {
    pub fn new(name: &'a str, text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let source = SourceId::default();
        Self { name, text, source }
    }

    pub(crate) fn to_source(self) -> Source {
        Source::new(self.source, self.name, self.text)
    }

    /// A fault of the whole text has the range `0..0`.
    pub(crate) fn fault(
        self,
        range: Range<usize>,
        message: impl Into<String>,
        help: &str,
    ) -> Box<Diagnostic> {
        let span = Span::new(self.source, range);
        Box::new(Diagnostic::new(Code::InvalidGateInput, span, message, help))
    }

    /// A fault of this text, in the form that the API returns.
    pub fn report(self, fault: &Diagnostic) -> GateError {
        match fault.span.end {
            0 => self.error(&fault.message, &fault.help),
            _ => GateError::new(&self.to_source(), fault),
        }
    }

    /// Runs a reader, and reports its fault.
    pub(crate) fn read<T>(self, reader: impl FnOnce(Self) -> Checked<T>) -> GateResult<T> {
        reader(self).map_err(|fault| self.report(&fault))
    }

    /// For an input that no editor shows, such as the value of a flag.
    pub fn error(self, message: impl Into<String>, help: &str) -> GateError {
        GateError {
            file: self.name.to_owned(),
            line: None,
            column: None,
            message: message.into(),
            help: help.to_owned(),
        }
    }

    pub(crate) fn within_size_limit(self) -> Checked<Self> {
        if self.text.len() <= limits::INPUT_BYTES {
            return Ok(self);
        }
        let megabytes = limits::INPUT_BYTES >> 20;
        Err(self.fault(
            0..0,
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

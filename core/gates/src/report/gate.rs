//! What the reports of the gates share.

use std::fmt;

use fanout_syntax::{Diagnostic, Severity, Source};
use serde::{Serialize, Serializer};

fanout_syntax::reports! {
    /// Why a gate's input cannot be used.
    pub struct GateError {
        /// The name of the input at fault.
        pub file: String,
        /// Counted from 1. Without it, the message names the key.
        pub line: Option<u32>,
        /// In characters, counted from 1.
        pub column: Option<u32>,
        pub message: String,
        /// The cure.
        pub help: String,
    }

    /// Something that the rules of a gate leave unchecked.
    pub struct BlindSpot {
        /// A stable code, such as `full-tier-only`. `docs/gates.md` lists them.
        pub code: String,
        /// Whether it is a fault. The others are often deliberate.
        pub serious: bool,
        /// The project, leg, job or selector.
        pub subject: String,
        pub message: String,
        /// What to do, and where `cure` goes.
        pub help: String,
        /// Text that closes it when pasted as it stands, where the files tell enough to write it.
        pub cure: Option<String>,
    }
}

impl GateError {
    /// `source` is the text that the fault points into.
    pub fn new(source: &Source, fault: &Diagnostic) -> Self {
        let position = source.position(fault.span.start);
        Self {
            file: source.name.clone(),
            line: Some(position.line),
            column: Some(position.column),
            message: fault.message.clone(),
            help: fault.help.clone(),
        }
    }

    /// `FILE:LINE:COLUMN`, or `FILE` alone.
    pub fn place(&self) -> String {
        match (self.line, self.column) {
            (Some(line), Some(column)) => format!("{}:{line}:{column}", self.file),
            _ => self.file.clone(),
        }
    }
}

impl fmt::Display for GateError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}. {}", self.place(), self.message, self.help)
    }
}

impl std::error::Error for GateError {}

impl BlindSpot {
    pub fn gap(code: &str, subject: &str, message: &str, help: &str) -> Self {
        Self {
            code: code.to_owned(),
            serious: false,
            subject: subject.to_owned(),
            message: message.to_owned(),
            help: help.to_owned(),
            cure: None,
        }
    }

    /// The warnings are the holes, and come first. The notes are the gaps.
    pub fn of_findings(findings: &[Diagnostic]) -> Vec<Self> {
        let spot = |found: &Diagnostic| Self {
            serious: found.severity() != Severity::Note,
            cure: found.cure.clone(),
            ..Self::gap(
                found.code.name(),
                &found.subject,
                &format!("{}.", found.message),
                &found.help,
            )
        };
        let (mut holes, gaps): (Vec<_>, Vec<_>) =
            findings.iter().map(spot).partition(|spot| spot.serious);
        holes.extend(gaps);
        holes
    }
}

/// Writes pairs as a JSON object, in their order.
pub(super) fn as_object<V: Serialize, S: Serializer>(
    pairs: &[(String, V)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

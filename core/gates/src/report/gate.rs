//! What the reports of the gates share.

use std::fmt;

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
    pub(crate) fn hole(code: &str, subject: &str, message: &str, help: &str) -> Self {
        Self {
            code: code.to_owned(),
            serious: true,
            subject: subject.to_owned(),
            message: message.to_owned(),
            help: help.to_owned(),
            cure: None,
        }
    }

    pub(crate) fn with_cure(self, cure: impl Into<Option<String>>) -> Self {
        Self {
            cure: cure.into(),
            ..self
        }
    }

    pub fn gap(code: &str, subject: &str, message: &str, help: &str) -> Self {
        Self {
            serious: false,
            ..Self::hole(code, subject, message, help)
        }
    }

    pub(crate) fn holes_first(spots: Vec<Self>) -> Vec<Self> {
        let (mut holes, gaps): (Vec<_>, Vec<_>) = spots.into_iter().partition(|spot| spot.serious);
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

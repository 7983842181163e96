//! What CI would make of a text, as far as Fanout can tell.

use super::{Code, Diagnostic};

crate::named_enum! {
    /// Whether CI would take a file. It is unknown past a limit, and on a format that Fanout does not read.
    Verdict {
        Accepted = "accepted",
        Rejected = "rejected",
        Unknown = "unknown",
    }
}

impl Verdict {
    /// One error that CI would stop at settles it, whatever else Fanout could not read.
    pub fn of<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Self {
        let errors = diagnostics.into_iter().filter(|found| found.is_error());
        errors
            .map(|error| error.code.verdict())
            .fold(Self::Accepted, Self::and)
    }

    /// The verdict on two things that must both be accepted.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Rejected, _) | (_, Self::Rejected) => Self::Rejected,
            (Self::Accepted, Self::Accepted) => Self::Accepted,
            _ => Self::Unknown,
        }
    }

    /// The verdict on `subject`, such as "this workflow", in a sentence with no full stop.
    pub fn on(self, subject: &str) -> String {
        match self {
            Self::Accepted => format!("CI accepts {subject}"),
            Self::Rejected => format!("CI would reject {subject}"),
            Self::Unknown => format!("Fanout cannot say what CI would do with {subject}"),
        }
    }
}

impl Code {
    /// What an error with this code says of CI.
    fn verdict(self) -> Verdict {
        match self {
            Self::LimitExceeded | Self::OldFormat | Self::OtherFormat | Self::NotAMatrix => {
                Verdict::Unknown
            }
            Self::InvalidRules | Self::InvalidScenario => Verdict::Unknown,
            _ => Verdict::Rejected,
        }
    }
}

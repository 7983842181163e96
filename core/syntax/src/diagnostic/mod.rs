//! What Fanout has to say about a place in a text.

mod code;
mod dismissal;
mod fix;
mod verdict;

pub use code::{Code, Severity};
pub use dismissal::is_dismissed;
pub use fix::{Edit, Fix, apply_fixes};
pub use verdict::Verdict;

use crate::order::Order;
use crate::text::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub code: Code,
    pub span: Span,
    /// What is wrong, in a phrase with no full stop.
    pub message: String,
    /// The cure, in a sentence.
    pub help: String,
    /// Other places that explain it.
    pub related: Vec<(Span, String)>,
    pub fix: Option<Fix>,
    /// The project, leg or job that it is about, for a list that does not show the text. Often empty.
    pub subject: String,
    /// Text to paste, which may belong in another file. `help` says where.
    pub cure: Option<String>,
    /// Here it is probably deliberate, so it is a note whatever its code.
    pub is_deliberate: bool,
}

/// A value, or why there is none.
pub type Checked<T> = Result<T, Box<Diagnostic>>;

impl Diagnostic {
    pub fn new(
        code: Code,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self {
            code,
            span,
            message: message.into(),
            help: help.into(),
            related: Vec::new(),
            fix: None,
            subject: String::new(),
            cure: None,
            is_deliberate: false,
        }
    }

    pub fn with_related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    pub fn with_fix(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.fix = fix.into();
        self
    }

    pub fn about(mut self, subject: impl Into<String>) -> Self {
        self.subject = subject.into();
        self
    }

    pub fn with_cure(mut self, cure: impl Into<Option<String>>) -> Self {
        self.cure = cure.into();
        self
    }

    pub fn note_if(mut self, is_deliberate: bool) -> Self {
        self.is_deliberate = is_deliberate;
        self
    }

    pub fn severity(&self) -> Severity {
        match self.is_deliberate {
            true => Severity::Note,
            false => self.code.severity(),
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }
}

/// Puts diagnostics in the order of the text, each once.
pub fn sort_distinct(diagnostics: &mut Vec<Diagnostic>) {
    diagnostics.order_by(|a, b| (a.span, a.code, &a.message).cmp(&(b.span, b.code, &b.message)));
    diagnostics.dedup_by(|a, b| (a.span, a.code, &a.message) == (b.span, b.code, &b.message));
}

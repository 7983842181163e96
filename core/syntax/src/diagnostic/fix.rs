//! Text edits that repair a diagnostic and leave comments and layout alone.

use crate::order::Order;
use crate::text::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// A button's label, such as "Replace with 'gcc12'".
    pub title: String,
    /// In order, apart from one another, and all in one text.
    pub edits: Vec<Edit>,
    /// Whether the author can have meant nothing else, so that it can be applied unseen.
    pub safe: bool,
}

impl Fix {
    pub fn replace(title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            edits: vec![Edit {
                span,
                text: text.into(),
            }],
            safe: true,
        }
    }

    pub fn guess(self) -> Self {
        Self {
            safe: false,
            ..self
        }
    }

    /// Turns the fix into a guess, which `--fix` leaves, unless `is_certain`.
    pub fn safe_if(self, is_certain: bool) -> Self {
        Self {
            safe: self.safe && is_certain,
            ..self
        }
    }

    /// From its first edit to its last.
    pub fn extent(&self) -> Option<Span> {
        Some(self.edits.first()?.span.to(self.edits.last()?.span))
    }
}

/// The text with the fixes applied, and how many were. One that meets an earlier one is left out.
pub fn apply_fixes<'a>(text: &str, fixes: impl IntoIterator<Item = &'a Fix>) -> (String, usize) {
    let mut fixes: Vec<_> = fixes
        .into_iter()
        .filter_map(|fix| Some((fix.extent()?, fix)))
        .collect();
    fixes.order_by_key(|(extent, _)| *extent);
    let (mut fixed, mut copied, mut applied) = (String::with_capacity(text.len()), 0, 0);
    for (extent, fix) in fixes {
        if applied > 0 && extent.range().start <= copied {
            continue;
        }
        for edit in &fix.edits {
            fixed.push_str(&text[copied..edit.span.range().start]);
            fixed.push_str(&edit.text);
            copied = edit.span.range().end;
        }
        applied += 1;
    }
    fixed.push_str(&text[copied..]);
    (fixed, applied)
}

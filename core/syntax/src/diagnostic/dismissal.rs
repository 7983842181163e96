//! `# fanout: ignore` at the end of a line.

use super::{Code, Diagnostic};
use crate::text::{Source, Span};

/// Whether the line on which `span` starts dismisses findings with this code, or all of them.
pub fn is_dismissed(source: &Source, span: Span, code: &str) -> bool {
    let line = source.slice(source.line_at(span.start));
    let dismisses = |comment: &str| {
        let rest = comment.trim_start().strip_prefix("fanout:")?;
        let rest = rest.trim_start().strip_prefix("ignore")?;
        Some(match rest.strip_prefix('[') {
            Some(codes) => (codes.split_once(']')?.0.split(',')).any(|one| one.trim() == code),
            None => rest.is_empty() || rest.starts_with([' ', '\t']),
        })
    };
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    marks.any(|at| line[..at].ends_with([' ', '\t']) && dismisses(&line[at + 1..]) == Some(true))
}

impl Diagnostic {
    /// `source` is the text that it points into. An error cannot be dismissed, nor can an unknown
    /// key, on which the verdict rests.
    pub fn is_dismissed(&self, source: &Source) -> bool {
        !self.is_error()
            && self.code != Code::UnknownKey
            && is_dismissed(source, self.span, self.code.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::SourceId;

    #[test]
    fn only_a_comment_on_the_line_dismisses() {
        for (text, expected) in [
            ("a: b # fanout: ignore", true),
            ("a: b # v4 # fanout: ignore until the move\r\n", true),
            ("a: b #fanout:ignore[other, no-jobs]", true),
            ("a: b # fanout: ignore[other]", false),
            ("a: b # fanout: ignored", false),
            ("a: '# fanout: ignore'", false),
            ("a: b\n  # fanout: ignore", false),
        ] {
            let source = Source::new(SourceId::default(), "a.yml", text);
            let span = Span::new(source.id, 0..1);
            assert_eq!(is_dismissed(&source, span, "no-jobs"), expected, "{text}");
        }
    }
}

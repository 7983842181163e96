//! A called workflow has its caller's event, so `github.event_name` is never `workflow_call`.

use fanout_syntax::{Code, Diagnostic};

use super::mentions::Mention;
use crate::expression::Usage;

pub(super) fn check(mentions: &[Mention]) -> impl Iterator<Item = Diagnostic> {
    let is_impossible = |mention: &&Mention| {
        mention.keys == ["github", "event_name"]
            && matches!(&mention.usage, Usage::Compared(value) if value.text().eq_ignore_ascii_case("workflow_call"))
    };
    mentions.iter().filter(is_impossible).map(|mention| {
        Diagnostic::new(
            Code::ImpossibleEvent,
            mention.span,
            "`github.event_name` is never `workflow_call`: a called workflow has its caller's event",
            "Test an input that only a caller passes.",
        )
    })
}

//! Bounds that keep any workflow quick and small. `docs/limits.md` states them.

use std::cell::Cell;

use fanout_syntax::{Checked, Code, Diagnostic, Span, thousands};

/// Bytes of one workflow file.
pub(crate) const FILE_BYTES: usize = 1 << 20;
/// Jobs that one file declares, or keys of any other mapping that Fanout reads.
pub(crate) const KEYS: usize = 1_000;
/// GitHub has fewer than forty.
pub(crate) const EVENTS_OF_A_WORKFLOW: usize = 64;
/// GitHub's limit on the characters of one expression.
pub(crate) const EXPRESSION_LENGTH: usize = 21_000;
/// GitHub's limit on the depth of one expression.
pub(crate) const EXPRESSION_DEPTH: usize = 50;
/// Operators in one expression. The parser's tree is as deep as a chain of them is long.
pub(crate) const OPERATORS: usize = 1_000;
/// Text that one expression builds. GitHub's evaluator stops at 1 MB, at two bytes a character.
pub(crate) const BUILT_TEXT: usize = 1 << 19;
/// GitHub's limit on workflows that call one another, with the first.
pub(crate) const CALL_DEPTH: usize = 10;
/// GitHub's limit on the legs of one matrix.
pub(crate) const MATRIX_LEGS: usize = 256;
/// Combinations of one matrix before its exclusions.
pub(crate) const COMBINATIONS: usize = 65_536;
/// Legs of all the workflows for one event.
pub(crate) const LEGS: usize = 20_000;
/// GitHub's path filters see no more changed files than these.
pub const FILTERED_FILES: usize = 3_000;
/// GitHub's limit on workflows that follow one another by `workflow_run`, without the first.
pub(crate) const FOLLOWER_DEPTH: usize = 3;
/// Values that one unknown is said to wait for.
pub(crate) const AWAITED: usize = 32;
/// Comparisons and other small steps of one question.
const STEPS: usize = 50_000_000;

/// The work that one question has done so far.
#[derive(Debug, Default)]
pub(crate) struct Effort(Cell<usize>);

impl Effort {
    pub(crate) fn spend(&self, steps: usize, span: Span) -> Checked<()> {
        self.0.set(self.0.get().saturating_add(steps));
        at_most(self.0.get(), STEPS, "steps of evaluation", span)
    }
}

pub(crate) fn at_most(amount: usize, limit: usize, what: &str, span: Span) -> Checked<()> {
    if amount <= limit {
        return Ok(());
    }
    Err(Box::new(Diagnostic::new(
        Code::LimitExceeded,
        span,
        format!("this passes Fanout's limit of {} {what}", thousands(limit)),
        "Shorten it, or split the work into smaller parts.",
    )))
}

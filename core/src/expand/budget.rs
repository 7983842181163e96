//! Counts the work of one request against the limits, before it is done.

use crate::diagnostic::Checked;
use crate::limits::{self, Limit};
use crate::text::Span;

pub struct Meter {
    limit: Limit,
    spent: usize,
}

impl Meter {
    fn new(limit: Limit) -> Self {
        Self { limit, spent: 0 }
    }

    /// A refused amount is not spent, so one huge entry leaves room for the others.
    pub fn spend(&mut self, amount: usize, span: Span) -> Checked<()> {
        let total = self.spent.saturating_add(amount);
        self.limit.check(total, span)?;
        self.spent = total;
        Ok(())
    }
}

pub struct Budget {
    pub values: Meter,
    pub combinations: Meter,
    pub jobs: Meter,
    pub text: Meter,
    pub comparisons: Meter,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            values: Meter::new(limits::ENTRY_VALUES),
            combinations: Meter::new(limits::COMBINATIONS),
            jobs: Meter::new(limits::UNMERGED_JOBS),
            text: Meter::new(limits::UNMERGED_TEXT),
            comparisons: Meter::new(limits::COMPARISONS),
        }
    }
}

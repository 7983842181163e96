//! Counts the work of one request against the limits, before it is done.

use fanout_syntax::limits::Limit;
use fanout_syntax::{Checked, Span, limits};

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

/// What each meter of a budget was charged.
#[derive(Clone, Copy, Default)]
pub struct Cost([usize; 5]);

impl Budget {
    fn meters(&mut self) -> [&mut Meter; 5] {
        [
            &mut self.values,
            &mut self.combinations,
            &mut self.jobs,
            &mut self.text,
            &mut self.comparisons,
        ]
    }

    /// What it has spent since its meters stood at `before`.
    pub fn spent_since(&mut self, before: Cost) -> Cost {
        let meters = self.meters();
        Cost(std::array::from_fn(|at| meters[at].spent - before.0[at]))
    }

    /// Spends all of a cost, or none of it if any limit would refuse.
    pub fn spend_again(&mut self, Cost(amounts): Cost) -> bool {
        let meters = self.meters();
        let fits = (meters.iter().zip(amounts))
            .all(|(meter, amount)| amount <= meter.limit.0 - meter.spent);
        if fits {
            for (meter, amount) in meters.into_iter().zip(amounts) {
                meter.spent += amount;
            }
        }
        fits
    }
}

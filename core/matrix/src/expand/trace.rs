//! What the expander decided, for "why is this job here". It costs a branch when nobody listens.

use super::Combination;
use crate::matrix::{Id, JobType};

pub enum Event {
    /// The events that follow, up to the next of these, concern this point of the cross-product.
    Crossed(Combination),
    /// `jobs` is the whole list after the change, here and below.
    NeedAdded {
        consumer: Id<JobType>,
        producer: Id<JobType>,
        jobs: Vec<Id<JobType>>,
    },
    /// `mapping` is a place in the project's `job_map`.
    Mapped {
        mapping: usize,
        jobs: Vec<Id<JobType>>,
    },
    /// A `std` keyword or `sm: gpu` gave this combination, one of possibly several.
    Resolved(Combination),
    Excluded {
        rule: usize,
        removed: Vec<Id<JobType>>,
        jobs: Vec<Id<JobType>>,
    },
}

#[derive(Default)]
pub(crate) struct Trace(Option<Vec<Event>>);

impl Trace {
    pub(crate) fn listening() -> Self {
        Self(Some(Vec::new()))
    }

    pub(crate) fn record(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.0 {
            events.push(event());
        }
    }

    pub(crate) fn events(self) -> Vec<Event> {
        self.0.unwrap_or_default()
    }
}

use std::ops::Deref;

use super::{Group, Plan};
use crate::expand::{Entry, Spec};

/// All that a plan stores of a job that runs.
pub(super) struct Slot {
    pub occurrence: u32,
    pub group: u32,
    pub producer: Option<u32>,
    pub id: u32,
}

/// A job of a plan. Its fields, such as `name()`, `role` and `project()`, come from [`Spec`].
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub plan: &'a Plan,
    /// Its place in CI's order.
    pub index: usize,
    pub spec: Spec<'a>,
}

impl<'a> Deref for Job<'a> {
    type Target = Spec<'a>;

    fn deref(&self) -> &Spec<'a> {
        &self.spec
    }
}

impl<'a> Job<'a> {
    fn slot(&self) -> &'a Slot {
        &self.plan.slots[self.index]
    }

    pub fn group(&self) -> &'a Group {
        &self.plan.groups[self.group_index()]
    }

    pub fn group_index(&self) -> usize {
        self.slot().group as usize
    }

    /// The first occurrence, whose origin CI keeps.
    pub fn occurrence(&self) -> u32 {
        self.slot().occurrence
    }

    /// Equal for equal jobs, in any plan.
    pub fn identity(&self) -> u64 {
        self.plan.occurrences[self.occurrence() as usize].identity
    }

    pub fn producer(&self) -> Option<Self> {
        Some(self.plan.job(self.slot().producer? as usize))
    }

    pub fn consumer_count(&self) -> usize {
        self.plan.slots[self.index + 1..]
            .iter()
            .take_while(|slot| slot.producer == Some(self.index as u32))
            .count()
    }

    /// They follow their producer in the plan.
    pub fn consumers(&self) -> impl ExactSizeIterator<Item = Self> + use<'a> {
        self.plan
            .jobs_in(self.index + 1..self.index + 1 + self.consumer_count())
    }

    /// Every occurrence that merged into it, in the order of the entries.
    pub fn occurrences(&self) -> &'a [u32] {
        self.plan.origins.get(self.index)
    }

    /// The places in `plan.entries` of the entries that it came from, each once, its own first.
    pub fn entry_indices(&self) -> Vec<usize> {
        let own = self.combination.entry as usize;
        let mut others: Vec<_> = self
            .occurrences()
            .iter()
            .map(|&at| self.plan.spec(at).combination.entry as usize)
            .collect();
        others.dedup();
        others.retain(|&entry| entry != own);
        others.insert(0, own);
        others
    }

    pub fn entries(&self) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let plan = self.plan;
        self.entry_indices()
            .into_iter()
            .map(move |index| &plan.entries[index])
    }

    pub fn id(&self) -> String {
        encode_id(self.slot().id)
    }

    /// For a producer, the id of its stage.
    pub fn stage_id(&self) -> String {
        encode_id(self.slot().id.saturating_sub(1))
    }
}

/// Sixteen bits in URL-safe base64, less up to two leading `A`. Higher bits, which CI never
/// reaches, go in front.
fn encode_id(count: u32) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    let bits = u64::from(count) << 2;
    let length = bits.checked_ilog2().map_or(1, |highest| highest / 6 + 1);
    (0..length)
        .rev()
        .map(|place| DIGITS[(bits >> (6 * place) & 63) as usize] as char)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::encode_id;

    #[test]
    fn ids_are_base64_without_leading_zeros() {
        assert_eq!(
            [0, 1, 15, 16, 1023, 1024, 65_534].map(encode_id),
            ["A", "E", "8", "BA", "_8", "BAA", "__4"]
        );
    }
}

use std::ops::Deref;

use super::{Group, Plan};
use crate::expand::{Entry, Identity, Spec};
use crate::index::{EntryIndex, GroupIndex, Indices, JobIndex, OccurrenceIndex};

/// All that a plan stores of a job that runs.
pub(super) struct Slot {
    pub occurrence: OccurrenceIndex,
    pub group: GroupIndex,
    pub producer: Option<JobIndex>,
    pub id: u32,
}

/// A job of a plan. Its fields, such as `name()`, `role` and `project()`, come from [`Spec`].
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub plan: &'a Plan,
    /// Its place in CI's order.
    pub index: JobIndex,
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
        &self.plan.order().slots[self.index]
    }

    pub fn group(&self) -> &'a Group {
        &self.plan.groups[self.group_index()]
    }

    pub fn group_index(&self) -> GroupIndex {
        self.slot().group
    }

    /// The first occurrence, whose origin CI keeps.
    pub fn occurrence(&self) -> OccurrenceIndex {
        self.slot().occurrence
    }

    /// Equal for equal jobs, in any plan.
    pub fn identity(&self) -> Identity {
        self.plan.occurrences[self.occurrence()].identity
    }

    /// How a share link names it. The key outlives edits to other entries, and tells apart a job
    /// that runs after two producers.
    pub fn link_key(&self) -> u64 {
        self.identity().short()
            ^ self
                .producer()
                .map_or(0, |producer| producer.identity().short() >> 1)
    }

    pub fn producer(&self) -> Option<Self> {
        Some(self.plan.job(self.slot().producer?))
    }

    pub fn consumer_count(&self) -> usize {
        self.plan.order().slots[self.index + 1..]
            .iter()
            .take_while(|slot| slot.producer == Some(self.index))
            .count()
    }

    /// Consumers follow their producer in the plan.
    pub fn consumer_indices(&self) -> Indices<JobIndex> {
        Indices::new(self.index + 1, self.index + 1 + self.consumer_count())
    }

    pub fn consumers(&self) -> impl ExactSizeIterator<Item = Self> + use<'a> {
        self.plan.jobs_in(self.consumer_indices())
    }

    /// Every occurrence that merged into it, in the order of the entries.
    pub fn occurrences(&self) -> &'a [OccurrenceIndex] {
        self.plan.order().origins.get(self.index)
    }

    /// The places in `plan.entries` of the entries that it came from, each once, its own first.
    pub fn entry_indices(&self) -> Vec<EntryIndex> {
        let own = self.combination.entry;
        let mut others: Vec<_> = self
            .occurrences()
            .iter()
            .map(|&at| self.plan.spec(at).combination.entry)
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

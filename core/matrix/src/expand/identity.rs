//! What makes two jobs equal.

use xxhash_rust::xxh64::xxh64;

/// A 128-bit hash of a job's name, runner, image, command and environment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Identity([u64; 2]);

impl Identity {
    pub(super) fn of(fields: &str) -> Self {
        Self([0, 1].map(|seed| xxh64(fields.as_bytes(), seed)))
    }

    /// The half that share links store to name a job, so its value must never change.
    pub(crate) fn short(self) -> u64 {
        self.0[0]
    }
}

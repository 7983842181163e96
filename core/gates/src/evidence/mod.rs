//! What GitHub says of runs: REST pages, the objects of `gh run view --json`, and what CCCL's CI
//! keeps of its jobs.

mod address;
mod faults;
mod listings;
mod raw;
mod read;
mod run;
mod time_table;

pub use address::{DEFAULT_REPOSITORY, RunAddress};
pub use run::{JobRecord, RunRecord};

use std::collections::BTreeMap;

use fanout_syntax::{Order, limits};

use self::listings::Listings;
use crate::input::{GateInput, GateResult};

/// Runs and their jobs, gathered from any number of texts in any order.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    runs: BTreeMap<u64, RunRecord>,
    time_tables: Vec<Vec<(String, u64)>>,
    listings: Listings,
    /// The name of the first text that has jobs outside a page, and so no count of them.
    uncounted_file: Option<String>,
    bytes: usize,
    objects: usize,
}

impl Evidence {
    pub fn read(inputs: &[GateInput]) -> GateResult<Self> {
        inputs
            .iter()
            .try_fold(Self::default(), |evidence, &input| evidence.with(input))
    }

    /// Adds a text. To keep the rest when this text may be refused, add it to a clone.
    pub fn with(mut self, input: GateInput) -> GateResult<Self> {
        self.count_against_limits(input)?;
        match time_table::read_time_table(input.text) {
            Some(table) => {
                self.uncounted_file
                    .get_or_insert_with(|| input.name.to_owned());
                self.time_tables.push(table);
            }
            None => self.add_json(input)?,
        }
        self.runs
            .values_mut()
            .for_each(RunRecord::drop_repeated_jobs);
        Ok(self)
    }

    fn count_against_limits(&mut self, input: GateInput) -> GateResult<()> {
        self.bytes += input.text.len();
        self.objects += input.text.bytes().filter(|&byte| byte == b'{').count();
        let limit = if self.bytes > limits::EVIDENCE_BYTES {
            format!("{} MB", limits::EVIDENCE_BYTES >> 20)
        } else if self.objects > limits::EVIDENCE_OBJECTS {
            format!("{} JSON objects", limits::EVIDENCE_OBJECTS)
        } else {
            return Ok(());
        };
        let message = format!("the evidence is over the limit of {limit}");
        Err(input.error(message, "Collect fewer runs."))
    }

    /// The newest first.
    pub fn runs(&self) -> Vec<&RunRecord> {
        let mut runs: Vec<&RunRecord> = self.runs.values().rev().collect();
        if runs
            .iter()
            .all(|run| !run.is_listed || !run.created_at.is_empty())
        {
            runs.order_by(|one, other| other.created_at.cmp(&one.created_at));
        }
        runs
    }

    /// The names and seconds of the jobs in each table from CI's step summary.
    pub fn time_tables(&self) -> &[Vec<(String, u64)>] {
        &self.time_tables
    }

    /// How many jobs have come, and how many there are by the pages' `total_count`.
    pub fn progress(&self) -> (u64, u64) {
        let seen: u64 = self.runs.values().map(|run| run.jobs.len() as u64).sum();
        (seen, seen.saturating_add(self.listings.missing_jobs()))
    }

    /// Where it is partial or disagrees with itself. With any of these, nothing may be called green.
    pub fn faults(&self) -> Vec<String> {
        let of_runs = self.runs.values().flat_map(faults::run_faults);
        self.listings
            .faults()
            .chain(of_runs)
            .take(limits::ERRORS)
            .collect()
    }

    pub(crate) fn uncounted_file(&self) -> Option<&str> {
        self.uncounted_file.as_deref()
    }
}

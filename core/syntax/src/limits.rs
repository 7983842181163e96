//! Bounds that keep any input quick and small. `docs/limits.md` states them.

use crate::diagnostic::{Checked, Code, Diagnostic};
use crate::text::{Span, thousands};

/// Bytes of one input.
pub const INPUT_BYTES: usize = 8 << 20;
/// Lists and mappings inside one another.
pub const NESTING: usize = 64;
/// Values in a document once every alias is written out.
pub const EXPANDED_VALUES: usize = 2_000_000;
/// Bytes of text in a document once every alias is written out.
pub const EXPANDED_BYTES: usize = 32 << 20;
/// Errors after which Fanout stops reading entries.
pub const ERRORS: usize = 500;
/// Warnings or notes of one code, after which Fanout reports no more of them.
pub const FINDINGS: usize = 500;
/// CI's own limit on the ids of jobs and stages.
pub const CI_IDS: usize = 65_535;

/// Changed paths of one request.
pub const CHANGED_PATHS: usize = 50_000;
/// Steps, at worst, of matching those paths against patterns, or legs against run evidence.
pub const MATCHING_STEPS: u64 = 500_000_000;
/// Bytes of all the run evidence of one request.
pub const EVIDENCE_BYTES: usize = 100 << 20;
/// Runs, jobs, steps and other JSON objects in that evidence.
pub const EVIDENCE_OBJECTS: usize = 500_000;
/// Values in one JSON file.
pub const JSON_VALUES: usize = 2_000_000;
/// Projects, selectors, lanes, legs, contexts or candidate jobs in one gate file.
pub const GATE_ITEMS: usize = 1_000;
/// Patterns and dependencies in one project map.
pub const MAP_ITEMS: usize = 5_000;

pub const DEFINITION_VALUES: Limit = Limit(20_000, "values in one section of definitions");
pub const WORKFLOWS: Limit = Limit(200, "workflows");
pub const ENTRY_VALUES: Limit = Limit(1_000_000, "values in entries and their defaults");
pub const COMBINATIONS: Limit = Limit(1_000_000, "combinations");
pub const UNMERGED_JOBS: Limit = Limit(1_000_000, "jobs before merging");
pub const UNMERGED_TEXT: Limit = Limit(
    500_000_000,
    "bytes of job names and commands before merging",
);
pub const JOBS: Limit = Limit(100_000, "jobs, and CI's own of 65,535 ids");
pub const JOB_TEXT: Limit = Limit(50_000_000, "bytes of job names and commands");
pub const ORIGIN_TEXT: Limit = Limit(
    2_000_000_000,
    "bytes of entries repeated in `workflow.json`",
);
/// The same, where the whole file must be held in memory.
pub const ORIGIN_TEXT_HELD: Limit = Limit(50_000_000, ORIGIN_TEXT.1);
pub const COMPARISONS: Limit = Limit(
    200_000_000,
    "comparisons with aliases, job maps and exclusions",
);

/// How many of something one request may have, and what that is called.
#[derive(Clone, Copy, Debug)]
pub struct Limit(pub usize, &'static str);

impl Limit {
    #[inline]
    pub fn check(self, amount: usize, span: Span) -> Checked<()> {
        if amount <= self.0 {
            Ok(())
        } else {
            self.refuse(span)
        }
    }

    #[cold]
    fn refuse(self, span: Span) -> Checked<()> {
        let message = format!(
            "this passes Fanout's limit of {} {}",
            thousands(self.0),
            self.1
        );
        Err(Diagnostic::new(
            Code::LimitExceeded,
            span,
            message,
            "Shorten the lists, or split the work into smaller parts.",
        )
        .into())
    }
}

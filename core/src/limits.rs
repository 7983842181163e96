//! Bounds that keep any input quick and small. `docs/limits.md` states them.

/// Bytes of one input.
pub const INPUT_BYTES: usize = 8 << 20;
/// Lists and mappings inside one another.
pub const NESTING: usize = 64;
/// Values in a document once every alias is written out.
pub const EXPANDED_VALUES: usize = 2_000_000;
/// Bytes of text in a document once every alias is written out.
pub const EXPANDED_BYTES: usize = 32 << 20;
/// Names in one section of definitions, such as `projects`.
pub const DEFINITIONS: usize = 1_000;
/// Combinations of all the entries that one request expands.
pub const COMBINATIONS: usize = 500_000;
/// Jobs of one request, before equal ones merge.
pub const UNMERGED_JOBS: usize = 500_000;
/// Bytes of names, runners, images and commands of those jobs.
pub const JOB_TEXT_BYTES: usize = 128 << 20;
/// Comparisons of values with exclusion rules and job maps.
pub const COMPARISONS: usize = 100_000_000;
/// Errors after which Fanout stops reading entries.
pub const ERRORS: usize = 500;
/// CI's own limit on the ids of jobs and stages.
pub const CI_IDS: usize = 65_535;

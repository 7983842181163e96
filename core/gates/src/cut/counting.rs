//! Which runs say anything about the candidate.

use crate::evidence::RunRecord;
use crate::files::{CandidateLegs, CandidateWorkflow};
use crate::words::quoted;

/// Why the run does not count for the candidate.
pub(super) fn objection(run: &RunRecord, sha: &str, candidates: &CandidateLegs) -> Option<String> {
    let title = || quoted(&run.title);
    let mut workflows = candidates.workflows.iter();
    Some(match run.event.as_str() {
        "push" | "schedule" if run.head_sha != sha => {
            format!(
                "A {} run of another commit, {}.",
                run.event,
                quoted(&run.head_sha)
            )
        }
        "workflow_dispatch" if !has_word(&run.title, sha) => {
            format!(
                "A dispatch whose title, {}, does not have the whole SHA as a word.",
                title()
            )
        }
        "workflow_dispatch" if names_another_commit(&run.title, sha) => {
            format!(
                "A dispatch whose title, {}, names another commit too.",
                title()
            )
        }
        "push" | "schedule" | "workflow_dispatch" => {
            let file = run.workflow_file.as_ref()?;
            if workflows.any(|workflow| workflow.is(file)) {
                return None;
            }
            "Its workflow has no candidate leg.".to_owned()
        }
        "pull_request" => {
            "A pull request run builds the merge commit, not the candidate.".to_owned()
        }
        event => format!(
            "Only a push, a schedule or a dispatch counts, not {}.",
            quoted(event)
        ),
    })
}

/// Punctuation may stand around the word, but nothing that makes it another revision or a part of
/// a branch's name: `~1`, `^`, `..main`, `-fix`, `try/`.
fn has_word(title: &str, sha: &str) -> bool {
    let words = title.split(|c: char| c.is_whitespace() || "()[]<>\"'`,;=“”‘’".contains(c));
    words
        .filter_map(|word| {
            word.trim_end_matches(['.', ':', '!', '?'])
                .strip_suffix(sha)
        })
        .any(|before| before.is_empty() || before.ends_with([':', '@', '#']))
}

/// A short SHA needs a digit and a letter, so that a date or a word such as `effaced` is not one.
fn names_another_commit(title: &str, sha: &str) -> bool {
    let is_sha = |word: &&str| {
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        let is_short_sha = word.len() >= 7 && digits > 0 && digits < word.len();
        word.bytes().all(|byte| byte.is_ascii_hexdigit()) && (word.len() == 40 || is_short_sha)
    };
    let mut shas = title
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(is_sha);
    shas.any(|word| !sha.starts_with(&word.to_ascii_lowercase()))
        || title
            .split(sha)
            .skip(1)
            .any(|after| after.starts_with(['~', '^']))
}

/// The runs that count, with the workflows that each may belong to.
pub(super) struct CountingRuns<'a> {
    candidates: &'a CandidateLegs,
    /// The newest first. The flag says that the run names no file and has no job of any leg.
    runs: Vec<(&'a RunRecord, bool)>,
}

impl<'a> CountingRuns<'a> {
    pub(super) fn new(candidates: &'a CandidateLegs, runs: &[&'a RunRecord]) -> Self {
        let is_unplaced = |run: &RunRecord| {
            let mut workflows = candidates.workflows.iter();
            run.workflow_file.is_none() && !workflows.any(|workflow| has_leg(run, workflow))
        };
        let runs = runs.iter().map(|&run| (run, is_unplaced(run))).collect();
        Self { candidates, runs }
    }

    /// A run from `gh run view` names no file. It is placed by its jobs, unless some other run is
    /// known to be of this workflow.
    pub(super) fn of(&self, workflow: &CandidateWorkflow) -> Vec<&'a RunRecord> {
        let is_named = |run: &RunRecord| {
            run.workflow_file
                .as_ref()
                .is_some_and(|file| workflow.is(file))
        };
        let has_named = self.runs.iter().any(|(run, _)| is_named(run));
        let own = self
            .runs
            .iter()
            .filter(|(run, is_unplaced)| match run.workflow_file {
                Some(_) => is_named(run),
                None => !has_named && (*is_unplaced || has_leg(run, workflow)),
            });
        own.map(|(run, _)| *run).collect()
    }

    /// Whether another candidate workflow has a job that GitHub lists under the same name.
    pub(super) fn is_shared(&self, workflow: &CandidateWorkflow, listed_name: &str) -> bool {
        let mut others = self
            .candidates
            .workflows
            .iter()
            .filter(|other| !other.is(&workflow.file));
        others.any(|other| other.listed_names.iter().any(|name| name == listed_name))
    }
}

fn has_leg(run: &RunRecord, workflow: &CandidateWorkflow) -> bool {
    let mut legs = workflow.jobs.iter().zip(&workflow.listed_names);
    legs.any(|(name, listed)| {
        run.jobs
            .iter()
            .any(|job| super::state::fits(job, name, listed))
    })
}

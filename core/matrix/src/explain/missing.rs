//! Why no job has what a question asks for.

use fanout_syntax::{Order, Span, counted, excerpt, listed};
use serde::Serialize;

use super::elsewhere::{by_default, other_workflows};
use crate::describe::{Dropped, lost_job};
use crate::expand::{Cause, Spec};
use crate::filter::FilterTerm;
use crate::index::{JobIndex, OccurrenceIndex};
use crate::plan::Plan;

const NEAREST_ENTRIES: usize = 3;
const MOST_REASONS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    Runs,
    Excluded,
    Filtered,
    Overridden,
    /// No entry names it.
    NotCovered,
    /// The workflow has errors, so nothing of it is known to run.
    Unknown,
}

pub struct Answer {
    pub outcome: Outcome,
    pub sentence: String,
    /// Sentences that support the answer, each with the line that it is about.
    pub reasons: Vec<(String, Span)>,
    /// The jobs that match, by their place in the plan.
    pub jobs: Vec<JobIndex>,
}

pub(super) fn subject(plan: &Plan, terms: &[FilterTerm]) -> String {
    terms
        .iter()
        .map(|term| term.label(plan.matrix()))
        .collect::<Vec<_>>()
        .join(", ")
}

pub(super) fn workflows(plan: &Plan) -> String {
    listed(plan.workflows.iter().map(|name| excerpt(name)), "and")
}

/// Whether the plan has jobs with all of the terms, and if not, why.
pub fn answer_in(plan: &Plan, terms: &[FilterTerm]) -> Answer {
    let matches = |job: &Spec| terms.iter().all(|term| term.holds_for(job));
    let jobs: Vec<_> = plan
        .jobs()
        .filter(|job| matches(job))
        .map(|job| job.index)
        .collect();
    let losses: Vec<_> = plan
        .losses
        .iter()
        .filter(|loss| {
            loss.jobs
                .iter()
                .any(|&job| matches(&lost_job(plan, loss.combination, job)))
        })
        .collect();
    let mut reasons = giving_entries(plan, &jobs);
    for loss in losses.iter().take(MOST_REASONS) {
        let dropped = Dropped::new(plan, loss);
        let entry = plan.entries[dropped.entry].span();
        let text = format!(
            "The entry on line {} names {} for {}: {}.",
            plan.workspace.line(entry),
            dropped.lost,
            dropped.combination,
            dropped.reason
        );
        reasons.push((text, dropped.rule.unwrap_or(entry)));
    }
    let (subject, workflows) = (subject(plan, terms), workflows(plan));
    let is_excluded = losses
        .iter()
        .any(|loss| matches!(loss.cause, Cause::Rule(_)));
    let (outcome, sentence) = match () {
        () if !jobs.is_empty() && !plan.is_accepted() => {
            reasons.extend(errors(plan));
            (
                Outcome::Unknown,
                format!(
                    "Unknown: {workflows} names {} for {subject}, but {}.",
                    counted(jobs.len(), "job"),
                    plan.verdict().on("the workflow")
                ),
            )
        }
        () if !jobs.is_empty() => {
            let others = if is_excluded {
                ", and exclusions remove others"
            } else {
                ""
            };
            (
                Outcome::Runs,
                format!(
                    "Runs: {workflows} has {} for {subject}{others}.{}",
                    counted(jobs.len(), "job"),
                    by_default(plan, &jobs, terms)
                ),
            )
        }
        () if is_excluded => (
            Outcome::Excluded,
            format!(
                "Excluded: {workflows} names {subject}, and a rule under `exclude` removes it."
            ),
        ),
        () if losses.iter().any(|loss| loss.cause == Cause::NoGpu) => (
            Outcome::Filtered,
            format!(
                "Filtered out: {workflows} names {subject}, but jobs that need a GPU are left out."
            ),
        ),
        () if !losses.is_empty() => (
            Outcome::Filtered,
            format!(
                "Filtered out: {workflows} names {subject}, but the project is not among those to build."
            ),
        ),
        () if !plan.is_accepted() => {
            reasons.extend(errors(plan));
            (
                Outcome::Unknown,
                format!(
                    "Unknown: no sound entry names {subject}, and {}.",
                    plan.verdict().on("the workflow")
                ),
            )
        }
        () => {
            reasons = nearest_entries(plan, terms);
            (
                Outcome::NotCovered,
                format!(
                    "Not covered: no entry of {workflows} names {subject}.{}",
                    other_workflows(plan, terms)
                ),
            )
        }
    };
    Answer {
        outcome,
        sentence,
        reasons,
        jobs,
    }
}

fn errors(plan: &Plan) -> impl Iterator<Item = (String, Span)> {
    let first = plan.errors.iter().take(MOST_REASONS);
    first.map(|error| (format!("Error: {}.", error.message), error.span))
}

fn giving_entries(plan: &Plan, jobs: &[JobIndex]) -> Vec<(String, Span)> {
    let mut counts = vec![0; plan.entries.len()];
    jobs.iter()
        .for_each(|&job| counts[plan.job(job).combination.entry.index()] += 1);
    let giving = plan
        .entries
        .iter()
        .zip(counts)
        .filter(|(_, count)| *count > 0)
        .take(MOST_REASONS);
    giving
        .map(|(entry, count)| {
            (
                format!(
                    "The entry on line {} gives {}: `{}`",
                    plan.workspace.line(entry.span()),
                    counted(count, "job"),
                    plan.workspace.one_line(entry.span())
                ),
                entry.span(),
            )
        })
        .collect()
}

/// The entries with a job that misses the fewest terms. An earlier term weighs more than a later one.
fn nearest_entries(plan: &Plan, terms: &[FilterTerm]) -> Vec<(String, Span)> {
    let mut best = vec![None; plan.entries.len()];
    for at in plan.occurrences.indices() {
        let job = plan.spec(at);
        let misses = terms.iter().fold(0u32, |bits, term| {
            bits << 1 | u32::from(!term.holds_for(&job))
        });
        let (slot, score) = (
            &mut best[job.combination.entry.index()],
            (misses.count_ones() as usize, misses as usize, at),
        );
        *slot = Some(
            slot.map_or(score, |other: (usize, usize, OccurrenceIndex)| {
                other.min(score)
            }),
        );
    }
    let mut best: Vec<_> = best
        .into_iter()
        .flatten()
        .filter(|(misses, ..)| *misses < terms.len())
        .collect();
    best.order_by(Ord::cmp);
    let describe = |&(_, _, at): &(usize, usize, OccurrenceIndex)| {
        let job = plan.spec(at);
        let missed = || terms.iter().filter(|term| !term.holds_for(&job));
        let has = listed(missed().map(|term| term.instead(&job)), "and");
        let wanted = listed(missed().map(|term| term.label(job.matrix)), "and");
        (
            format!(
                "The entry on line {} comes near, with {has} in place of {wanted}: `{}`",
                plan.workspace.line(job.entry.span()),
                plan.workspace.one_line(job.entry.span())
            ),
            job.entry.span(),
        )
    };
    best.iter().take(NEAREST_ENTRIES).map(describe).collect()
}

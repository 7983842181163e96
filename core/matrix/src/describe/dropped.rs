//! Combinations that an entry names and CI does not run.

use fanout_syntax::{Span, excerpt, listed};

use super::Column;
use crate::expand::{Cause, Loss, Role, Spec};
use crate::index::{CombinationIndex, EntryIndex};
use crate::matrix::{Id, JobType, Tag};
use crate::plan::Plan;

/// One item of `plan.losses`, described. Make only those that are on screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dropped {
    pub entry: EntryIndex,
    /// Such as "CUB, CTK 13.3, MSVC14.50, C++20".
    pub combination: String,
    /// Such as "test_lid0 and test_nolid".
    pub lost: String,
    /// Whether nothing of the combination runs.
    pub is_whole: bool,
    /// Such as "excluded by the rule on line 12".
    pub reason: String,
    pub rule: Option<Span>,
}

impl Dropped {
    pub fn new(plan: &Plan, loss: &Loss) -> Self {
        let config = plan.config(loss.combination);
        let rule = match loss.cause {
            Cause::Rule(place) => Some(plan.rules[place].node.span),
            Cause::Filter | Cause::NoGpu => None,
        };
        let lost = listed(
            loss.jobs.iter().map(|&job| &plan.matrix().jobs[job].key),
            "and",
        );
        Self {
            entry: config.combination.entry,
            combination: describe_combination(plan, loss.combination),
            lost: match lost {
                _ if !lost.is_empty() => lost,
                _ if config.combination.is_kept => "items of environment".into(),
                _ => "no job".into(),
            },
            is_whole: !config.combination.is_kept,
            reason: match rule {
                Some(rule) => format!("excluded by the rule on line {}", plan.workspace.line(rule)),
                None if loss.cause == Cause::NoGpu => "jobs that need a GPU are left out".into(),
                None => format!(
                    "{} is not among the projects to build",
                    excerpt(&config.project().key)
                ),
            },
            rule,
        }
    }
}

/// A job that a combination would have given.
pub fn lost_job(plan: &Plan, combination: CombinationIndex, job: Id<JobType>) -> Spec<'_> {
    let config = plan.config(combination);
    let role = if plan.matrix().jobs[job].needs.is_some() {
        Role::Consumer
    } else {
        Role::Standalone
    };
    Spec {
        config,
        job,
        toolkit: config.combination.toolkit,
        role,
        is_described_as_producer: false,
    }
}

/// Its project, toolkit and compiler, and whatever else tells it from the others of its entry.
pub fn describe_combination(plan: &Plan, combination: CombinationIndex) -> String {
    let config = plan.config(combination);
    let toolkit = &config.matrix.toolkits[config.combination.toolkit].key;
    let mut parts = vec![
        config.project().name.to_string(),
        format!("CTK {toolkit}"),
        config.matrix.host_label(config.combination.host),
    ];
    parts.extend(config.text(Tag::Std).map(|std| Column::Std.phrase(std)));
    let is_named = |tag| matches!(tag, Some(Tag::Project | Tag::Ctk | Tag::Cxx | Tag::Std));
    for axis in config
        .entry
        .axes
        .iter()
        .filter(|axis| axis.choices.len() > 1 && !is_named(axis.meaning))
    {
        parts.extend(
            config
                .value_on(axis)
                .map(|value| format!("{} {}", config.matrix.tags[axis.tag].key, value.text)),
        );
    }
    parts.join(", ")
}

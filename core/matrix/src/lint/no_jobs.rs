//! An entry that gives no job at all, even before equal jobs merge.

use fanout_syntax::{Code, excerpt};

use super::findings::{Finding, Findings};
use crate::expand::Cause;
use crate::matrix::Tag;
use crate::plan::Plan;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    for (index, entry) in plan
        .entries
        .iter_enumerated()
        .filter(|(_, entry)| entry.is_valid && !entry.lacks_a_compiler())
    {
        let combinations = plan.combinations_of(index);
        if !plan.occurrences_in(combinations.clone()).is_empty() {
            continue;
        }
        let causes = || {
            plan.losses_in(combinations.clone())
                .iter()
                .map(|loss| loss.cause)
        };
        let is_an_error = || {
            plan.errors
                .iter()
                .any(|error| entry.span().contains(error.span))
        };
        if causes().any(|cause| !matches!(cause, Cause::Rule(_))) || is_an_error() {
            continue;
        }
        if let Some(axis) = entry
            .axes
            .iter()
            .find(|axis| axis.is_crossed() && axis.choices.is_empty())
        {
            findings.add(Code::NoJobs, axis.node.span, || {
                let message = format!(
                    "{} is an empty list, so the entry has no jobs",
                    excerpt(&plan.matrix().tags[axis.tag].key)
                );
                Finding {
                    message,
                    help: "Put a value in the list, or remove the tag.".into(),
                    fix: None,
                }
            });
        } else if let Some(Cause::Rule(rule)) = causes().next() {
            findings.add_related(
                Code::NoJobs,
                entry.span(),
                (plan.rules[rule].node.span, "excluded by this rule"),
                || Finding {
                    message: "exclusions leave this entry with no jobs".into(),
                    help: "Change a tag that the rule names, or remove the entry.".into(),
                    fix: None,
                },
            );
        } else {
            findings.add(Code::NoJobs, entry.span_of(Tag::Jobs), || {
                let cause = if entry.jobs.is_empty() {
                    "`jobs` is empty"
                } else {
                    "the project's `job_map` turns these into nothing"
                };
                Finding {
                    message: format!("{cause}, so the entry has no jobs"),
                    help: "Name a job that the project runs, or remove the entry.".into(),
                    fix: None,
                }
            });
        }
    }
}

//! A compiler, toolkit or project that an entry lists in vain, while the others in its list get jobs.

use fanout_syntax::{Code, excerpt};

use super::findings::{Finding, Findings};
use crate::expand::{Cause, TagAxis};
use crate::index::EntryIndex;
use crate::matrix::Tag;
use crate::plan::Plan;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    for (index, entry) in plan.entries.iter_enumerated() {
        let axes = [Tag::Cxx, Tag::Ctk, Tag::Project]
            .into_iter()
            .filter_map(|tag| entry.axis(tag));
        for axis in axes.filter(|axis| axis.key.is_some() && axis.choices.len() > 1) {
            check_list(plan, index, axis, findings);
        }
    }
}

fn check_list(plan: &Plan, entry: EntryIndex, axis: &TagAxis, findings: &mut Findings) {
    let combinations = plan.combinations_of(entry);
    let place = |combination| axis.choice_place(plan.config(combination).combination.ordinal);
    let mut has_jobs = vec![false; axis.choices.len()];
    for at in plan.occurrences_in(combinations.clone()) {
        has_jobs[place(plan.occurrences[at].combination)] = true;
    }
    // An entry with no jobs at all has a warning of its own.
    if !has_jobs.contains(&true) {
        return;
    }
    let mut rules = vec![None; axis.choices.len()];
    for loss in plan.losses_in(combinations) {
        match loss.cause {
            Cause::Rule(rule) => rules[place(loss.combination)] = Some(rule),
            // The request left these out, and another request would run them.
            Cause::Filter | Cause::NoGpu => has_jobs[place(loss.combination)] = true,
        }
    }
    for (at, choice) in axis
        .choices
        .iter()
        .enumerate()
        .filter(|(at, _)| !has_jobs[*at])
    {
        let (name, span) = (excerpt(&choice.value.text), choice.value.node.span);
        if plan
            .errors
            .iter()
            .any(|error| plan.entries[entry].span().contains(error.span))
        {
            return;
        }
        let found = findings.add(Code::NoJobs, span, || Finding {
            message: match rules[at] {
                Some(_) => format!("exclusions leave {name} with no jobs in this entry"),
                None => format!("a `job_map` leaves {name} with no jobs in this entry"),
            },
            help: format!("Remove {name} from the list, or give it an entry that suits it."),
            fix: None,
        });
        if let Some((found, rule)) = found.zip(rules[at]) {
            found
                .related
                .push((plan.rules[rule].node.span, "excluded by this rule".into()));
        }
    }
}

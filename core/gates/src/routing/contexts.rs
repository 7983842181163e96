//! The checks that a tier owes, and whether their results allow the merge.

use crate::files::{Lanes, TierRules};
use crate::input::{GateInput, GateResult};
use crate::json;
use crate::report::{RequiredContext, RouteReport, Tier};
use crate::words::quoted;

/// Conclusions by context.
pub type ContextResults = Vec<(String, String)>;

pub fn read_results(input: GateInput) -> GateResult<ContextResults> {
    json::read(input, |root| {
        let entries = root.entries()?.into_iter();
        entries
            .map(|(context, result)| Ok((context.to_owned(), result.name()?)))
            .collect()
    })
    .map(|(results, _)| results)
    .map_err(|fault| input.report(&fault))
}

pub(super) fn owes(tier: Tier) -> &'static str {
    match tier {
        Tier::Full => "Every context must succeed.",
        Tier::Light => {
            "Every context outside `full_only` must succeed. The others may be absent, skipped or neutral, but not red."
        }
        Tier::ReleaseLight => {
            "The contexts in `always` must succeed. The others may be absent, skipped or neutral, but not red."
        }
    }
}

/// Every context that the files or the results name.
pub(super) fn list(
    tier: Tier,
    rules: &TierRules,
    lanes: &Lanes,
    results: Option<&ContextResults>,
) -> Vec<RequiredContext> {
    let of_lanes = lanes.lanes.iter().filter_map(|lane| lane.context.as_ref());
    let of_results = results.into_iter().flatten().map(|result| &result.0);
    let mut contexts: Vec<RequiredContext> = Vec::new();
    for name in rules
        .always
        .iter()
        .chain(of_lanes)
        .chain(&rules.full_only)
        .chain(lanes.required_contexts.iter().flatten())
        .chain(of_results)
    {
        if contexts.iter().any(|context| context.name == *name) {
            continue;
        }
        let owed = match tier {
            Tier::Full => true,
            Tier::Light => !rules.is_full_only(name),
            Tier::ReleaseLight => rules.always.contains(name),
        };
        let result = results.map(|results| {
            let result = results.iter().find(|result| result.0 == *name);
            result.map_or("absent", |result| &result.1)
        });
        contexts.push(RequiredContext {
            name: name.clone(),
            owed,
            result: result.map(str::to_owned),
            problem: result.and_then(|result| problem(owed, result)),
        });
    }
    contexts
}

/// Judges the merge as if every context without a result had done what its tier asks.
pub fn suppose(report: &mut RouteReport, results: &ContextResults) {
    for context in &mut report.contexts {
        let given = results.iter().find(|result| result.0 == context.name);
        let usual = if context.owed { "success" } else { "absent" };
        let result = given.map_or(usual, |result| &result.1);
        context.problem = problem(context.owed, result);
        context.result = Some(result.to_owned());
    }
    report.may_merge = Some(all_pass(&report.contexts, report.draft));
}

pub(super) fn all_pass(contexts: &[RequiredContext], is_draft: bool) -> bool {
    !is_draft && contexts.iter().all(|context| context.problem.is_none())
}

fn problem(owed: bool, result: &str) -> Option<String> {
    match (owed, result) {
        (_, "success") | (false, "absent" | "skipped" | "neutral") => None,
        (true, _) => Some(format!("It must succeed, and is {}.", quoted(result))),
        (false, _) => Some(format!(
            "It is not owed, but may not be {}.",
            quoted(result)
        )),
    }
}

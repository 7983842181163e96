//! Which lanes are live, and which of their legs build.

use fanout_syntax::listed;

use super::route::RoutingRules;
use crate::files::{GateEvent, ImpactRules, Lane, LaneLeg, LegTrigger, TierRules};
use crate::report::{RoutedLane, RoutedLeg, SelectorCause, Tier};
use crate::words::quoted;

pub(super) fn route_lane(
    lane: &Lane,
    event: &GateEvent,
    tier: Tier,
    rules: &RoutingRules,
    set: &[SelectorCause],
) -> RoutedLane {
    let (live, reason) = if event.is_draft() {
        (false, "A draft runs no lane.".to_owned())
    } else {
        liveness(lane, tier, rules, set)
    };
    let route = |leg: &LaneLeg| {
        let (holds, why) = condition(leg, &event.name, &rules.impact, set);
        RoutedLeg {
            name: leg.name.clone(),
            jobs: leg.jobs.clone(),
            builds: live && holds,
            reason: match (live, holds) {
                (false, true) => "It would build, but its lane is not live.".to_owned(),
                _ => why,
            },
        }
    };
    RoutedLane {
        workflow: lane.workflow.clone(),
        context: lane.context.clone(),
        live,
        reason,
        legs: lane.legs.iter().map(route).collect(),
    }
}

/// The lane's context, if that is in `full_only`.
pub(super) fn full_only_context<'a>(lane: &'a Lane, rules: &TierRules) -> Option<&'a str> {
    lane.context
        .as_deref()
        .filter(|context| rules.is_full_only(context))
}

fn liveness(
    lane: &Lane,
    tier: Tier,
    rules: &RoutingRules,
    set: &[SelectorCause],
) -> (bool, String) {
    let context = match (tier, full_only_context(lane, &rules.tier)) {
        (Tier::Full, _) => return (true, "The full tier runs every lane.".to_owned()),
        (Tier::ReleaseLight, _) => {
            return (false, "The release-light tier runs no lane.".to_owned());
        }
        (Tier::Light, None) => return (true, "It has no context in `full_only`.".to_owned()),
        (Tier::Light, Some(context)) => context,
    };
    let inputs = rules.tier.own_inputs(context);
    let is_live = set.iter().any(|cause| inputs.contains(&&cause.selector));
    let reason = if is_live {
        "is in `own_input_lanes`, so the light tier runs it".to_owned()
    } else if inputs.is_empty() {
        "is in `full_only`, and the tier is light".to_owned()
    } else {
        let selectors = any_of(inputs, &rules.impact);
        format!("is in `own_input_lanes`, but the light tier needs the selector {selectors}")
    };
    (is_live, format!("{} {reason}.", quoted(context)))
}

fn condition(
    leg: &LaneLeg,
    event: &str,
    impact: &ImpactRules,
    set: &[SelectorCause],
) -> (bool, String) {
    match leg.trigger(event) {
        None => (false, format!("It never builds on `{event}`.")),
        Some(LegTrigger::Always) => (true, format!("It builds on every `{event}`.")),
        Some(LegTrigger::AnyOf(selectors)) => {
            match set.iter().find(|cause| selectors.contains(&cause.selector)) {
                Some(cause) => (true, format!("The selector `{}` is set.", cause.selector)),
                None => (
                    false,
                    format!("It needs the selector {}.", any_of(selectors, impact)),
                ),
            }
        }
    }
}

fn any_of<'a>(selectors: impl IntoIterator<Item = &'a String>, impact: &ImpactRules) -> String {
    let describe = |name: &String| match impact.defines(name) {
        true => quoted(name),
        false => format!("{} (undefined)", quoted(name)),
    };
    listed(selectors.into_iter().map(describe), "or")
}

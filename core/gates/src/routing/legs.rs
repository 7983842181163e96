//! Which lanes are live, and which of their legs build.

use fanout_syntax::listed;

use crate::files::{GateEvent, Lane, Leg, TierRules, Trigger};
use crate::report::{RoutedLane, RoutedLeg, SelectorCause, Tier};
use crate::words::quoted;

pub(super) fn route_lane(
    lane: &Lane,
    event: &GateEvent,
    tier: Tier,
    rules: &TierRules,
    set: &[SelectorCause],
) -> RoutedLane {
    let (live, reason) = if event.draft && event.is_pull_request() {
        (false, "A draft runs no lane.".to_owned())
    } else {
        liveness(lane, tier, rules)
    };
    let route = |leg: &Leg| {
        let (holds, why) = condition(leg, &event.name, set);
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

pub(super) fn liveness(lane: &Lane, tier: Tier, rules: &TierRules) -> (bool, String) {
    let full_only = lane
        .context
        .as_deref()
        .filter(|context| rules.is_full_only(context));
    match (tier, full_only) {
        (Tier::Full, _) => (true, "The full tier runs every lane.".to_owned()),
        (Tier::ReleaseLight, _) => (false, "The release-light tier runs no lane.".to_owned()),
        (Tier::Light, None) => (true, "It has no context in `full_only`.".to_owned()),
        (Tier::Light, Some(context)) if rules.has_own_inputs(context) => {
            let reason = format!(
                "{} is in `own_input_lanes`, so the light tier runs it.",
                quoted(context)
            );
            (true, reason)
        }
        (Tier::Light, Some(context)) => (
            false,
            format!(
                "{} is in `full_only`, and the tier is light.",
                quoted(context)
            ),
        ),
    }
}

fn condition(leg: &Leg, event: &str, set: &[SelectorCause]) -> (bool, String) {
    match leg.trigger(event) {
        None => (false, format!("It never builds on `{event}`.")),
        Some(Trigger::Always) => (true, format!("It builds on every `{event}`.")),
        Some(Trigger::AnyOf(selectors)) => {
            match set.iter().find(|cause| selectors.contains(&cause.selector)) {
                Some(cause) => (true, format!("The selector `{}` is set.", cause.selector)),
                None => (
                    false,
                    format!(
                        "It needs the selector {}.",
                        listed(selectors.iter().map(|name| quoted(name)), "or")
                    ),
                ),
            }
        }
    }
}

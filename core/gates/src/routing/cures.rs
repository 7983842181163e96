//! The JSON that closes a blind spot when it is pasted.

use serde_json::json;

use super::grid::PULL_REQUESTS;
use super::route::RoutingRules;
use crate::files::{Lane, LaneLeg, LegTrigger};

pub(super) struct PastedCure {
    /// Says where the text goes.
    pub help: String,
    pub text: String,
}

pub(super) fn own_input_lane(rules: &RoutingRules, lane: &Lane, leg: &LaneLeg) -> PastedCure {
    let mut selectors = defined_selectors(rules, leg, PULL_REQUESTS);
    if selectors.is_empty() {
        // The leg builds on every pull request, so any change is one of its inputs.
        selectors.extend(rules.impact.selectors.iter().map(|selector| &selector.name));
    }
    PastedCure {
        help: format!("Add this item to `own_input_lanes` in {}.", rules.tier.file),
        text: format!(
            r#"{{"workflow": {}, "context": {}, "selectors": {}, "reason": "A change to its inputs is built before it merges."}}"#,
            json!(lane.workflow),
            json!(lane.context),
            json!(selectors)
        ),
    }
}

/// None for a leg that names no jobs.
pub(super) fn candidate_workflow(lane: &Lane, leg: &LaneLeg) -> Option<PastedCure> {
    (!leg.jobs.is_empty()).then(|| PastedCure {
        help: "Add this item to `workflows` in the candidate legs.".to_owned(),
        text: format!(
            r#"{{"file": {}, "jobs": {}}}"#,
            json!(lane.workflow),
            json!(leg.jobs)
        ),
    })
}

/// The leg builds on a pull request when it would on a push, or always if no selector says when.
pub(super) fn pull_request_trigger(rules: &RoutingRules, leg: &LaneLeg) -> PastedCure {
    let condition = match defined_selectors(rules, leg, &["push"]) {
        selectors if selectors.is_empty() => json!(true),
        selectors => json!(selectors),
    };
    PastedCure {
        help: format!(
            "To build it earlier, change the workflow, and set this key in the leg's `on` in {}.",
            rules.lanes.file
        ),
        text: format!(r#""pull_request": {condition}"#),
    }
}

fn defined_selectors<'a>(
    rules: &RoutingRules,
    leg: &'a LaneLeg,
    events: &[&str],
) -> Vec<&'a String> {
    let triggers = events.iter().filter_map(|event| leg.trigger(event));
    triggers
        .flat_map(LegTrigger::selectors)
        .filter(|name| rules.impact.defines(name))
        .collect()
}

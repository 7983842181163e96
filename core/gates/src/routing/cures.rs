//! The JSON that closes a blind spot. Each text is pasted as it stands, so it brings its own comma.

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
    let item = format!(
        r#"{{"workflow": {}, "context": {}, "selectors": {}, "reason": "A change to its inputs is built before it merges."}}"#,
        json!(lane.workflow),
        json!(lane.context),
        name_list(selectors)
    );
    let tier = &rules.tier;
    let (place, text) = match (tier.has_own_input_lanes_key, &tier.own_input_lanes[..]) {
        (false, _) => ("the first `{`", format!(r#""own_input_lanes": [{item}],"#)),
        (true, []) => (r#"`"own_input_lanes": [`"#, item),
        (true, _) => (r#"`"own_input_lanes": [`"#, format!("{item},")),
    };
    PastedCure {
        help: format!("Paste this after {place} in {}.", tier.file),
        text,
    }
}

/// None for a leg that names no jobs.
pub(super) fn candidate_workflow(
    rules: &RoutingRules,
    lane: &Lane,
    leg: &LaneLeg,
) -> Option<PastedCure> {
    let candidates = rules.candidates.as_ref()?;
    let mut jobs: Vec<&String> = leg.jobs.iter().collect();
    jobs.retain(|job| !candidates.lists(&lane.workflow, job));
    (!jobs.is_empty()).then(|| PastedCure {
        help: r#"Paste this after `"workflows": [` in the candidate legs."#.to_owned(),
        text: format!(
            r#"{{"file": {}, "jobs": {}}},"#,
            json!(lane.workflow),
            name_list(jobs)
        ),
    })
}

/// The leg builds on a pull request when it would on a push, or always if no selector says when.
/// The text is all of `on`, since a `pull_request` key that is there already would outrank a new one.
pub(super) fn pull_request_trigger(rules: &RoutingRules, leg: &LaneLeg) -> PastedCure {
    let condition = match defined_selectors(rules, leg, &["push"]) {
        selectors if selectors.is_empty() => "true".to_owned(),
        selectors => name_list(selectors),
    };
    let others = leg.on.iter().filter(|(event, _)| event != "pull_request");
    let others: String = others
        .map(|(event, trigger)| match trigger {
            LegTrigger::Always => format!(", {}: true", json!(event)),
            LegTrigger::AnyOf(names) => format!(", {}: {}", json!(event), name_list(names)),
        })
        .collect();
    PastedCure {
        help: format!(
            "To build it earlier, change the workflow, and paste this over the leg's `on` in {}.",
            rules.lanes.file
        ),
        text: format!(r#""on": {{"pull_request": {condition}{others}}}"#),
    }
}

fn name_list<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names: Vec<String> = names
        .into_iter()
        .map(|name| json!(name).to_string())
        .collect();
    format!("[{}]", names.join(", "))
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

//! When each leg can build, for every kind of event.

use super::legs::full_only_context;
use super::route::RoutingRules;
use crate::files::{Lane, LaneLeg, LegTrigger};
use crate::report::{Builds, LegGrid, LegGridCell, LegGridRow, Tier};
use crate::words::quoted;

pub(super) const PULL_REQUESTS: &[&str] = &["pull_request", "pull_request_target"];

/// A column of the grid: its heading, the events that it stands for, and their tier.
const COLUMNS: [(&str, &[&str], Tier); 5] = [
    ("Pull request", PULL_REQUESTS, Tier::Light),
    ("Fork or full label", PULL_REQUESTS, Tier::Full),
    ("Push", &["push"], Tier::Full),
    ("Schedule", &["schedule"], Tier::Full),
    ("Dispatch", &["workflow_dispatch"], Tier::Full),
];
const OTHER_COLUMNS: usize = 12;

pub fn leg_grid(rules: &RoutingRules) -> LegGrid {
    let mut others: Vec<&str> = Vec::new();
    for (event, _) in rules.lanes.legs().flat_map(|(_, leg)| &leg.on) {
        let usual = COLUMNS.iter().any(|column| column.1.contains(&&**event));
        if !usual && !others.contains(&&**event) && others.len() < OTHER_COLUMNS {
            others.push(event);
        }
    }
    let row = |(lane, leg): (&Lane, &LaneLeg)| {
        let usual = COLUMNS
            .iter()
            .map(|&(_, events, tier)| cell(rules, lane, leg, events, tier));
        let other = others
            .iter()
            .map(|&event| cell(rules, lane, leg, &[event], Tier::Full));
        LegGridRow {
            workflow: lane.workflow.clone(),
            leg: leg.name.clone(),
            cells: usual.chain(other).collect(),
            in_cut: rules
                .candidates
                .as_ref()
                .map(|_| unlisted(rules, lane, leg).is_none()),
        }
    };
    let headings = COLUMNS
        .iter()
        .map(|column| column.0)
        .chain(others.iter().copied());
    LegGrid {
        events: headings.map(str::to_owned).collect(),
        rows: rules.lanes.legs().map(row).collect(),
    }
}

pub(super) fn cell(
    rules: &RoutingRules,
    lane: &Lane,
    leg: &LaneLeg,
    events: &[&str],
    tier: Tier,
) -> LegGridCell {
    let context = full_only_context(lane, &rules.tier).filter(|_| tier == Tier::Light);
    let lane_inputs = context.map(|context| rules.tier.own_inputs(context));
    let triggers = || events.iter().filter_map(|event| leg.trigger(event));
    let is_unconditional = triggers().any(|trigger| matches!(trigger, LegTrigger::Always));
    let leg_inputs = triggers().flat_map(LegTrigger::selectors).collect();
    let split = |names: Vec<&String>| -> (Vec<String>, Vec<String>) {
        names
            .into_iter()
            .cloned()
            .partition(|name| rules.impact.defines(name))
    };
    let ((selectors, undefined), lane_inputs) = match lane_inputs {
        None if is_unconditional => return LegGridCell::of(Builds::Always),
        Some(inputs) if is_unconditional => (split(inputs), None),
        inputs => (split(leg_inputs), inputs.map(|inputs| split(inputs).0)),
    };
    if selectors.is_empty() || lane_inputs.as_ref().is_some_and(Vec::is_empty) {
        return LegGridCell {
            undefined,
            ..LegGridCell::of(Builds::Never)
        };
    }
    let lane_selectors =
        lane_inputs.filter(|inputs| selectors.iter().any(|name| !inputs.contains(name)));
    LegGridCell {
        builds: Builds::OnChange,
        selectors,
        lane_selectors: lane_selectors.unwrap_or_default(),
        undefined,
    }
}

/// Names the first job of the leg that the candidate legs leave out, if they were given.
pub(super) fn unlisted(rules: &RoutingRules, lane: &Lane, leg: &LaneLeg) -> Option<String> {
    let candidates = rules.candidates.as_ref()?;
    match leg
        .jobs
        .iter()
        .find(|job| !candidates.lists(&lane.workflow, job))
    {
        Some(job) => Some(format!("its job {}", quoted(job))),
        None => leg.jobs.is_empty().then(|| "it".to_owned()),
    }
}

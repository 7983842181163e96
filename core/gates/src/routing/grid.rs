//! When each leg can build, for every kind of event.

use super::legs::liveness;
use super::route::RoutingRules;
use crate::files::{Lane, Leg, Trigger};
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
    let row = |(lane, leg): (&Lane, &Leg)| {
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
    leg: &Leg,
    events: &[&str],
    tier: Tier,
) -> LegGridCell {
    let live = liveness(lane, tier, &rules.tier).0;
    let mut selectors = Vec::new();
    for trigger in events
        .iter()
        .filter(|_| live)
        .filter_map(|event| leg.trigger(event))
    {
        match trigger {
            Trigger::Always => {
                return LegGridCell {
                    builds: Builds::Always,
                    selectors: Vec::new(),
                };
            }
            Trigger::AnyOf(names) => {
                selectors.extend(
                    names
                        .iter()
                        .filter(|name| rules.impact.defines(name))
                        .cloned(),
                );
            }
        }
    }
    let builds = if selectors.is_empty() {
        Builds::Never
    } else {
        Builds::OnChange
    };
    LegGridCell { builds, selectors }
}

/// What of a leg the candidate legs leave out, if they were given.
pub(super) fn unlisted(rules: &RoutingRules, lane: &Lane, leg: &Leg) -> Option<String> {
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

//! What the rules leave unchecked, whatever the event.

use super::files::{Lane, Leg, Trigger, file_name};
use super::legs::liveness;
use super::route::Rules;
use super::words::quoted;
use crate::limits;
use crate::report::{BlindSpot, Builds, LegGrid, LegGridCell, LegGridRow, Tier};
use crate::text::counted;

const PULL_REQUESTS: &[&str] = &["pull_request", "pull_request_target"];

/// A column of the grid: its heading, the events that it stands for, and their tier.
const COLUMNS: [(&str, &[&str], Tier); 5] = [
    ("Pull request", PULL_REQUESTS, Tier::Light),
    ("Fork or full label", PULL_REQUESTS, Tier::Full),
    ("Push", &["push"], Tier::Full),
    ("Schedule", &["schedule"], Tier::Full),
    ("Dispatch", &["workflow_dispatch"], Tier::Full),
];
const OTHER_COLUMNS: usize = 12;

pub fn grid(rules: &Rules) -> LegGrid {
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

fn cell(rules: &Rules, lane: &Lane, leg: &Leg, events: &[&str], tier: Tier) -> LegGridCell {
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

/// The serious ones first.
pub fn find(rules: &Rules) -> Vec<BlindSpot> {
    let of_legs = rules
        .lanes
        .legs()
        .filter_map(|(lane, leg)| unbuilt_leg(rules, lane, leg));
    let (mut spots, mild): (Vec<_>, Vec<_>) = of_legs.partition(|spot| spot.serious);
    spots.extend(undefined_jobs(rules));
    spots.extend(unknown_selectors(rules));
    spots.extend(mild);
    spots
}

/// How many there are, in a sentence.
pub fn summary<'a>(spots: impl Iterator<Item = &'a BlindSpot>) -> String {
    let (holes, notes): (Vec<_>, Vec<_>) = spots.partition(|spot| spot.serious);
    match (holes.len(), counted(notes.len(), "gap")) {
        _ if holes.is_empty() && notes.is_empty() => "No blind spot was found.".to_owned(),
        (0, gaps) => format!("{gaps} that may be deliberate."),
        (holes, _) if notes.is_empty() => format!("{} in the rules.", counted(holes, "hole")),
        (holes, gaps) => format!(
            "{} in the rules, and {gaps} that may be deliberate.",
            counted(holes, "hole")
        ),
    }
}

/// What of a leg the candidate legs leave out, if they were given.
fn unlisted(rules: &Rules, lane: &Lane, leg: &Leg) -> Option<String> {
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

fn unbuilt_leg(rules: &Rules, lane: &Lane, leg: &Leg) -> Option<BlindSpot> {
    let builds = |tier| cell(rules, lane, leg, PULL_REQUESTS, tier).builds != Builds::Never;
    if builds(Tier::Light) {
        return None;
    }
    let unlisted = unlisted(rules, lane, leg);
    let (code, gap, help) = match (builds(Tier::Full), &unlisted) {
        (true, _) => (
            "full-tier-only",
            "No ordinary pull request builds it, even one that changes its inputs: its lane needs the full tier.",
            "Add the lane's context to `own_input_lanes`.",
        ),
        (false, Some(_)) => (
            "unwatched-leg",
            "No pull request builds it, so it can stay red unseen.",
            "List its jobs in the candidate legs, or give it a `pull_request` selector.",
        ),
        (false, None) => (
            "no-pull-request",
            "No pull request builds it, so a break shows only after the merge.",
            "Give it a `pull_request` selector if that is too late.",
        ),
    };
    let cut = match (&unlisted, &rules.candidates) {
        (Some(what), _) => format!(" The cut does not ask for {what} either."),
        (None, Some(_)) => " The cut asks for it.".to_owned(),
        (None, None) => String::new(),
    };
    Some(BlindSpot {
        code: code.to_owned(),
        serious: unlisted.is_some(),
        subject: format!("{} / {}", lane.workflow, leg.name),
        message: format!("{gap}{cut}"),
        help: help.to_owned(),
    })
}

fn undefined_jobs(rules: &Rules) -> Vec<BlindSpot> {
    let mut spots = Vec::new();
    let candidates = rules
        .candidates
        .iter()
        .filter(|_| !rules.lanes.file.is_empty());
    for workflow in candidates.flat_map(|candidates| &candidates.workflows) {
        for job in &workflow.jobs {
            let mut legs = rules.lanes.legs();
            if !legs.any(|(lane, leg)| workflow.is(&lane.workflow) && leg.jobs.contains(job)) {
                spots.push(BlindSpot {
                    code: "undefined-job".to_owned(),
                    serious: true,
                    subject: format!("{} / {job}", file_name(&workflow.file)),
                    message: "The cut asks for this job, and no leg defines it.".to_owned(),
                    help: "Correct its name in the candidate legs, or add it to a leg.".to_owned(),
                });
            }
        }
    }
    spots
}

fn unknown_selectors(rules: &Rules) -> Vec<BlindSpot> {
    let mut spots: Vec<BlindSpot> = Vec::new();
    let mut check = |names: &[String], user: &str| {
        for name in names.iter().filter(|name| !rules.impact.defines(name)) {
            if spots.len() < limits::ERRORS && spots.iter().all(|spot| spot.subject != *name) {
                spots.push(BlindSpot {
                    code: "unknown-selector".to_owned(),
                    serious: true,
                    subject: name.clone(),
                    message: format!(
                        "{user} names this selector, which is not defined and so is never set."
                    ),
                    help: format!("Correct the name, or define it in {}.", rules.impact.file),
                });
            }
        }
    };
    for (lane, leg) in rules.lanes.legs() {
        for (_, trigger) in &leg.on {
            if let Trigger::AnyOf(names) = trigger {
                check(names, &format!("The leg {} of {}", leg.name, lane.workflow));
            }
        }
    }
    for lane in &rules.tier.own_input_lanes {
        check(
            &lane.selectors,
            &format!("The own-input lane {}", quoted(&lane.context)),
        );
    }
    spots
}

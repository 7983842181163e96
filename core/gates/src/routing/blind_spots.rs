//! What the rules leave unchecked, whatever the event.

pub use super::grid::leg_grid;

use fanout_syntax::{counted, limits};

use super::grid::{PULL_REQUESTS, cell, unlisted};
use super::route::RoutingRules;
use crate::files::{Lane, Leg, Trigger, file_name};
use crate::report::{BlindSpot, Builds, Tier};
use crate::words::quoted;

/// The holes first, then the gaps.
pub fn routing_blind_spots(rules: &RoutingRules) -> Vec<BlindSpot> {
    let of_legs = rules
        .lanes
        .legs()
        .filter_map(|(lane, leg)| unbuilt_leg(rules, lane, leg));
    let spots = of_legs
        .chain(undefined_jobs(rules))
        .chain(unknown_selectors(rules));
    BlindSpot::holes_first(spots.collect())
}

/// How many there are, in a sentence.
pub fn blind_spot_summary<'a>(spots: impl Iterator<Item = &'a BlindSpot>) -> String {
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

fn unbuilt_leg(rules: &RoutingRules, lane: &Lane, leg: &Leg) -> Option<BlindSpot> {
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
        (None, None) => {
            " No candidate legs were given, so nothing asks for it before a release.".to_owned()
        }
    };
    let in_cut = unlisted.is_none() && rules.candidates.is_some();
    let spot = if in_cut {
        BlindSpot::gap
    } else {
        BlindSpot::hole
    };
    Some(spot(
        code,
        &format!("{} / {}", lane.workflow, leg.name),
        &format!("{gap}{cut}"),
        help,
    ))
}

fn undefined_jobs(rules: &RoutingRules) -> Vec<BlindSpot> {
    let mut spots = Vec::new();
    let candidates = rules
        .candidates
        .iter()
        .filter(|_| !rules.lanes.file.is_empty());
    for workflow in candidates.flat_map(|candidates| &candidates.workflows) {
        for job in &workflow.jobs {
            let mut legs = rules.lanes.legs();
            if !legs.any(|(lane, leg)| workflow.is(&lane.workflow) && leg.jobs.contains(job)) {
                let subject = format!("{} / {job}", file_name(&workflow.file));
                let message = "The cut asks for this job, and no leg defines it.";
                let help = "Correct its name in the candidate legs, or add it to a leg.";
                spots.push(BlindSpot::hole("undefined-job", &subject, message, help));
            }
        }
    }
    spots
}

fn unknown_selectors(rules: &RoutingRules) -> Vec<BlindSpot> {
    let mut spots: Vec<BlindSpot> = Vec::new();
    let mut check = |names: &[String], user: &str| {
        for name in names.iter().filter(|name| !rules.impact.defines(name)) {
            if spots.len() < limits::ERRORS && spots.iter().all(|spot| spot.subject != *name) {
                let message = format!(
                    "{user} names this selector, which is not defined and so is never set."
                );
                let help = format!("Correct the name, or define it in {}.", rules.impact.file);
                spots.push(BlindSpot::hole("unknown-selector", name, &message, &help));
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

//! What the rules leave unchecked, whatever the event.

use fanout_syntax::{Code, Diagnostic, Span, Vocabulary, counted, limits};

use super::cures;
use super::grid::{PULL_REQUESTS, cell, unlisted};
use super::route::RoutingRules;
use crate::files::{Lane, LaneLeg, file_name};
use crate::report::{BlindSpot, Builds, Tier};
use crate::words::quoted;

/// The holes first, then the gaps.
pub fn routing_blind_spots(rules: &RoutingRules) -> Vec<BlindSpot> {
    BlindSpot::of_findings(&routing_findings(rules))
}

/// Each points into the file that has the leg, job or selector.
pub fn routing_findings(rules: &RoutingRules) -> Vec<Diagnostic> {
    let of_legs = rules
        .lanes
        .legs()
        .filter_map(|(lane, leg)| unbuilt_leg(rules, lane, leg));
    let spots = of_legs
        .chain(undefined_jobs(rules))
        .chain(unknown_selectors(rules));
    spots.collect()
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

fn unbuilt_leg(rules: &RoutingRules, lane: &Lane, leg: &LaneLeg) -> Option<Diagnostic> {
    let builds = |tier| cell(rules, lane, leg, PULL_REQUESTS, tier).builds != Builds::Never;
    let light = cell(rules, lane, leg, PULL_REQUESTS, Tier::Light);
    let mut selectors = light.selectors.iter();
    let needs_other_inputs = !light.lane_selectors.is_empty()
        && selectors.all(|name| !light.lane_selectors.contains(name));
    if builds(Tier::Light) && !needs_other_inputs {
        return None;
    }
    let unlisted = unlisted(rules, lane, leg);
    let (code, gap, cure) = match (builds(Tier::Full), &unlisted) {
        (true, _) if needs_other_inputs => (
            Code::FullTierOnly,
            "Its lane in `own_input_lanes` names none of its selectors, so an ordinary pull request that changes only its inputs may not build it.",
            cures::own_input_lane(rules, lane, leg),
        ),
        (true, _) => (
            Code::FullTierOnly,
            "No ordinary pull request builds it, even one that changes its inputs: its lane needs the full tier.",
            cures::own_input_lane(rules, lane, leg),
        ),
        (false, Some(_)) => (
            Code::UnwatchedLeg,
            "No pull request builds it, so it can stay red unseen.",
            cures::candidate_workflow(rules, lane, leg)
                .unwrap_or_else(|| cures::pull_request_trigger(rules, leg)),
        ),
        (false, None) => (
            Code::NoPullRequest,
            "No pull request builds it, so a break shows only after the merge.",
            cures::pull_request_trigger(rules, leg),
        ),
    };
    let cut = match (&unlisted, &rules.candidates) {
        (Some(what), _) => format!(" The cut does not ask for {what} either"),
        (None, Some(_)) => " The cut asks for it".to_owned(),
        (None, None) => {
            " No candidate legs were given, so nothing asks for it before a release".to_owned()
        }
    };
    let in_cut = unlisted.is_none() && rules.candidates.is_some();
    let found = Diagnostic::new(code, leg.span, format!("{gap}{cut}"), cure.help);
    let found = found.about(format!("{} / {}", lane.workflow, leg.name));
    Some(found.note_if(in_cut).with_cure(cure.text))
}

fn undefined_jobs(rules: &RoutingRules) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let candidates = rules
        .candidates
        .iter()
        .filter(|_| !rules.lanes.file.is_empty());
    for workflow in candidates.flat_map(|candidates| &candidates.workflows) {
        for (job, span) in workflow.jobs.iter().zip(&workflow.job_spans) {
            let mut legs = rules.lanes.legs();
            if !legs.any(|(lane, leg)| workflow.is(&lane.workflow) && leg.jobs.contains(job)) {
                let subject = format!("{} / {job}", file_name(&workflow.file));
                let message = "The cut asks for this job, and no leg defines it";
                let help = "Correct its name in the candidate legs, or add it to a leg.";
                found
                    .push(Diagnostic::new(Code::UndefinedJob, *span, message, help).about(subject));
            }
        }
    }
    found
}

fn unknown_selectors(rules: &RoutingRules) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> = Vec::new();
    let (selectors, file) = (&rules.impact.selectors, &rules.impact.file);
    let defined = Vocabulary::of(selectors.iter().map(|selector| &*selector.name));
    let mut check = |(name, span): (&String, &Span), user: &str| {
        let is_told = found.len() == limits::ERRORS || found.iter().any(|one| one.subject == *name);
        if is_told || rules.impact.defines(name) {
            return;
        }
        let message =
            format!("{user} names this selector, which is not defined and so is never set");
        let nearest = defined.nearest(name).first().map(|name| name.to_string());
        let help = match &nearest {
            Some(nearest) => format!(
                "Write {} in its place, or define it in {file}.",
                quoted(nearest)
            ),
            None => format!("Correct the name, or define it in {file}."),
        };
        let unknown = Diagnostic::new(Code::UnknownSelector, *span, message, help);
        found.push(unknown.about(name).with_cure(nearest));
    };
    for (lane, leg) in rules.lanes.legs() {
        let user = format!("The leg {} of {}", leg.name, lane.workflow);
        let names = leg.on.iter().flat_map(|on| on.1.selectors());
        (names.zip(&leg.selector_spans)).for_each(|named| check(named, &user));
    }
    for lane in &rules.tier.own_input_lanes {
        let user = format!("The own-input lane {}", quoted(&lane.context));
        (lane.selectors.iter().zip(&lane.selector_spans)).for_each(|named| check(named, &user));
    }
    found
}

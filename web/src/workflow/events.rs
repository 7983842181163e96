//! Every leg against the usual events, and the blind spots that follow.

use fanout_actions::{RunState, UsualEvent};
use fanout_engine::{EventGridLeg, EventGridReport, WorkflowSpot};
use fanout_model::{WorkflowField, WorkflowPreview};
use fanout_syntax::{counted, listed, thousands};
use yew::prelude::*;

use super::idle_paths::IdlePaths;
use crate::results::ViewProps;
use crate::ui::{Icon, Shared, Tone, badge, button, empty, icon, notice, prose};

const MOST_LEGS: usize = 300;
const MOST_SPOTS: usize = 40;
const MOST_NAMES: usize = 4;

#[derive(Properties, PartialEq)]
pub struct EventsProps {
    pub preview: Shared<WorkflowPreview>,
    pub view: ViewProps,
}

#[component]
pub fn Events(EventsProps { preview, view }: &EventsProps) -> Html {
    let report = use_memo(preview.clone(), |preview| preview.grid());
    let report = match &*report {
        Ok(report) if report.legs.is_empty() => {
            return empty(
                "No usual event runs a job",
                "The picker of events also has those that only this workflow names.",
            );
        }
        Ok(report) => report,
        Err(error) => return notice(Tone::Error, prose(&error.to_string())),
    };
    let spots = &report.blind_spots;
    let (holes, gaps) = spots.split_at(spots.partition_point(|spot| spot.serious));
    let tone = match spots.first() {
        None => Tone::Ok,
        Some(spot) if spot.serious => Tone::Warning,
        Some(_) => Tone::Info,
    };
    html! {
        <div class="scroll padded stack event-grid" role="group" aria-label="Legs against events" tabindex="0">
            {notice(tone, report.summary().into())}
            if !holes.is_empty() { {spot_list(holes)} }
            if !gaps.is_empty() { <details><summary>{format!("Show {}", counted(gaps.len(), "gap"))}</summary>{spot_list(gaps)}</details> }
            if preview.repository.facts().tracked.is_some() { <IdlePaths repository={preview.repository.clone()} /> }
            {table(report, view)}
            {more(report.legs.len(), MOST_LEGS, "actions --grid")}
        </div>
    }
}

pub(super) fn more(count: usize, shown: usize, command: &str) -> Option<Html> {
    let rest = count.checked_sub(shown).filter(|&rest| rest > 0)?;
    let text = format!(
        "And {} more, which `fanout {command}` lists.",
        thousands(rest)
    );
    Some(html! { <p class="muted">{prose(&text)}</p> })
}

pub(super) fn first_few<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> Vec<String> {
    let rest = names.len().checked_sub(MOST_NAMES).filter(|&rest| rest > 0);
    let rest = rest.map(|rest| format!("{} more", thousands(rest)));
    names
        .take(MOST_NAMES)
        .map(String::from)
        .chain(rest)
        .collect()
}

fn spot_list(spots: &[WorkflowSpot]) -> Html {
    html! {
        <>
            <ul class="plain-list">{for spots.iter().take(MOST_SPOTS).map(spot)}</ul>
            {more(spots.len(), MOST_SPOTS, "actions --blind-spots")}
        </>
    }
}

fn spot(spot: &WorkflowSpot) -> Html {
    let kind = if spot.serious {
        badge(Tone::Warning, "hole")
    } else {
        badge(Tone::Info, "gap")
    };
    let names = first_few(spot.jobs.iter().map(String::as_str));
    html! {
        <li>{kind}<p><b>{listed(names, "and")}</b>{" "}{prose(&spot.message)}{" "}<span class="muted">{prose(&spot.help)}</span></p></li>
    }
}

fn table(report: &EventGridReport, view: &ViewProps) -> Html {
    let may_run = |event: &UsualEvent| {
        report
            .legs
            .iter()
            .any(|leg| leg.states[event.name()] != RunState::Skipped)
    };
    // An empty column for pull requests is the very news.
    let (events, idle): (Vec<_>, Vec<_>) = UsualEvent::ALL
        .into_iter()
        .partition(|event| *event == UsualEvent::PullRequest || may_run(event));
    let heading = |event: &UsualEvent| {
        let open = view.opener("jobs", WorkflowField::EVENT, event.name());
        html! { <th scope="col" title={event.describe(&report.branch)}>{button("link-button", event.title(), open)}</th> }
    };
    let row = |leg: &EventGridLeg| {
        let cells = events
            .iter()
            .map(|event| html! { <td>{mark(leg.states[event.name()])}</td> });
        html! { <tr><th scope="row">{&leg.name}</th>{for cells}</tr> }
    };
    html! {
        <>
            <table class="table">
                <thead><tr><th scope="col">{"Leg"}</th>{for events.iter().map(heading)}</tr></thead>
                <tbody>{for report.legs.iter().take(MOST_LEGS).map(row)}</tbody>
            </table>
            <p class="muted small">
                {"A ? waits for a value: pick its event to see which."}
                if !idle.is_empty() { {format!(" Nothing runs on {}.", listed(idle.iter().map(|event| event.describe(&report.branch)), "or"))} }
            </p>
        </>
    }
}

fn mark(state: RunState) -> Html {
    let (class, sign) = match state {
        RunState::Runs => ("tone-ok", icon(Icon::CHECK)),
        RunState::Unknown => ("tone-warning strong", "?".into()),
        RunState::Skipped => ("muted", "–".into()),
    };
    html! { <span role="img" aria-label={state.name()} {class}>{sign}</span> }
}

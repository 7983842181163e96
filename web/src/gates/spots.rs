//! Blind spots of both systems, and the grid of legs against events.

use fanout_engine::{KnownPath, Topic};
use fanout_gates::{BlindSpot, Builds, LegGrid, LegGridCell, LegGridRow};
use fanout_gates::{blind_spot_summary, leg_grid, routing_blind_spots};
use fanout_model::GATE_TERMS;
use yew::prelude::*;

use super::form::GateForm;
use super::parts::*;
use crate::ui::{Tone, badge, empty, snippet};

const CUT: &str = "Cut";

pub fn inputs() -> Html {
    let purpose = "What the rules leave unchecked, whatever the change. Open your own files to look for holes in them.";
    let words = folded("What the words mean", [terms(GATE_TERMS)]);
    div("gate-form stack", [sentence("muted", purpose), words])
}

pub fn answer(form: &GateForm) -> Html {
    let repository = &form.repository;
    let rules = [KnownPath::TIER, KnownPath::IMPACT, KnownPath::LANES];
    let has_rules = rules
        .iter()
        .any(|path| repository.text_for(Topic::BlindSpots, path).is_some());
    let rules = has_rules.then(|| repository.routing_rules(Topic::BlindSpots));
    let of_lanes =
        rules.map(|rules| rules.map(|rules| (routing_blind_spots(&rules), leg_grid(&rules))));
    // The lesson is about lanes alone.
    let of_map = (!form.is_fixed())
        .then(|| repository.map_blind_spots())
        .flatten();
    if of_lanes.is_none() && of_map.is_none() {
        return empty(
            "Nothing to look at yet",
            "Add the project map, or the tier and impact files, under Files.",
        );
    }
    let all = (of_lanes.iter().flatten().flat_map(|lanes| &lanes.0))
        .chain(of_map.iter().flatten().flatten());
    let complete = !matches!(of_lanes, Some(Err(_))) && !matches!(of_map, Some(Err(_)));
    let tone = if all.clone().next().is_some() {
        Tone::Warning
    } else {
        Tone::Ok
    };
    let summary = when(complete, || headline(tone, &blind_spot_summary(all)));
    let lanes = of_lanes.as_ref().map(|lanes| {
        let found = match lanes {
            Ok((spots, legs)) => div("stack", [grid(legs), list(spots)]),
            Err(error) => failure(form, error),
        };
        section("Legs against events", [found])
    });
    let map = of_map.as_ref().map(|spots| {
        let found = spots
            .as_ref()
            .map_or_else(|error| failure(form, error), |spots| list(spots));
        section("Project map and matrix", [found])
    });
    div("gate-body", [summary].into_iter().chain(lanes).chain(map))
}

fn list(spots: &[BlindSpot]) -> Html {
    let spot = |spot: &BlindSpot| {
        let state = if spot.serious {
            badge(Tone::Warning, "hole")
        } else {
            badge(Tone::Info, "gap")
        };
        let what = format!("cure for {}", spot.subject);
        let cure = spot.cure.as_ref().map(|cure| snippet(&what, cure));
        let words = [
            sentence("gate-plain", &spot.message),
            sentence("", &spot.help),
        ];
        line(state, &spot.subject, div("", words.into_iter().chain(cure)))
    };
    match spots {
        [] => sentence("muted", "No blind spot was found here."),
        _ => lines(spots.iter().map(spot)),
    }
}

fn grid(grid: &LegGrid) -> Html {
    if grid.rows.is_empty() {
        return sentence(
            "muted",
            "Add `ci-lanes.json` under Files to see when each leg builds.",
        );
    }
    let headings = ["Leg"]
        .into_iter()
        .chain(grid.events.iter().map(String::as_str))
        .chain([CUT]);
    let head = element(
        "thead",
        "",
        [element(
            "tr",
            "",
            headings.map(|text| plain("th", "", text)),
        )],
    );
    let workflows = grid
        .rows
        .chunk_by(|one, next| one.workflow == next.workflow);
    let bodies = workflows.map(|rows| {
        html! {
            <tbody>
                <tr class="gate-workflow">
                    <th scope="rowgroup" colspan={(grid.events.len() + 2).to_string()}>{&rows[0].workflow}</th>
                </tr>
                {for rows.iter().map(|one| row(one, &grid.events))}
            </tbody>
        }
    });
    let table = element("table", "table", [head].into_iter().chain(bodies));
    html! { <div class="gate-grid" role="group" aria-label="When each leg builds" tabindex="0">{table}</div> }
}

fn row(row: &LegGridRow, events: &[String]) -> Html {
    let in_cut = match row.in_cut {
        Some(true) => lit_badge(row.cut_label()),
        Some(false) => badge(Tone::Warning, row.cut_label()),
        None => plain("span", "muted", row.cut_label()),
    };
    let headings = events.iter().map(String::as_str).chain([CUT]);
    // Where the columns do not fit, each cell shows its own heading.
    let cells = (row.cells.iter().map(cell).chain([in_cut]).zip(headings))
        .map(|(cell, heading)| html! { <td data-heading={heading.to_owned()}>{cell}</td> });
    html! { <tr><th scope="row">{&row.leg}</th>{for cells}</tr> }
}

fn cell(cell: &LegGridCell) -> Html {
    match cell.builds {
        _ if !cell.undefined.is_empty() => badge(Tone::Warning, &cell.label()),
        Builds::Always | Builds::OnChange => lit_badge(&cell.label()),
        Builds::Never => plain("span", "muted", &cell.label()),
    }
}

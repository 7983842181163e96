//! All that there is to say about one job.

use fanout_matrix::StdGrid;
use fanout_model::{DetailPart, DetailSection};
use yew::prelude::*;

use super::ViewProps;
use super::parts::{section, tone_of};
use crate::ui::{Icon, Tone, badge, button, icon, icon_button, notice, prose, snippet, steady};

/// What opened the details: a node of the graph, or else the list.
const ORIGIN: &str = ".graph-node.chosen, .view .windowed:not(:has(.graph-node.chosen))";

#[derive(Properties, PartialEq)]
pub struct DetailsProps {
    pub view: ViewProps,
    pub job: usize,
}

#[component]
pub fn Details(DetailsProps { view, job }: &DetailsProps) -> Html {
    let node = use_node_ref();
    let about = view.sheet.details(*job);
    use_effect_with((node.clone(), view.sheet.link_key(*job)), |(node, _)| {
        node.cast().iter().for_each(steady::bring_into_view);
    });
    let closing = view.clone();
    let close = Callback::from(move |()| {
        steady::focus_nearby(ORIGIN);
        closing.choose(None);
    });
    let escape = close.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            escape.emit(());
        }
    };
    let column = |sections: &[DetailSection]| {
        let sections = sections.iter().map(|DetailSection { title, parts }| {
            section(title, parts.iter().map(|one| part(one, view)).collect())
        });
        html! { <div class="stack">{for sections}</div> }
    };
    html! {
        <aside ref={node} class="details pane" aria-label="Job details" {onkeydown}>
            <header class="pane-header">
                <h2 class="spacer">{&about.title}</h2>
                {icon_button(Icon::CLOSE, "Close details", false, close)}
            </header>
            <div class="scroll details-body">{column(&about.reasons)}{column(&about.facts)}</div>
        </aside>
    }
}

fn part(part: &DetailPart, view: &ViewProps) -> Html {
    match part {
        DetailPart::Steps(steps) => {
            let steps = steps
                .iter()
                .map(|(text, span)| html! { <li>{prose(text)}{" "}{view.place(*span)}</li> });
            html! { <ol class="steps">{for steps}</ol> }
        }
        DetailPart::Facts(facts) => {
            let given = facts.iter().filter(|(_, value)| !value.is_empty());
            let pairs = given
                .map(|(name, value)| html! { <><dt>{name}</dt><dd class="mono">{value}</dd></> });
            html! { <dl class="facts">{for pairs}</dl> }
        }
        DetailPart::Snippet { what, text } => snippet(what, text),
        DetailPart::Setting { label, name, value } => {
            let value = value.clone();
            let onclick = view.setter(name, "").reform(move |()| value.clone());
            html! { <p>{button("button compact", label, onclick)}</p> }
        }
        DetailPart::Remark(text) => html! { <p class="muted small">{prose(text)}</p> },
        DetailPart::Notice(tone, text) => notice(tone_of(*tone), prose(text)),
        DetailPart::Standards(grid) => std_grid(grid, view),
    }
}

fn std_grid(grid: &StdGrid, view: &ViewProps) -> Html {
    let cells = |allows: &[bool], chosen: Option<usize>| -> Html {
        let cell = |(at, &allowed): (usize, &bool)| match allowed {
            _ if chosen == Some(at) => {
                badge(if allowed { Tone::Ok } else { Tone::Warning }, "this job")
            }
            true => {
                html! { <span role="img" aria-label="yes" class="tone-ok">{icon(Icon::CHECK)}</span> }
            }
            false => {
                html! { <span role="img" aria-label="no" class="tone-error">{icon(Icon::CLOSE)}</span> }
            }
        };
        allows
            .iter()
            .enumerate()
            .map(|pair| html! { <td>{cell(pair)}</td> })
            .collect()
    };
    let rows = grid.rows.iter().map(|row| {
        let link = view.place(row.span);
        html! { <tr><th scope="row" title={row.kind}>{prose(&row.name)}{" "}{link}</th>{cells(&row.allows, None)}</tr> }
    });
    let heads = grid
        .stds
        .iter()
        .map(|std| html! { <th scope="col">{format!("C++{std}")}</th> });
    html! {
        <table class="table std-grid">
            <thead><tr><th scope="col">{"Supported by"}</th>{for heads}</tr></thead>
            <tbody>{for rows}</tbody>
            <tfoot><tr><th scope="row">{"All of them"}</th>{cells(&grid.common, grid.chosen)}</tr></tfoot>
        </table>
    }
}

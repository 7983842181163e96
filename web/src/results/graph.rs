//! Each job to the right of one that it waits for, with a line between them.

use fanout_model::{Connector, GraphPlace, GraphRow};
use yew::prelude::*;

use super::ViewProps;
use super::parts::{gpu_name_badge, status_badge};
use crate::ui::{Shared, Windowed};

/// The least height that graph.css gives a row.
const ROW_HEIGHT: usize = 52;

#[component]
pub fn Graph(view: &ViewProps) -> Html {
    let rows = Shared(use_memo(view.sheet.clone(), |sheet| sheet.graph()));
    if rows.is_empty() {
        return view.no_jobs();
    }
    let chosen = view.chosen();
    let reveal = view
        .wanted(chosen)
        .and_then(|job| rows.iter().position(|row| row.has(job)));
    let depths = rows.iter().map(|row| match row {
        GraphRow::Tree(places) => places.len(),
        _ => 2,
    });
    let style = AttrValue::from(format!("--gaps:{}", depths.max().unwrap_or(2) - 1));
    let (count, view) = (rows.len(), view.clone());
    let row = Callback::from(move |index: usize| draw(&rows[index], chosen, &view));
    html! { <Windowed class="graph" label="Jobs, and those that wait for them" {style} {count} row_height={ROW_HEIGHT} {row} {reveal} /> }
}

fn draw(row: &GraphRow, chosen: Option<usize>, view: &ViewProps) -> Html {
    let content = match row {
        GraphRow::Heading(title, count) => {
            html! { <p class="graph-group">if !title.is_empty() { <b>{title}</b> }<span class="muted">{count}</span></p> }
        }
        GraphRow::Standalone(jobs) => {
            let nodes = jobs
                .iter()
                .map(|&job| node(job, "standalone", chosen, view));
            nodes.collect()
        }
        GraphRow::Tree(places) => {
            let draw = |(depth, place): (usize, &GraphPlace)| {
                let node = place.job.map(|job| node(job, "", chosen, view));
                html! { <>if depth > 0 { {edge(place.connector)} }{node.unwrap_or(html! { <span /> })}</> }
            };
            places.iter().enumerate().map(draw).collect()
        }
    };
    html! { <div class="graph-row" role="listitem">{content}</div> }
}

fn edge(connector: Connector) -> Html {
    let class = match connector {
        Connector::Blank => "",
        Connector::Only => "graph-edge straight",
        Connector::First => "graph-edge straight trunk-below",
        Connector::Middle => "graph-edge branch trunk",
        Connector::Last => "graph-edge branch",
        Connector::Passing => "trunk",
    };
    html! { <span {class} /> }
}

fn node(job: usize, kind: &'static str, chosen: Option<usize>, view: &ViewProps) -> Html {
    let (sheet, clicked) = (&view.sheet, view.clone());
    let card = sheet.source.card(job);
    html! {
        <button type="button" class={classes!("graph-node", kind, view.mark(job, chosen))}
            title={sheet.source.name(job)} onclick={move |_| clicked.choose(Some(job))}>
            <span class="graph-title">
                <b>{card.title}</b>
                {card.gpu.as_deref().map(gpu_name_badge)}
                if card.is_required { <span class="badge required">{"required"}</span> }
                {sheet.status(job).map(|status| status_badge(status, None))}
            </span>
            <span class="muted small">{card.caption}</span>
            if let Some(needs) = sheet.several_needs(job) { <span class="muted small">{needs}</span> }
        </button>
    }
}

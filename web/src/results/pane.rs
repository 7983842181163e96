//! The frame of the results: a summary, tabs, the view on show, and one job's details.

use yew::prelude::*;

use super::graph::Graph;
use super::parts::unreadable;
use super::toolbar::toolbar;
use super::{JobList, ViewProps, details};
use crate::ui::{Choice, tabs};

/// What a file format adds to the table and the graph, which every format has.
#[derive(Default)]
pub struct PaneParts {
    pub summary: Html,
    pub more_views: Vec<Choice>,
    /// Stands beside the tabs.
    pub actions: Html,
    /// Stands beside the filter.
    pub table_actions: Html,
    /// The jobs are of an earlier text.
    pub is_stale: bool,
}

/// Fills a flex column. `draw` is given the name of one of `more_views`.
pub fn results_pane(view: &ViewProps, parts: PaneParts, draw: impl FnOnce(&str) -> Html) -> Html {
    let mut choices = vec![Choice::new("jobs", "Jobs"), Choice::new("graph", "Graph")];
    choices.extend(parts.more_views);
    let asked = view.settings.text("view");
    let shown = choices.iter().find(|choice| choice.value == asked);
    let Choice { value, label, .. } = shown.unwrap_or(&choices[0]);
    let content = match &**value {
        // Why an earlier text had no jobs says nothing about this one.
        _ if parts.is_stale && view.sheet.count() == 0 => unreadable(),
        "jobs" => html! { <>{toolbar(view, parts.table_actions)}<JobList ..view.clone() /></> },
        "graph" => html! { <Graph ..view.clone() /> },
        other => draw(other),
    };
    let chosen = view
        .chosen()
        .filter(|_| matches!(&**value, "jobs" | "graph"));
    html! {
        <section class={classes!("results", "pane", parts.is_stale.then_some("stale"))} aria-label="Results">
            {parts.summary}
            <div class="view-bar">
                {tabs("Views", &choices, value, view.setter("view", "jobs"))}
                {parts.actions}
            </div>
            <div class="view" role="tabpanel" aria-label={label}>{content}</div>
            if let Some(job) = chosen { <details::Details view={view.clone()} {job} /> }
        </section>
    }
}

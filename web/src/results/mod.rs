//! A plan on screen: its summary, its views, and the details of one job. Every mode shows jobs so.

mod answer;
mod coverage;
mod details;
mod dropped;
mod export;
mod graph;
mod parts;
mod row;
mod runners;
mod summary;
mod table;
mod toolbar;
mod view;
mod widths;

pub use parts::{gpu_badge, no_jobs, place, section, show_line};
pub use table::JobList;
pub use view::{SETTINGS, ViewProps, chosen_job};

use fanout_engine::Fields;
use fanout_engine::matrix::{JobIndex, Plan};
use fanout_engine::syntax::{Span, thousands};
use yew::prelude::*;

use crate::ui::{Choice, Shared, tabs, use_narrow};

const VIEWS: [(&str, &str); 6] = [
    ("jobs", "Jobs"),
    ("graph", "Graph"),
    ("coverage", "Coverage"),
    ("runners", "Runners"),
    ("dropped", "Dropped"),
    ("diff", "Diff"),
];

#[derive(Properties, PartialEq)]
pub struct ResultsProps {
    pub plan: Shared<Plan>,
    /// The view and its options, by the names in [`SETTINGS`]. With None, the pane keeps its own.
    #[prop_or_default]
    pub settings: Option<Fields>,
    #[prop_or_default]
    pub onsettings: Callback<Fields>,
    /// Leads the summary, as a workflow picker does.
    #[prop_or_default]
    pub lead: Html,
    /// The `pull_request` workflow, to compare with.
    #[prop_or_default]
    pub usual: Option<Shared<Plan>>,
    #[prop_or_default]
    pub warnings: usize,
    /// The plan is of an earlier text.
    #[prop_or_default]
    pub stale: bool,
    /// The jobs to highlight, by place, in order.
    #[prop_or_default]
    pub lit: Shared<Vec<JobIndex>>,
    /// Shows a place in an editor. With None, its line is shown in passing.
    #[prop_or_default]
    pub onreveal: Option<Callback<Span>>,
    /// The Diff view, and a note for its tab.
    #[prop_or_default]
    pub diff: Option<(Html, Option<String>)>,
}

/// Fills a flex column.
#[component]
pub fn Results(props: &ResultsProps) -> Html {
    let own = use_state(Fields::default);
    let is_narrow = use_narrow();
    let (set_own, plan) = (own.setter(), props.plan.clone());
    let onown = use_memo((), |()| {
        Callback::from(move |settings| set_own.set(settings))
    });
    let (settings, onsettings) = match &props.settings {
        Some(settings) => (settings, &props.onsettings),
        None => (&*own, &*onown),
    };
    let view = ViewProps {
        plan: plan.clone(),
        settings: settings.clone(),
        onsettings: onsettings.clone(),
        lit: props.lit.clone(),
        is_narrow,
        has_details: true,
        onreveal: props
            .onreveal
            .clone()
            .filter(|_| !props.stale)
            .or_else(|| Some(Callback::from(move |span| show_line(&plan.workspace, span))))
            .unwrap_or_default(),
    };
    let offered = &VIEWS[..VIEWS.len() - usize::from(props.diff.is_none())];
    let asked = view.settings.text("view");
    let (name, label) = *offered
        .iter()
        .find(|(name, _)| *name == asked)
        .unwrap_or(&VIEWS[0]);
    let choices: Vec<_> = offered
        .iter()
        .map(|&(name, label)| Choice::new(name, label).with_note(note(name, props)))
        .collect();
    let shown = view.clone();
    let content = match (name, &props.diff) {
        ("graph", _) => html! { <graph::Graph ..shown /> },
        ("coverage", _) => coverage::coverage(&shown),
        ("runners", _) => runners::runners(&shown),
        ("dropped", _) => dropped::dropped(&shown),
        ("diff", Some((diff, _))) => diff.clone(),
        _ => {
            html! { <><toolbar::Toolbar settings={view.settings.clone()} onsettings={view.onsettings.clone()} /><JobList ..shown /></> }
        }
    };
    let chosen = view.chosen().filter(|_| matches!(name, "jobs" | "graph"));
    html! {
        <section class={classes!("results", "pane", props.stale.then_some("stale"))} aria-label="Results">
            {summary::summary(props)}
            <div class="view-bar">
                {tabs("Views", &choices, name, view.setter("view", "jobs"))}
                {export::menu(&props.plan, props.stale)}
            </div>
            <div class="view" role="tabpanel" aria-label={label}>{content}</div>
            if let Some(index) = chosen { {details::details(props.plan.job(index), &view)} }
        </section>
    }
}

fn note(view: &str, props: &ResultsProps) -> Option<String> {
    match (view, props.plan.losses.len()) {
        ("dropped", losses @ 1..) => Some(thousands(losses)),
        ("diff", _) => props.diff.as_ref()?.1.clone(),
        _ => None,
    }
}

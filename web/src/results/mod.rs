//! Jobs on screen: a summary, views, and the details of one job. Every mode shows jobs so.
//!
//! The table, the graph and the details draw any [`JobSheet`]. The other views are of CCCL's matrix.

mod answer;
mod cells;
mod coverage;
mod details;
mod dropped;
mod export;
mod folding;
mod graph;
mod header;
mod overrides;
mod pane;
mod parts;
mod row;
mod runners;
mod spare;
mod summary;
mod table;
mod table_keys;
mod toolbar;
mod view;
mod view_set;

pub use overrides::{OVERRIDE_COPIED, copy_override};
pub use pane::{PaneParts, results_pane};
pub use parts::{
    gpu_badge, mark_class, no_jobs, place, show_line, show_source_line, status_badge, unreadable,
};
pub use summary::sample_badge;
pub use view::{SETTINGS, ViewProps};
pub use view_set::{EMBED_VIEWS, PAGE_VIEWS};

use fanout_matrix::{JobIndex, Plan};
use fanout_model::{Fields, JobSheet, RunDisplay};
use fanout_syntax::Span;
use yew::prelude::*;

use crate::ui::Shared;
use details::Details;
use table::JobList;
use view_set::ViewSet;

#[derive(Properties, PartialEq)]
pub struct ResultsProps {
    pub views: &'static ViewSet,
    pub plan: Shared<Plan>,
    /// The plan's sheet, for an owner that adds columns to it.
    #[prop_or_default]
    pub sheet: Option<Shared<JobSheet>>,
    /// A run over the plan, for the grid and the runner pools.
    #[prop_or_default]
    pub run: Option<Shared<RunDisplay>>,
    /// Says how to get a run, in Runners.
    #[prop_or_default]
    pub run_offer: Html,
    /// Stands in place of the summary of the plan.
    #[prop_or_default]
    pub summary: Option<Html>,
    /// Stands under the summary.
    #[prop_or_default]
    pub strip: Html,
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
    /// Stands in place of an acceptance, when CI would reject something else.
    #[prop_or_default]
    pub rejection: Option<Html>,
    /// The plan is of an earlier text.
    #[prop_or_default]
    pub stale: bool,
    /// Marks the answer as the sample's, where nothing beside it says so.
    #[prop_or_default]
    pub sample: bool,
    /// The jobs to highlight, by place, in order.
    #[prop_or_default]
    pub lit: Shared<Vec<JobIndex>>,
    /// Shows a place in an editor. With None, its line is shown in passing.
    #[prop_or_default]
    pub onreveal: Option<Callback<Span>>,
    /// The Review view, and a note for its tab.
    #[prop_or_default]
    pub review: Option<(Html, Option<String>)>,
}

/// Fills a flex column.
#[component]
pub fn Results(props: &ResultsProps) -> Html {
    let own = use_own_view(&props.plan, &props.lit);
    let (settings, onsettings) = match &props.settings {
        Some(settings) => (settings.clone(), props.onsettings.clone()),
        None => (own.settings, own.onsettings),
    };
    let onreveal = props.onreveal.clone().filter(|_| !props.stale);
    let view = ViewProps {
        sheet: props.sheet.clone().unwrap_or(own.sheet),
        settings,
        onsettings,
        onreveal: onreveal.unwrap_or(own.onreveal),
        is_broken: props.stale || own.is_broken,
        explains_missing: true,
        ..own
    };
    let (plan, set) = (&props.plan, props.views);
    let offered = (set.views.iter()).filter_map(|one| Some(((one.tab)(props)?, one.draw)));
    let offered: Vec<_> = offered.collect();
    let summary = (props.summary.clone()).unwrap_or_else(|| summary::summary(props));
    let parts = PaneParts {
        summary: html! { <>{summary}{props.strip.clone()}</> },
        more_views: offered.iter().map(|(tab, _)| tab.clone()).collect(),
        actions: export::menu(set.exports, plan, props.stale),
        table_actions: (set.table_actions)(plan, &view, props.stale),
        is_stale: props.stale,
    };
    results_pane(&view, parts, |name| {
        let shown = offered.iter().find(|(tab, _)| tab.value == name);
        shown.map_or_else(Html::default, |(_, draw)| draw(props, &view))
    })
}

#[derive(Properties, PartialEq)]
pub struct PlanJobListProps {
    pub plan: Shared<Plan>,
    pub lit: Shared<Vec<JobIndex>>,
    pub onreveal: Callback<Span>,
}

/// The table and the details alone.
#[component]
pub fn PlanJobList(props: &PlanJobListProps) -> Html {
    let view = ViewProps {
        onreveal: props.onreveal.clone(),
        ..use_own_view(&props.plan, &props.lit)
    };
    html! {
        <>
            <div class="view"><JobList ..view.clone() /></div>
            if let Some(job) = view.chosen() { <Details {view} {job} /> }
        </>
    }
}

/// A view of the plan that keeps its own settings, and shows a line in passing.
#[hook]
fn use_own_view(plan: &Shared<Plan>, lit: &[JobIndex]) -> ViewProps {
    let settings = use_state(Fields::default);
    let (set, workspace) = (settings.setter(), plan.workspace.clone());
    ViewProps {
        sheet: Shared(use_memo(plan.clone(), |plan| {
            JobSheet::of_plan(plan.0.clone())
        })),
        settings: (*settings).clone(),
        onsettings: Callback::from(move |changed| set.set(changed)),
        lit: Shared::new(lit.iter().map(|job| job.index()).collect()),
        is_broken: !plan.is_accepted(),
        onreveal: Callback::from(move |span| show_line(&workspace, span)),
        explains_missing: false,
    }
}

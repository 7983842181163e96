//! The views and exports that a program offers for a plan. It links only those that its set names.

use fanout_matrix::Plan;
use fanout_syntax::thousands;
use yew::prelude::*;

use super::ResultsProps;
use super::coverage::coverage;
use super::dropped::dropped;
use super::export::Export;
use super::overrides::of_filtered;
use super::runners::runners;
use super::spare::coverage_or_spare;
use super::view::ViewProps;
use crate::ui::{Choice, Shared};

/// A view beside the table and the graph, which every format has.
pub struct PlanView {
    /// None hides the view.
    pub tab: fn(&ResultsProps) -> Option<Choice>,
    pub draw: fn(&ResultsProps, &ViewProps) -> Html,
}

pub struct ViewSet {
    pub views: &'static [PlanView],
    pub exports: &'static [Export],
    /// Stands beside the filter. Its last argument says whether the plan is stale.
    pub table_actions: fn(&Shared<Plan>, &ViewProps, bool) -> Html,
}

impl PartialEq for ViewSet {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

const COVERAGE: PlanView = PlanView {
    tab: |_| Some(Choice::new("coverage", "Coverage")),
    draw: coverage_or_spare,
};
const RUNNERS: PlanView = PlanView {
    tab: |_| Some(Choice::new("runners", "Runners")),
    draw: |props, view| {
        html! { <>{runners(&props.plan, view, props.run.as_deref())}{props.run_offer.clone()}</> }
    },
};
const DROPPED: PlanView = PlanView {
    tab: |props| {
        let losses = props.plan.losses.len();
        Some(Choice::new("dropped", "Dropped").with_note((losses > 0).then(|| thousands(losses))))
    },
    draw: |props, view| dropped(&props.plan, view),
};
/// Links call the review `diff`.
const REVIEW: PlanView = PlanView {
    tab: |props| {
        let (_, note) = props.review.as_ref()?;
        Some(Choice::new("diff", "Review").with_note(note.clone()))
    },
    draw: |props, _| props.review.iter().map(|(view, _)| view.clone()).collect(),
};

pub static PAGE_VIEWS: ViewSet = ViewSet {
    views: &[COVERAGE, RUNNERS, DROPPED, REVIEW],
    exports: &[
        Export::CI_JSON,
        Export::CSV,
        Export::MARKDOWN,
        Export::YAML,
        Export::COPY_MARKDOWN,
    ],
    table_actions: of_filtered,
};

/// An embed has no run to show, and leaves the writers of CI's files and of overrides to the page.
pub static EMBED_VIEWS: ViewSet = ViewSet {
    views: &[
        PlanView {
            draw: |props, view| coverage(&props.plan, view, None, Html::default()),
            ..COVERAGE
        },
        PlanView {
            draw: |props, view| runners(&props.plan, view, None),
            ..RUNNERS
        },
        DROPPED,
    ],
    exports: &[Export::CSV, Export::MARKDOWN, Export::COPY_MARKDOWN],
    table_actions: |_, _, _| Html::default(),
};

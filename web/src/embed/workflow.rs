//! An embedded frame whose text is one of GitHub's workflows.

use fanout_model::{Fields, InputSet};
use yew::prelude::*;

use super::frame::Editing;
use crate::shell::{Mode, link_to};
use crate::workflow::use_lone_workflow;

const VIEWS_OF_ENTRIES: [&str; 4] = ["coverage", "runners", "dropped", "steps"];

pub fn draw_workflow(editing: Editing) -> Html {
    html! { <WorkflowFrame ..editing /> }
}

#[component]
fn WorkflowFrame(editing: &Editing) -> Html {
    let (text, view) = (&editing.text, &editing.opening.view);
    let panes = use_lone_workflow(text, Fields::default().with_unless("view", view, ""));
    let link = use_memo(
        (text.clone(), panes.settings.form.clone()),
        |(text, form)| link_to(Mode::Playground, InputSet::link_to_workflow(text, form)).ok(),
    );
    html! {
        <>
            {editing.header("a GitHub workflow", (*link).clone())}
            {panes.editor(text, editing.ontext.clone())}
            {panes.values()}
            {panes.problems()}
            {editing.missing_view("A GitHub workflow", &VIEWS_OF_ENTRIES)}
            {panes.results()}
        </>
    }
}

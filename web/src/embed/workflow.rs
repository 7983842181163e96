//! An embedded frame whose text is one of GitHub's workflows.

use fanout_engine::Repository;
use fanout_model::{Fields, InputSet};
use yew::prelude::*;

use crate::shell::{Mode, link_to};
use crate::workflow::use_lone_workflow;

#[derive(Properties, PartialEq)]
pub struct WorkflowFrameProps {
    pub text: AttrValue,
    pub ontext: Callback<AttrValue>,
    /// The view that the host asked for.
    pub view: String,
    /// The button that brings back the host's text.
    pub reset: Html,
}

#[component]
pub fn WorkflowFrame(
    WorkflowFrameProps {
        text,
        ontext,
        view,
        reset,
    }: &WorkflowFrameProps,
) -> Html {
    let panes = use_lone_workflow(text, Fields::default().with_unless("view", view, ""));
    let no_files = use_memo((), |()| Repository::default());
    let link = use_memo(
        (text.clone(), panes.settings.form.clone()),
        |(text, form)| link_to(Mode::Playground, InputSet::link_to_workflow(text, form)).ok(),
    );
    html! {
        <>
            <header class="pane-header">
                <h1>{"Try it"}</h1>
                <span class="muted small truncate spacer">{"a GitHub workflow"}</span>
                {reset.clone()}
                <a class="button quiet" href={(*link).clone()} target="_blank" rel="noopener">{"Open in Fanout ↗"}</a>
            </header>
            {panes.editor(text, ontext.clone())}
            {panes.values()}
            {panes.problems()}
            {panes.results(&no_files)}
        </>
    }
}

//! A lesson whose task is set in one of GitHub's workflows.

use fanout_model::{Fields, InputSet, Intent, Lesson};
use yew::prelude::*;

use super::lesson;
use crate::shell::{App, Mode, link_to};
use crate::ui::Shared;
use crate::workbench::reset_button;
use crate::workflow::use_workflow_beside;

#[derive(Properties, PartialEq)]
pub struct WorkflowLessonProps {
    pub app: App,
    pub lessons: Shared<Vec<Lesson>>,
    pub place: usize,
    pub open: Callback<String>,
}

#[component]
pub fn WorkflowLesson(
    WorkflowLessonProps {
        app,
        lessons,
        place,
        open,
    }: &WorkflowLessonProps,
) -> Html {
    let lesson = &lessons[*place];
    let typed = app.inputs().form(Mode::Learn).get(&lesson.id);
    let text = AttrValue::from(typed.unwrap_or(&lesson.start).to_owned());
    let (id, start) = (lesson.id.clone(), lesson.start.clone());
    let ontext = app.on_change(move |text: AttrValue| {
        Intent::Type(
            Mode::Learn,
            id.clone(),
            (text != start).then(|| text.to_string()),
        )
    });
    let view = lesson.required.as_ref().map_or("", |_| "graph");
    let first = Fields::default().with_unless("view", view, "");
    let panes = use_workflow_beside(|| lesson.rules(), &text, first);
    let link = link_to(
        Mode::Playground,
        InputSet::link_to_workflow(&text, &panes.settings.form),
    )
    .ok();
    html! {
        <div class="learn-page" role="tabpanel" aria-label={lesson.title.clone()}>
            <div class="learn-side">
                {lesson::introduction(lesson, *place, lessons.len())}
                <section class="learn-entry pane" aria-label="Workflow pane">
                    <header class="pane-header">
                        <h2>{"Workflow"}</h2><span class="spacer" />
                        {reset_button(&text, &lesson.start, &ontext)}
                        <a class="button quiet" href={link}>{"Open in playground"}</a>
                    </header>
                    {panes.editor(&text, ontext.clone())}
                    {panes.problems()}
                </section>
                {lesson::task(lesson, &lesson.workflow_goals(&text), lessons.get(place + 1), &ontext, open)}
            </div>
            {panes.results()}
        </div>
    }
}

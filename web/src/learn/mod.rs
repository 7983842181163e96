//! Learn: one entry expanded step by step, and short lessons whose tasks the engine checks.

mod controls;
mod incident;
mod lesson;
mod stepper;
mod walk;
mod workflow;

use fanout_engine::{KnownPath, TextCursor};
use fanout_matrix::ENTRY_ID;
use fanout_model::learners_plan;
use fanout_model::{ANNOTATED_EXAMPLE, Fields, IncidentStep, Intent, Lesson, lessons};
use fanout_syntax::Severity;
use yew::prelude::*;

use crate::intake::{awaiting, is_awaiting};
use crate::playground::against_sample;
use crate::results::{PAGE_VIEWS, Results, SETTINGS};
use crate::shell::{App, AppProps, Mode, link_to};
use crate::ui::{Choice, Shared, tabs};
use crate::workbench::{reset_button, use_entry_repository, use_panes};

pub use walk::{STEP, use_walk};

/// The field that names the open page. Each page's entry is stored under that page's own name.
const PAGE: &str = "page";
pub const WALK: &str = "walk";

#[component]
pub fn Learn(AppProps { app }: &AppProps) -> Html {
    let lessons = use_memo((), |()| lessons());
    let fields = app.inputs().form(Mode::Learn);
    let onfields = app.on_choices(Mode::Learn, [SETTINGS, &[PAGE, "step"]].concat());

    let place = lessons
        .iter()
        .position(|lesson| lesson.id == fields.text(PAGE));
    let page = match place {
        Some(place) => &lessons[place].id,
        None if fields.text(PAGE) == IncidentStep::PAGE => IncidentStep::PAGE,
        None => WALK,
    };
    let step = Fields::default().with_those(fields, &["step"]);
    let open = onfields.reform(move |page: String| step.clone().with_unless(PAGE, &page, WALK));
    let choices = lessons.iter().zip(1..).map(|(lesson, number): (_, u32)| {
        let is_done = app.session.has_solved(&lesson.id);
        Choice::new(lesson.id.clone(), format!("{number}. {}", lesson.tab))
            .with_note(is_done.then(|| "✓ done".into()))
    });
    let choices: Vec<_> = [Choice::new(WALK, "Step by step")]
        .into_iter()
        .chain(choices)
        .chain([Choice::new(IncidentStep::PAGE, incident::TAB)])
        .collect();
    let props = PageProps {
        lessons: Shared(lessons.clone()),
        place,
        fields: fields.clone(),
        onfields,
        app: app.clone(),
        open: open.clone(),
    };
    html! {
        <div class="learn pane">
            <div class="learn-pages">{tabs("Lessons", &choices, page, open)}</div>
            if let Some(place) = place.filter(|&place| lessons[place].is_of_workflow()) {
                <workflow::WorkflowLesson key={page} app={props.app} lessons={props.lessons} {place} open={props.open} />
            } else if page == IncidentStep::PAGE {
                {incident::incident(app)}
            } else if place.is_none() && is_awaiting(app) {
                {awaiting(app)}
            } else {
                <Page key={page} ..props />
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct PageProps {
    app: App,
    lessons: Shared<Vec<Lesson>>,
    /// None for the walk.
    place: Option<usize>,
    fields: Fields,
    onfields: Callback<Fields>,
    open: Callback<String>,
}

#[component]
fn Page(
    PageProps {
        app,
        lessons,
        place,
        fields,
        onfields,
        open,
    }: &PageProps,
) -> Html {
    let lesson = place.map(|place| &lessons[place]);
    let (name, start) = lesson.map_or((WALK, ANNOTATED_EXAMPLE), |lesson| {
        (&lesson.id, &lesson.start)
    });
    let entry = AttrValue::from(fields.get(name).unwrap_or(start).to_owned());
    let (name, untouched) = (name.to_owned(), start.to_owned());
    let onentry = app.on_change(move |text: AttrValue| {
        Intent::Type(
            Mode::Learn,
            name.clone(),
            (text != untouched).then(|| text.to_string()),
        )
    });
    let cursor = use_state_eq(|| None::<TextCursor>);
    let set_cursor = cursor.setter();

    // A lesson's task is set against the sample, whatever the user has loaded.
    let matrix = app
        .repository
        .text(KnownPath::MATRIX)
        .filter(|_| lesson.is_none());
    let repository = use_entry_repository(matrix.cloned(), entry.clone());
    let against = match (lesson, app.inputs().file(KnownPath::MATRIX)) {
        (Some(_), _) => "keeps to the sample".to_owned(),
        (None, Some(file)) => format!("against {}", file.label()),
        (None, None) => "against the sample matrix".to_owned(),
    };
    let plan = Shared(learners_plan(&repository));
    let walk = use_walk(&plan, *cursor, fields);
    let mut panes = use_panes(&repository, &plan, fields);
    let (above, below, results) = match (lesson, *place) {
        (Some(lesson), Some(place)) => (
            lesson::introduction(lesson, place, lessons.len()),
            lesson::task(
                lesson,
                &lesson.goals((!repository.is_stale()).then_some(&*plan)),
                lessons.get(place + 1),
                &onentry,
                open,
            ),
            html! {
                <Results views={&PAGE_VIEWS} plan={plan.clone()} settings={fields.clone()} onsettings={onfields.clone()}
                    warnings={repository.checks().count(Severity::Warning)} stale={repository.is_stale()} onreveal={panes.onreveal()} />
            },
        ),
        _ => {
            walk.light(&mut panes);
            (
                stepper::introduction(),
                controls::controls(&walk, &panes, &onentry),
                walk.view(&panes, fields, onfields),
            )
        }
    };
    let reset = reset_button(&entry, start, &onentry);
    let link = use_memo(
        (entry.clone(), app.repository.clone()),
        |(entry, _)| match lesson {
            Some(_) => link_to(Mode::Playground, against_sample(entry)).ok(),
            None => link_to(Mode::Playground, app.inputs().link_to_entry(entry)).ok(),
        },
    );
    let oncursor = Callback::from(move |offset| set_cursor.set(Some((ENTRY_ID, offset))));
    html! {
        <div class="learn-page" role="tabpanel" aria-label={lesson.map_or("Step by step".into(), |lesson| lesson.title.clone())}>
            <div class="learn-side">
                {above}
                <section class="learn-entry pane" aria-label="Entry">
                    <header class="pane-header">
                        <h2>{"Entry"}</h2><span class="muted small spacer against">{against}</span>
                        {reset}
                        <a class="button quiet" href={(*link).clone()}>{"Open in playground"}</a>
                    </header>
                    {panes.editor(ENTRY_ID, &entry, onentry, oncursor)}
                    {panes.problems()}
                </section>
                {below}
            </div>
            {results}
        </div>
    }
}

//! Learn: one entry expanded step by step, and short lessons whose tasks the engine checks.

mod controls;
mod lesson;
mod stepper;
mod walk;

use fanout_engine::TextCursor;
use fanout_engine::matrix::ENTRY_ID;
use fanout_engine::syntax::Severity;
use fanout_engine::{ANNOTATED_EXAMPLE, Fields, Lesson, lessons};
use yew::prelude::*;

use crate::playground::against_sample;
use crate::results::{Results, SETTINGS};
use crate::shell::{Mode, link_to, use_restored, use_saved};
use crate::ui::{Choice, Shared, tabs};
use crate::workbench::{reset_button, use_engine, use_panes};

pub use walk::{STEP, use_walk};

/// The field that names the open page. Each page's entry is stored under that page's own name.
const PAGE: &str = "page";
pub const WALK: &str = "walk";

#[component]
pub fn Learn() -> Html {
    let restored = use_restored();
    let lessons = use_memo((), |()| lessons());
    let fields = use_state(|| (*restored).clone());
    let saved = (*fields).clone();
    use_saved(saved.clone(), move |_| saved.clone());

    let place = lessons
        .iter()
        .position(|lesson| lesson.id == fields.text(PAGE));
    let page = place.map_or(WALK, |place| &lessons[place].id);
    let (current, set) = ((*fields).clone(), fields.setter());
    let open = Callback::from(move |page: String| {
        let cleared = SETTINGS
            .iter()
            .fold(current.clone(), |fields, name| fields.without(name));
        set.set(cleared.with_unless(PAGE, &page, WALK));
    });
    let choices = lessons.iter().zip(1..).map(|(lesson, number): (_, u32)| {
        let is_done = fields
            .get(&lesson.id)
            .is_some_and(|entry| lesson.is_solved_by(entry));
        Choice::new(lesson.id.clone(), format!("{number}. {}", lesson.tab))
            .with_note(is_done.then(|| "✓ done".into()))
    });
    let choices: Vec<_> = [Choice::new(WALK, "Step by step")]
        .into_iter()
        .chain(choices)
        .collect();
    let set = fields.setter();
    let props = PageProps {
        lessons: Shared(lessons.clone()),
        place,
        fields: (*fields).clone(),
        onfields: Callback::from(move |changed| set.set(changed)),
        open: open.clone(),
    };
    html! {
        <div class="learn pane">
            <div class="learn-pages">{tabs("Lessons", &choices, page, open)}</div>
            <Page key={page} ..props />
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct PageProps {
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
    let (current, name, untouched) = (fields.clone(), name.to_owned(), start.to_owned());
    let onentry = onfields
        .reform(move |text: AttrValue| current.clone().with_unless(&name, &text, &untouched));
    let cursor = use_state_eq(|| None::<TextCursor>);
    let set_cursor = cursor.setter();

    let engine = use_engine(None, entry.clone());
    let plan = Shared(engine.learners_plan());
    let walk = use_walk(&plan, *cursor, fields);
    let mut panes = use_panes(&engine, &plan, fields);
    let (above, below, results) = match (lesson, *place) {
        (Some(lesson), Some(place)) => (
            lesson::introduction(lesson, place, lessons.len()),
            lesson::task(
                lesson,
                (!engine.is_stale()).then_some(&plan),
                lessons.get(place + 1),
                &onentry,
                open,
            ),
            html! {
                <Results plan={plan.clone()} settings={fields.clone()} onsettings={onfields.clone()}
                    warnings={engine.checks().count(Severity::Warning)} stale={engine.is_stale()} onreveal={panes.onreveal()} />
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
    let link = link_to(Mode::Playground, against_sample(&entry)).ok();
    let oncursor = Callback::from(move |offset| set_cursor.set(Some((ENTRY_ID, offset))));
    html! {
        <div class="learn-page" role="tabpanel" aria-label={lesson.map_or("Step by step".into(), |lesson| lesson.title.clone())}>
            <div class="learn-side">
                {above}
                <section class="learn-entry pane" aria-label="Entry">
                    <header class="pane-header">
                        <h2>{"Entry"}</h2><span class="spacer" />
                        {reset}
                        <a class="button quiet" href={link}>{"Open in playground"}</a>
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

//! A lesson's text, and its task with the goals that are met so far.

use fanout_model::{IncidentStep, Lesson, LessonGoal};
use yew::prelude::*;

use crate::ui::{Tone, button, notice, prose, steady};

pub fn introduction(lesson: &Lesson, place: usize, count: usize) -> Html {
    html! {
        <div class="learn-text stack">
            <p class="eyebrow">{format!("Lesson {} of {count}", place + 1)}</p>
            <h2 tabindex="-1">{&lesson.title}</h2>
            {for lesson.paragraphs.iter().map(|paragraph| html! { <p>{prose(paragraph)}</p> })}
            <p class="learn-task"><b>{"Your task: "}</b>{prose(&lesson.task)}</p>
        </div>
    }
}

pub fn task(
    lesson: &Lesson,
    goals: &[LessonGoal],
    next: Option<&Lesson>,
    onentry: &Callback<AttrValue>,
    open: &Callback<String>,
) -> Html {
    let solution = AttrValue::from(lesson.solution.clone());
    let show_solution = onentry.reform(move |()| {
        steady::focus_when_drawn(".learn-goals .primary");
        solution.clone()
    });
    let ending = if goals.iter().all(|goal| goal.is_met) {
        let (id, title) = next.map_or((IncidentStep::PAGE, super::incident::TAB), |next| {
            (&next.id, &next.title)
        });
        let id = id.to_owned();
        let go_on = open.reform(move |()| {
            steady::focus_when_drawn(".learn-text > h2, .gate-lesson .primary");
            id.clone()
        });
        let onward = button("button primary", &format!("Next: {title}"), go_on);
        notice(
            Tone::Ok,
            html! { <div class="stack"><p><b>{"Solved. "}</b>{prose(&lesson.moral)}</p><p>{onward}</p></div> },
        )
    } else {
        html! {
            <details class="learn-hint">
                <summary>{"Hint"}</summary>
                <p>{prose(&lesson.hint)}</p>
                {button("button compact", "Show the solution", show_solution)}
            </details>
        }
    };
    html! {
        <section class="learn-goals stack padded" aria-label="Goals">
            <ul class="plain-list">{for goals.iter().map(goal)}</ul>
            <div aria-live="polite">{ending}</div>
        </section>
    }
}

fn goal(goal: &LessonGoal) -> Html {
    let mark = if goal.is_met {
        Tone::Ok.icon()
    } else {
        html! { <span class="unmet" /> }
    };
    html! { <li>{mark}<span class="visually-hidden">{if goal.is_met { "Met: " } else { "Not yet: " }}</span>{&goal.label}</li> }
}

//! The lesson. Its scenes use the samples, and leave one's own files alone.

use fanout_engine::{Fields, INCIDENT_STEPS};
use yew::prelude::*;

use super::parts::{div, element, plain, sentence};
use super::work::{self, Work};
use crate::shell::{Mode, link_to};
use crate::ui::button;

fn current(work: &Work) -> usize {
    work.text(work::STEP)
        .parse()
        .unwrap_or(1_usize)
        .clamp(1, INCIDENT_STEPS.len())
        - 1
}

pub fn scene(work: &Work) -> Work {
    let inputs = INCIDENT_STEPS[current(work)].inputs.iter();
    Work::fixed(inputs.fold(Fields::default(), |fields, (name, text)| {
        fields.with(name, text)
    }))
}

pub fn text(work: &Work) -> Html {
    let at = current(work);
    let go = |index: usize| work.action(work::STEP, &(index + 1).to_string());
    let steps = INCIDENT_STEPS.iter().enumerate().map(|(index, step)| {
        let current = (index == at).then_some("step");
        html! { <li aria-current={current}>{button("link-button", step.title, go(index))}</li> }
    });
    let href = link_to(Mode::Gates, Fields::clone(&scene(work).fields)).unwrap_or_default();
    let next = (at + 1) % INCIDENT_STEPS.len();
    let [first, second] = INCIDENT_STEPS[at].paragraphs.map(|text| sentence("", text));
    let place = plain(
        "p",
        "eyebrow",
        &format!("Step {} of {}", at + 1, INCIDENT_STEPS.len()),
    );
    html! {
        <div class="gate-form gate-lesson stack">
            <div class="stack" aria-live="polite">{place}{plain("h2", "", INCIDENT_STEPS[at].title)}{first}{second}</div>
            {div("row", [
                button("button primary", if next == 0 { "Start again" } else { "Next" }, go(next)),
                html! { <a class="button" {href}>{"Change this scene"}</a> },
            ])}
            {element("ol", "gate-steps", steps)}
        </div>
    }
}

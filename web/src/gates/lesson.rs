//! The lesson. Its scenes use the samples, and leave one's own files alone.

use fanout_engine::GateField;
use fanout_engine::{Desk, Fields, INCIDENT_STEPS};
use yew::prelude::*;

use super::form::GateForm;
use super::parts::{div, element, plain, quiet_badge, sentence};
use crate::shell::{Mode, link_to};
use crate::ui::button;

fn current(form: &GateForm) -> usize {
    form.text(GateField::STEP)
        .parse()
        .unwrap_or(1_usize)
        .clamp(1, INCIDENT_STEPS.len())
        - 1
}

fn scene(form: &GateForm) -> Desk {
    let inputs = INCIDENT_STEPS[current(form)].inputs.iter();
    let fields = inputs.fold(Fields::default(), |fields, (name, text)| {
        fields.with(name, text)
    });
    Desk::from_link(Mode::Gates, &fields)
}

pub fn answer(form: &GateForm) -> Html {
    let note = sentence(
        "muted small spacer",
        "The lesson keeps to made-up files, and leaves yours alone.",
    );
    let sources = div("gate-sources row", [quiet_badge("sample"), note]);
    html! { <>{sources}{super::answer(&GateForm::fixed(scene(form)))}</> }
}

pub fn text(form: &GateForm) -> Html {
    let at = current(form);
    let go = |index: usize| form.action(GateField::STEP, &(index + 1).to_string());
    let steps = INCIDENT_STEPS.iter().enumerate().map(|(index, step)| {
        let current = (index == at).then_some("step");
        html! { <li aria-current={current}>{button("link-button", step.title, go(index))}</li> }
    });
    let href = link_to(Mode::Gates, scene(form).to_link(Mode::Gates)).unwrap_or_default();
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

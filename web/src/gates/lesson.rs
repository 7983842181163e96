//! The lesson. Its scenes use the samples, and leave one's own files alone.

use fanout_model::{Fields, GateField, GateView, INCIDENT_STEPS, IncidentOutcome, InputSet};
use yew::prelude::*;

use super::form::GateForm;
use super::parts::{div, element, quiet_badge, sentence, terms};
use super::route;
use crate::shell::{Mode, link_to};
use crate::ui::{Tone, button, notice};

fn current(form: &GateForm) -> usize {
    form.text(GateField::STEP)
        .parse()
        .unwrap_or(1_usize)
        .clamp(1, INCIDENT_STEPS.len())
        - 1
}

fn scene(form: &GateForm) -> InputSet {
    let inputs = INCIDENT_STEPS[current(form)].inputs.iter();
    let fields = inputs.fold(Fields::default(), |fields, (name, text)| {
        fields.with(name, text)
    });
    InputSet::from_link(Mode::Gates, &fields)
}

pub fn answer(form: &GateForm) -> Html {
    let step = &INCIDENT_STEPS[current(form)];
    let note = sentence(
        "muted small spacer",
        "The lesson keeps to made-up files, and leaves yours alone.",
    );
    let outcome = step.outcome.map(|(outcome, text)| {
        let tone = match outcome {
            IncidentOutcome::Unseen => Tone::Warning,
            IncidentOutcome::Failed => Tone::Error,
        };
        div("gate-sources", [notice(tone, sentence("strong", text))])
    });
    let scene = GateForm::fixed(scene(form));
    let answer = match scene.view() {
        GateView::Route => route::answer(&scene, step.failing_leg),
        _ => super::answer(&scene),
    };
    html! { <>{div("gate-sources row", [quiet_badge("sample"), note])}{outcome.unwrap_or_default()}{answer}</> }
}

pub fn text(form: &GateForm) -> Html {
    let (at, count) = (current(form), INCIDENT_STEPS.len());
    let step = &INCIDENT_STEPS[at];
    let go = |index: usize| form.action(GateField::STEP, &(index + 1).to_string());
    let steps = INCIDENT_STEPS.iter().enumerate().map(|(index, step)| {
        let current = (index == at).then_some("step");
        html! { <li aria-current={current}>{button("link-button", step.title, go(index))}</li> }
    });
    let href = link_to(Mode::Gates, scene(form).to_link(Mode::Gates)).unwrap_or_default();
    // The ends lead round, so that a button never vanishes from under the focus.
    let next = (at + 1) % count;
    html! {
        <div class="gate-form gate-lesson stack">
            <div class="row">
                <p class="eyebrow spacer">{format!("Step {} of {count}", at + 1)}</p>
                <button type="button" class="button" aria-disabled={(at == 0).to_string()}
                    onclick={go(at.saturating_sub(1)).reform(drop)}>{"Back"}</button>
                {button("button primary", if next == 0 { "Start again" } else { "Next" }, go(next))}
            </div>
            <div class="stack" aria-live="polite">
                <h2>{step.title}</h2>
                {for step.paragraphs.map(|text| sentence("", text))}
            </div>
            {terms(step.terms())}
            <p><a {href}>{"Change this scene"}</a></p>
            {element("ol", "gate-steps", steps)}
        </div>
    }
}

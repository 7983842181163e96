//! The lesson that replays an incident of the gates. Its scenes use the samples, and leave one's own files alone.

use fanout_model::{INCIDENT_STEPS, IncidentOutcome, IncidentStep, Intent};
use yew::prelude::*;

use crate::gates::parts::{div, element, quiet_badge, sentence, terms};
use crate::gates::scene;
use crate::shell::{App, Mode, link_to};
use crate::ui::{Tone, button, notice};

pub const TAB: &str = "A hole in the gates";

pub fn incident(app: &App) -> Html {
    let number = app.inputs().form(Mode::Learn).text(IncidentStep::FIELD);
    let at = number.parse().unwrap_or(1).clamp(1, INCIDENT_STEPS.len()) - 1;
    let onstep = app.on_change(|index: usize| {
        let number = Some((index + 1).to_string());
        Intent::Choose(Mode::Learn, vec![(IncidentStep::FIELD.into(), number)])
    });
    html! {
        <div class="gate-panes" role="tabpanel" aria-label={TAB}>
            {element("section", "gate-inputs", [text(at, &onstep)])}
            <section class="gate-answer" aria-label="Answer" tabindex="0">{answer(&INCIDENT_STEPS[at])}</section>
        </div>
    }
}

fn answer(step: &IncidentStep) -> Html {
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
    let answer = scene(step.scene(), step.failing_leg);
    html! { <>{div("gate-sources row", [quiet_badge("sample"), note])}{outcome.unwrap_or_default()}{answer}</> }
}

fn text(at: usize, onstep: &Callback<usize>) -> Html {
    let (step, count) = (&INCIDENT_STEPS[at], INCIDENT_STEPS.len());
    let go = |index: usize| onstep.reform(move |()| index);
    let steps = INCIDENT_STEPS.iter().enumerate().map(|(index, step)| {
        let current = (index == at).then_some("step");
        html! { <li aria-current={current}>{button("link-button", step.title, go(index))}</li> }
    });
    let href = link_to(Mode::Gates, step.scene().to_link(Mode::Gates)).unwrap_or_default();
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

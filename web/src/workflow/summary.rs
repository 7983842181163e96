//! What the event runs, and the picker of events.

use fanout_engine::WorkflowField;
use fanout_engine::actions::RunState;
use fanout_engine::syntax::{Severity, Verdict, counted, thousands};
use yew::prelude::*;

use super::WorkflowPanes;
use crate::ui::{Choice, Tone, badge, prose, select};

pub fn summary(panes: &WorkflowPanes) -> Html {
    let (trial, view) = (&panes.shown, &panes.view);
    let others = [RunState::Unknown, RunState::Skipped].map(|state| {
        let count = trial.jobs_that(state);
        (count > 0)
            .then(|| html! { <><span><b>{thousands(count)}</b>{" "}{state.name()}</span>{" "}</> })
    });
    let choices = trial.events.iter().map(|event| {
        let note = (event.name != trial.event).then(|| event.tally.clone());
        Choice::new(event.name.clone(), event.title.clone()).with_note(note)
    });
    let choices: Vec<_> = choices.collect();
    let warnings = trial.count(Severity::Warning);
    html! {
        <div class="summary">
            <p class="figures number" role="status">
                <span class="total">{counted(trial.jobs_that(RunState::Runs), "job")}</span>{" "}
                {for others.into_iter().flatten()}
                <span class="muted">{"on "}{prose(&trial.occasion())}</span>
            </p>
            {select("Event", &choices, &trial.event, view.setter(WorkflowField::EVENT, ""))}
            <p class="row verdict" role="status">
                {verdict(panes)}
                if warnings > 0 && !panes.is_stale() { {badge(Tone::Warning, &counted(warnings, "warning"))} }
                if let Some((reason, span)) = trial.refusal() {
                    <span><b>{"It does not start. "}</b>{prose(reason)}{" "}{view.place(span)}</span>
                }
            </p>
        </div>
    }
}

fn verdict(panes: &WorkflowPanes) -> Html {
    let errors = counted(panes.trial.count(Severity::Error), "error");
    match panes.trial.verdict() {
        _ if panes.is_stale() => badge(
            Tone::Error,
            "Stale: the text cannot be read, so these are its last jobs",
        ),
        Verdict::Accepted => badge(Tone::Ok, "No errors; steps are not checked"),
        Verdict::Rejected => badge(
            Tone::Error,
            &format!("GitHub would reject or fail this: {errors}"),
        ),
        unknown @ Verdict::Unknown => badge(Tone::Warning, &unknown.on("this")),
    }
}

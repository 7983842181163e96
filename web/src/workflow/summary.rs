//! What the event runs, and the picker of events.

use fanout_actions::RunState;
use fanout_model::{Supposition, WorkflowField};
use fanout_syntax::{Severity, Verdict, counted, listed, thousands};
use yew::prelude::*;

use super::WorkflowPanes;
use crate::results::ViewProps;
use crate::ui::{Choice, Tone, badge, button, notice, prose, select};

pub fn summary(panes: &WorkflowPanes) -> Html {
    let (preview, view) = (&panes.shown, &panes.view);
    let (total, said) = match [RunState::Runs, RunState::Unknown]
        .map(|state| preview.jobs_that(state))
    {
        [0, unknown] if unknown > 0 => (counted(unknown, "job") + " may run", RunState::Unknown),
        [running, _] => (counted(running, "job"), RunState::Runs),
    };
    let others = [RunState::Unknown, RunState::Skipped].map(|state| {
        let count = preview.jobs_that(state);
        (count > 0 && state != said)
            .then(|| html! { <><span><b>{thousands(count)}</b>{" "}{state.name()}</span>{" "}</> })
    });
    let choices = preview.events.iter().map(|event| {
        let note = (event.name != preview.event).then(|| event.tally.clone());
        Choice::new(event.name.clone(), event.title.clone()).with_note(note)
    });
    let choices: Vec<_> = choices.collect();
    let warnings = preview.count(Severity::Warning);
    html! {
        <div class="summary">
            <p class="figures number" role="status">
                <span class="total">{total}</span>{" "}
                {for others.into_iter().flatten()}
                <span class="muted">{"on "}{prose(&preview.occasion())}</span>
            </p>
            {select("Event", &choices, &preview.event, view.setter(WorkflowField::EVENT, ""))}
            <p class="row verdict" role="status">
                {verdict(panes)}
                if warnings > 0 && !panes.is_stale() { {badge(Tone::Warning, &counted(warnings, "warning"))} }
                if let Some((reason, span)) = preview.refusal() {
                    <span><b>{"It does not start. "}</b>{prose(reason)}{" "}{view.place(span)}</span>
                }
            </p>
            if let Some(assumptions) = &preview.assumptions { <p class="assumed muted small">{prose(assumptions)}</p> }
            {for preview.caveats.iter().map(|caveat| html! { <div class="assumed">{notice(Tone::Warning, prose(caveat))}</div> })}
            {panes.supposed.as_deref().map(|supposed| supposition(supposed, view))}
        </div>
    }
}

fn supposition(supposed: &Supposition, view: &ViewProps) -> Html {
    let tone = match supposed.failure.may_merge {
        Some(true) => Tone::Warning,
        Some(false) => Tone::Ok,
        None => Tone::Info,
    };
    let stop = view
        .setter(WorkflowField::FAILS, "")
        .reform(|()| String::new());
    let content = html! { <>{prose(&supposed.sentence())}{" "}{button("link-button", "Stop supposing", stop)}</> };
    html! { <div class="assumed supposed" role="status">{notice(tone, content)}</div> }
}

fn verdict(panes: &WorkflowPanes) -> Html {
    let errors = counted(panes.preview.count(Severity::Error), "error");
    let unread = panes.preview.unread_callees();
    match panes.preview.verdict() {
        _ if panes.is_stale() => badge(
            Tone::Error,
            "Stale: the text cannot be read, so these are its last jobs",
        ),
        Verdict::Accepted if !unread.is_empty() => badge(
            Tone::Warning,
            &format!(
                "Not judged: it calls {}, which the page lacks",
                listed(unread, "and")
            ),
        ),
        Verdict::Accepted => (panes.rejection.clone())
            .unwrap_or_else(|| badge(Tone::Ok, "No errors; steps are not checked")),
        Verdict::Rejected => badge(
            Tone::Error,
            &format!("GitHub would reject or fail this: {errors}"),
        ),
        unknown @ Verdict::Unknown => badge(Tone::Warning, &unknown.on("this")),
    }
}

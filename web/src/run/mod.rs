//! The strip under the summary that says how a run went, and leads on to its override.

use std::rc::Rc;

use fanout_engine::{JobStatus, KnownPath, RunOverlay};
use fanout_matrix::OVERRIDE;
use fanout_model::{EXAMPLE_RUN, Intent, Mode, OpenRun, RunDisplay, RunOrigin, ShownRun};
use fanout_syntax::counted;
use yew::prelude::*;

use crate::intake::{LoadPurpose, fetch_matrix};
use crate::results::status_badge;
use crate::shell::{App, PageAction};
use crate::ui::{Icon, Tone, badge, button, copy, icon, icon_button, prose};

/// Nothing without a run. `display` is of the workflow on show.
pub fn strip(app: &App, workflow: &str, display: Option<&RunDisplay>) -> Html {
    let Some(open) = &app.run.open else {
        return Html::default();
    };
    let overlay = display.and_then(|display| display.overlay.as_ref());
    let is_loading = open.due_url().is_some();
    let (seen, all) = open.progress();
    let progress = open.progress_label();
    html! {
        <section class="run-strip" aria-label="Run">
            <div class="row run-headline">
                {title(open)}
                {(open.origin == RunOrigin::Example).then(|| badge(Tone::Warning, "Made up"))}
                <span class="row" role="status">
                    if is_loading {
                        <progress aria-label="Jobs loaded" max={all.to_string()} value={(all > 0).then(|| seen.to_string())} />
                        <span class="muted number">{"Loading "}{progress.unwrap_or_else(|| "its jobs".into())}{"…"}</span>
                    } else {
                        {overlay.map(|overlay| verdict(overlay))}
                        {progress.map(|progress| badge(Tone::Warning, &format!("Partial: {progress}")))}
                    }
                </span>
                <span class="spacer" />
                {overlay.and_then(|overlay| copy_override(app, overlay))}
            </div>
            {icon_button(Icon::CLOSE, "Close the run", false, app.on(|()| PageAction::Run(None)))}
            <div class="run-lines">
                {overlay.map(|overlay| states(app, overlay))}
                {app.run.shown.as_ref().zip(display).map(|(shown, display)| hours(app, shown, workflow, display))}
                if !is_loading { {remarks(app, open, overlay)} }
            </div>
        </section>
    }
}

/// Nothing once there is a run.
pub fn offer(app: &App, open: &Callback<LoadPurpose>) -> Html {
    html! {
        if app.run.open.is_none() {
            <p class="footnote"><span>
                {"For hours and failures, "}
                {button("link-button", "lay a run over these jobs", open.reform(|()| LoadPurpose::Run))}
                {" or "}
                {button("link-button", "see a made-up one", app.on_change(|()| Intent::run(Some(EXAMPLE_RUN))))}
                {"."}
            </span></p>
        }
    }
}

fn title(open: &OpenRun) -> Html {
    match &open.origin {
        RunOrigin::Github(address) => {
            html! { <a class="strong" href={address.to_string()} target="_blank" rel="noreferrer">{open.title()}</a> }
        }
        _ => html! { <b>{open.title()}</b> },
    }
}

fn verdict(overlay: &RunOverlay) -> Html {
    match overlay.is_green() {
        true => badge(Tone::Ok, "Green"),
        false => badge(Tone::Error, "Not green"),
    }
}

fn choose(app: &App, choices: [(&'static str, String); 2]) -> Callback<()> {
    app.on_change(move |()| {
        let choices = choices
            .clone()
            .map(|(name, value)| (name.to_owned(), Some(value)));
        Intent::Choose(Mode::Playground, choices.into())
    })
}

/// Each count opens the table on its jobs.
fn states(app: &App, overlay: &RunOverlay) -> Html {
    let counts = overlay.states(overlay.plan.jobs().map(|job| job.index));
    let counts = counts.into_iter().map(|(state, count)| {
        let show = choose(app, [("view", "jobs".into()), ("filter", format!("state:{}", state.name()))]);
        html! {
            <button type="button" class="run-state" title="Show these jobs" onclick={show.reform(drop)}>
                {status_badge(JobStatus::from(state), Some(count))}
            </button>
        }
    });
    let total = overlay.total();
    html! { <p class="row">{for counts}if total.jobs > 0 { <span class="number">{total.label()}</span> }</p> }
}

fn copy_override(app: &App, overlay: &Rc<RunOverlay>) -> Option<Html> {
    let count = Some(overlay.failed_jobs().count()).filter(|&count| count > 0)?;
    let (overlay, repository) = (overlay.clone(), app.repository.clone());
    let onclick = move |_| {
        let report = overlay.failed_override(&repository, |_| true);
        let doubt = if report.warnings.is_empty() {
            ""
        } else {
            " It may lack failures, since the evidence has faults."
        };
        copy(report.block(), format!("Copied. {}{doubt}", report.summary));
    };
    Some(html! {
        <button type="button" class="button compact" {onclick}>
            {icon(Icon::COPY)}{format!("Copy override of {}", counted(count, "failure"))}
        </button>
    })
}

/// The hours of another workflow than the run's, and what the user's edit does to the hours.
fn hours(app: &App, shown: &ShownRun, workflow: &str, display: &RunDisplay) -> Html {
    let repository = &app.repository;
    let is_edited = repository.differs_from(&app.base, KnownPath::MATRIX) && !repository.is_stale();
    let base = Some(&app.base).filter(|_| is_edited && workflow != OVERRIDE);
    let old = base.map(|base| base.plan_or_empty(workflow));
    let change = old.and_then(|old| shown.times_diff(&old, &repository.plan(workflow)));
    let change = change.filter(|change| change.total.before != change.total.after);
    let own = shown.workflow().to_owned();
    let back = app.on_change(move |()| {
        Intent::Choose(
            Mode::Playground,
            vec![("workflow".into(), Some(own.clone()))],
        )
    });
    let leave_cursor = app.on(|()| PageAction::Cursor(None));
    let back = back.reform(move |()| leave_cursor.emit(()));
    html! {
        <>
            if display.overlay.is_none() {
                <p>
                    {display.times.as_ref().map(|times| format!("By its times, these jobs take {}. ", times.total().label()))}
                    {button("link-button", &format!("Show the run's {}", shown.workflow()), back)}
                </p>
            }
            if let Some(change) = change { <p class="run-change">{"This change: "}<b>{change.total.summary}</b></p> }
        </>
    }
}

fn remarks(app: &App, open: &OpenRun, overlay: Option<&Rc<RunOverlay>>) -> Html {
    let line = |tone: Tone, content: Html| html! { <p class="run-remark">{tone.icon()}<span>{content}</span></p> };
    let mut lines = Vec::new();
    if let Some(reason) = &open.interruption {
        let resumed = open.resumed();
        let resume = button(
            "link-button",
            "Try again",
            app.on(move |()| PageAction::Run(Some(resumed.clone()))),
        );
        lines.push(line(Tone::Warning, html! { <>{reason}{" "}{resume}</> }));
    }
    // After an interruption, the cure for missing pages is the line above.
    let is_news = |fault: &&String| open.interruption.is_none() || !fault.contains("total_count");
    let faults = overlay
        .iter()
        .flat_map(|overlay| &overlay.faults)
        .filter(is_news);
    lines.extend(faults.map(|fault| line(Tone::Warning, prose(fault))));
    let fetch = app.run.own_matrix(app.inputs()).map(|file| {
        let app = app.clone();
        button(
            "link-button",
            "Fetch the run's matrix",
            Callback::from(move |()| fetch_matrix(&app, file.clone())),
        )
    });
    if app.run.shown.is_none() && open.has_jobs() {
        let text = "A real run is never laid over the sample. Load the matrix of its commit. ";
        lines.push(line(Tone::Info, html! { <>{text}{fetch}</> }));
    } else if let Some(fetch) = fetch.filter(|_| overlay.is_some()) {
        lines.push(line(
            Tone::Info,
            html! { <>{"The matrix on show may not be that of the run's commit. "}{fetch}</> },
        ));
    }
    let notes = overlay.filter(|_| open.origin != RunOrigin::Example);
    let notes = notes.map(|overlay| {
        [overlay.choice.as_slice(), &overlay.notes()]
            .concat()
            .join(" ")
    });
    lines.extend(
        notes
            .filter(|notes| !notes.is_empty())
            .map(|notes| html! { <p class="muted small">{prose(&notes)}</p> }),
    );
    lines.into_iter().collect()
}

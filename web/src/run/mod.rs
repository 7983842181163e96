//! The strip under the summary that says how a run went, and leads on to its override.

use std::rc::Rc;

use fanout_engine::{KnownPath, RunOverlay, TimeTotal};
use fanout_gates::LegState;
use fanout_matrix::OVERRIDE;
use fanout_model::{
    EXAMPLE_RUN, Intent, JobStatus, MatrixResults, Mode, RunDisplay, RunDownload, RunOrigin,
};
use fanout_syntax::{Verdict, counted};
use yew::prelude::*;

use crate::intake::{LoadPurpose, fetch_matrix};
use crate::results::status_badge;
use crate::shell::{App, PageAction};
use crate::ui::{Icon, Tone, badge, button, copy, icon, icon_button, prose};

/// The strip above a matrix's workflow, which has a `display` if the run is of the matrix.
pub fn strip(app: &App, workflow: &str, display: Option<&RunDisplay>) -> Html {
    let column = display.and_then(|display| display.overlay.as_ref().map(|_| "state"));
    strip_above(app, column, display.map(|display| (workflow, display)))
}

/// The strip above one of GitHub's workflows.
pub fn workflow_strip(app: &App, is_laid_over: bool) -> Html {
    strip_above(app, is_laid_over.then_some("result"), None)
}

/// Nothing without a run. `column` holds the run's states, if the table on show has them.
fn strip_above(app: &App, column: Option<&str>, matrix: Option<(&str, &RunDisplay)>) -> Html {
    let Some(open) = &app.run.open else {
        return Html::default();
    };
    // The verdict, the counts and the override are of the matrix that ran, whatever has been edited since.
    let overlay = app.run.shown.as_ref().map(|shown| &shown.overlay);
    let is_of_workflow = open.is_of_workflow(&app.repository);
    let judged = match overlay {
        Some(overlay) => Some((overlay.verdict(), overlay.total())),
        None => is_of_workflow.then(|| (open.run.verdict(), open.run.total())),
    };
    let verdict = judged.as_ref().map(|(judged, _)| {
        let tone = match judged.verdict {
            Verdict::Accepted => Tone::Ok,
            Verdict::Rejected => Tone::Error,
            Verdict::Unknown => Tone::Warning,
        };
        badge(tone, judged.label)
    });
    // The badge and the counts stand for the summary's first sentence.
    let causes = (judged
        .as_ref()
        .and_then(|(judged, _)| judged.summary.split_once(". ")))
    .map(|(_, causes)| html! { <p>{prose(causes)}</p> });
    let counts = (judged
        .as_ref()
        .filter(|_| column.is_some() || matrix.is_none()))
    .map(|(judged, total)| states(app, column, &judged.states, total));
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
                        {verdict}
                        {progress.map(|progress| badge(Tone::Warning, &format!("Partial: {progress}")))}
                    }
                </span>
                <span class="spacer" />
                {overlay.and_then(|overlay| copy_override(app, overlay))}
            </div>
            {icon_button(Icon::CLOSE, "Close the run", false, app.on(|()| PageAction::Run(None)))}
            <div class="run-lines">
                {counts}
                if !is_loading { {causes}{open.other_failures().map(|names| html! { <p>{prose(&names)}</p> })} }
                {app.run.shown.as_ref().zip(matrix).map(|(shown, (workflow, display))| hours(app, shown, workflow, display))}
                if !is_loading { {remarks(app, open, overlay, is_of_workflow)} }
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

fn title(open: &RunDownload) -> Html {
    match &open.origin {
        RunOrigin::Github(address) => {
            html! { <a class="strong" href={address.to_string()} target="_blank" rel="noreferrer">{open.title()}</a> }
        }
        _ => html! { <b>{open.title()}</b> },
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

/// Each count opens the table on its jobs, if the table has them.
fn states(
    app: &App,
    column: Option<&str>,
    counts: &[(LegState, usize)],
    total: &TimeTotal,
) -> Html {
    let counts = counts.iter().map(|&(state, count)| {
        let badge = status_badge(JobStatus::from(state), Some(count));
        let Some(column) = column else {
            return badge;
        };
        let show = choose(app, [("view", "jobs".into()), ("filter", format!("{column}:{}", state.name()))]);
        html! {
            <button type="button" class="run-state" title="Show these jobs" onclick={show.reform(drop)}>
                {badge}
            </button>
        }
    });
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
fn hours(app: &App, shown: &MatrixResults, workflow: &str, display: &RunDisplay) -> Html {
    let repository = &app.repository;
    let is_edited = repository.differs_from(&app.base, KnownPath::MATRIX) && !repository.is_stale();
    let base = Some(&app.base).filter(|_| is_edited && workflow != OVERRIDE);
    let old = base.map(|base| base.plan_or_empty(workflow));
    let change = old.and_then(|old| shown.times_diff(&old, &repository.plan(workflow)));
    let change = change.filter(|change| change.total.before != change.total.after);
    let (own, edited_out) = (
        shown.workflow().to_owned(),
        shown.failures_edited_out(display),
    );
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
            if let Some(change) = change {
                <p class="run-change">
                    {"This change: "}<b>{change.total.summary}</b>
                    {format!(". A green run of {workflow} goes from {} to {}.", change.total.before.figure(), change.total.after.figure())}
                </p>
            }
            if edited_out > 0 {
                <p>{format!("The table lacks {} that your edit removes. The counts above are of the matrix that ran.", counted(edited_out, "failed job"))}</p>
            }
        </>
    }
}

fn remarks(
    app: &App,
    open: &RunDownload,
    overlay: Option<&Rc<RunOverlay>>,
    is_of_workflow: bool,
) -> Html {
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
    let faults = overlay.map_or(&open.run.faults, |overlay| &overlay.faults);
    let faults = faults.iter().filter(is_news);
    lines.extend(faults.map(|fault| line(Tone::Warning, prose(fault))));
    let fetch = app.run.own_matrix(app.inputs()).map(|file| {
        let app = app.clone();
        button(
            "link-button",
            if is_of_workflow {
                "Fetch the run's files"
            } else {
                "Fetch the run's matrix"
            },
            Callback::from(move |()| fetch_matrix(&app, file.clone())),
        )
    });
    if overlay.is_none() && open.has_jobs() && !is_of_workflow {
        let text = "A real run is never laid over the sample. Load the matrix of its commit. ";
        lines.push(line(Tone::Info, html! { <>{text}{fetch}</> }));
    } else if let Some(fetch) = fetch.filter(|_| open.has_jobs()) {
        let doubt = match is_of_workflow {
            true => "The files on show may not be those of the run's commit. ",
            false => "The matrix on show may not be that of the run's commit. ",
        };
        lines.push(line(Tone::Info, html! { <>{doubt}{fetch}</> }));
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

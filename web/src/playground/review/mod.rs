//! The review of a pull request, of two loaded versions, of an edit, or of typed paths.

mod base_picker;
mod change;
mod graph;
mod jobs;
mod sections;
mod summary;

use fanout_engine::Review;
use fanout_model::{ChangeField, Intent, Mode, PageReview, PullRequestFacts};
use yew::prelude::*;

use crate::intake::LoadPurpose;
use crate::shell::{App, PageAction};
use crate::ui::{Shared, Tone, button, copy, empty, notice, prose, toast};
use base_picker::base_picker;
use change::ChangeFields;

pub struct ReviewTab {
    /// The view, and a note for its tab.
    pub view: (Html, Option<String>),
    /// Takes the place of the file's own header while a review is on show.
    pub summary: Option<Html>,
    /// Takes the place of the workflow's own acceptance while the review would reject.
    pub rejection: Option<Html>,
}

/// Until the tab is chosen, only the verdict is worked out. `is_sound` is of the workflow on show.
#[hook]
pub fn use_review(app: &App, open: &Callback<LoadPurpose>, is_sound: bool) -> ReviewTab {
    let newest = || (app.repository.clone(), app.inputs().clone(), is_sound);
    let settled = use_mut_ref(newest);
    if !app.review_lags {
        settled.replace(newest());
    }
    let (repository, inputs, was_sound) = settled.borrow().clone();
    let judged = was_sound.then(|| (repository.clone(), app.base.clone()));
    let rejection = use_memo(judged, |judged| {
        let (head, base) = judged.as_ref()?;
        summary::rejection(&inputs.judgement(head, base))
    });
    let (is_shown, note) = (app.inputs().shows_review(), inputs.change_note());
    let sources = (is_shown && note.is_some()).then(|| {
        let typed = ChangeField::ALL.map(|field| inputs.typed(field).map(str::to_owned));
        let run = (app.run.shown.clone().map(Shared), app.run.open.clone());
        (repository, app.base.clone(), run, typed)
    });
    let reviewed = use_memo(sources, |sources| {
        let (repository, base, run, _) = sources.as_ref()?;
        let mut reviewed = inputs.review(repository, base);
        match run {
            (Some(matrix), _) => matrix.add_to_review(&mut reviewed.review),
            (None, Some(run)) => run.add_times(repository, &mut reviewed.review),
            (None, None) => {}
        }
        Some(Shared::new(reviewed))
    });
    let reviewed = (*reviewed).as_ref();
    let view = is_shown.then(|| view(app, open, reviewed));
    ReviewTab {
        view: (view.unwrap_or_default(), note),
        rejection: (*rejection).clone(),
        summary: reviewed.map(|reviewed| summary::summary(reviewed)),
    }
}

fn view(app: &App, open: &Callback<LoadPurpose>, reviewed: Option<&Shared<PageReview>>) -> Html {
    let advice = "Load a pull request, edit a file, or type the paths that a change would touch.";
    let pull_request = reviewed.and_then(|reviewed| reviewed.pull_request.as_ref());
    let copy_markdown = reviewed.cloned().map(|reviewed| {
        Callback::from(move |()| {
            let done = "Copied the review as Markdown.";
            copy(reviewed.review.markdown(true), done.into())
        })
    });
    html! {
        <>
            <div class="toolbar">
                {base_picker(app, open)}
                <span class="spacer wide-only" />
                if pull_request.is_none() && app.inputs().is_edited() {
                    {button("button compact", "Compare from here on", app.on_change(|()| Intent::Rebase))}
                }
                {match copy_markdown {
                    Some(onclick) => button("button compact", "Copy as Markdown", onclick),
                    None => button("button compact", "Load a pull request", open.reform(|()| LoadPurpose::PullRequest)),
                }}
            </div>
            <div class="scroll review" tabindex="0" role="group" aria-label="The review">
                if let Some(facts) = pull_request { {title(facts)} }
                <>{for [html! { <ChangeFields key={app.loads} app={app.clone()} /> }]}</>
                {reviewed.map_or_else(|| empty("No change to review yet", advice), |reviewed| body(app, reviewed))}
            </div>
        </>
    }
}

fn body(app: &App, reviewed: &Shared<PageReview>) -> Html {
    let (review, is_pull_request) = (&reviewed.review, reviewed.pull_request.is_some());
    let graph = reviewed.selection().map(|report| {
        let chosen = app
            .inputs()
            .form(Mode::Playground)
            .text(ChangeField::PROJECT);
        let onchoose = app.on_change(|key| {
            Intent::Choose(Mode::Playground, vec![(ChangeField::PROJECT.into(), key)])
        });
        html! {
            <details class="review-graph" open={!is_pull_request}>
                <summary>{"Dependency graph"}</summary>
                {graph::dependency_graph(&report.projects, &report.ignored, chosen, &onchoose)}
            </details>
        }
    });
    let smoke = (review.offers_smoke()).then(|| smoke_button(app, reviewed));
    let of_run = html! { <>{smoke}{graph.clone()}</> };
    let onreveal = app.on(|span| PageAction::Reveal(Some(span)));
    let sections = (review.sections.iter()).map(|section| {
        sections::section(
            review,
            section,
            graph.as_ref().map(|_| &of_run),
            &app.repository,
            &onreveal,
        )
    });
    html! {
        <>
            {verdict(review)}
            if app.inputs().has_own_entry() { <p class="review-aside muted">{"The Entry pane is no part of this change until you put it in the matrix."}</p> }
            // Only a pull request should have every input.
            if is_pull_request && !review.missing.is_empty() {
                <div class="review-missing">{notice(Tone::Warning, statement("A part of this review is missing.", &review.missing))}</div>
            }
            if review.section("pull-request").is_none() { {for graph.clone()} }
            <>{for sections}</>
            <footer class="muted small">
                if !is_pull_request { {for review.missing.iter().map(|lost| html! { <p>{prose(lost)}</p> })} }
                <p>{&review.inputs}</p>
            </footer>
        </>
    }
}

/// Puts the smoke override in the Entry pane, and shows its jobs.
fn smoke_button(app: &App, reviewed: &Shared<PageReview>) -> Html {
    let (app, reviewed) = (app.clone(), reviewed.clone());
    let onclick = Callback::from(move |()| {
        let timings = (app.run.shown.as_ref()).and_then(|run| run.timings.as_deref());
        if let Some(report) = reviewed.review.smoke_override(timings) {
            (Intent::try_entries(&report.block()).into_iter()).for_each(|step| app.change(step));
            toast(&format!("{} {}", report.summary, report.left_out.join(" ")));
        }
    });
    html! { <div>{button("button compact", "Try a smoke override", onclick)}</div> }
}

fn title(facts: &PullRequestFacts) -> Html {
    html! {
        <h2 class="review-title">
            <a href={facts.page_url()} target="_blank" rel="noreferrer">{facts.shorthand()}</a>{" "}{&facts.title}
        </h2>
    }
}

fn verdict(review: &Review) -> Html {
    let tone = summary::tone(review);
    // What was not judged comes after the causes, and less loudly.
    let caveat = review.judgement.caveat();
    let headline = caveat
        .as_ref()
        .and_then(|caveat| review.summary.strip_suffix(caveat));
    let details = Vec::from_iter(review.blockers.iter().cloned().chain(caveat.clone()));
    let statement = statement(headline.unwrap_or(&review.summary), &details);
    html! { <div class="review-verdict">{notice(tone, statement)}</div> }
}

fn statement(headline: &str, details: &[String]) -> Html {
    html! { <><p class="strong">{prose(headline)}</p>{for details.iter().map(|line| html! { <p>{prose(line)}</p> })}</> }
}

//! The review of a pull request, of two loaded versions, or of an edit.

mod base_picker;
mod jobs;
mod sections;

use fanout_engine::Review;
use fanout_model::{Intent, Mode, PageReview, PullRequestFacts};
use fanout_syntax::Verdict;
use yew::prelude::*;

use crate::intake::LoadPurpose;
use crate::shell::{App, link_to};
use crate::ui::{Shared, Tone, button, copy, empty, notice, prose};
use base_picker::base_picker;

#[derive(Properties, PartialEq)]
pub struct ReviewViewProps {
    pub app: App,
    pub open: Callback<LoadPurpose>,
}

#[component]
pub fn ReviewView(ReviewViewProps { app, open }: &ReviewViewProps) -> Html {
    // A review expands every workflow, so like the checks it waits for a pause in the typing.
    let settled = use_mut_ref(|| (app.repository.clone(), app.inputs().clone()));
    if !app.repository.lags() {
        settled.replace((app.repository.clone(), app.inputs().clone()));
    }
    let (repository, inputs) = settled.borrow().clone();
    let reviewed = use_memo(
        (
            repository,
            app.base.clone(),
            app.run.shown.clone().map(Shared),
        ),
        |(repository, base, run)| {
            let mut reviewed = inputs
                .change_note()
                .map(|_| inputs.review(repository, base))?;
            if let Some(run) = run {
                run.add_to_review(repository, &mut reviewed.review);
            }
            Some(Shared::new(reviewed))
        },
    );
    let Some(reviewed) = (*reviewed).clone() else {
        let advice =
            "Edit the matrix, choose another version to compare it with, or load a pull request.";
        return html! {
            <>
                <div class="toolbar">
                    {base_picker(app, open)}
                    {button("button compact", "Load a pull request", open.reform(|()| LoadPurpose::PullRequest))}
                </div>
                {empty("No change to review yet", advice)}
            </>
        };
    };
    let PageReview {
        review,
        pull_request,
        graph,
    } = &*reviewed;
    let copied = reviewed.clone();
    let copy_markdown = Callback::from(move |()| {
        copy(
            copied.review.markdown(true),
            "Copied the review as Markdown.".into(),
        )
    });
    let can_rebase = pull_request.is_none() && inputs.is_edited();
    let graph = graph
        .clone()
        .and_then(|fields| link_to(Mode::Gates, fields).ok());
    let sections = review
        .sections
        .iter()
        .map(|section| sections::section(review, section, graph.as_deref()));
    html! {
        <>
            <div class="toolbar">
                {base_picker(app, open)}
                <span class="spacer wide-only" />
                if can_rebase { {button("button compact", "Compare from here on", app.on_change(|()| Intent::Rebase))} }
                {button("button compact", "Copy as Markdown", copy_markdown)}
            </div>
            <div class="scroll review" tabindex="0" role="group" aria-label="The review">
                {for pull_request.iter().map(title)}
                {verdict(review)}
                // Only a pull request should have every input.
                if pull_request.is_some() && !review.missing.is_empty() {
                    <div class="review-missing">{notice(Tone::Warning, statement("A part of this review is missing.", &review.missing))}</div>
                }
                {for sections}
                <footer class="muted small">
                    if pull_request.is_none() { {for review.missing.iter().map(|lost| html! { <p>{prose(lost)}</p> })} }
                    if inputs.has_own_entry() { <p>{"The Entry pane is no part of the change."}</p> }
                    <p>{&review.inputs}</p>
                </footer>
            </div>
        </>
    }
}

fn title(facts: &PullRequestFacts) -> Html {
    html! {
        <h2 class="review-title">
            <a href={facts.page_url()} target="_blank" rel="noreferrer">{facts.shorthand()}</a>{" "}{&facts.title}
        </h2>
    }
}

fn verdict(review: &Review) -> Html {
    let tone = match review.verdict {
        Verdict::Accepted if review.blockers.is_empty() => Tone::Ok,
        Verdict::Rejected => Tone::Error,
        _ => Tone::Warning,
    };
    html! { <div class="review-verdict">{notice(tone, statement(&review.summary, &review.blockers))}</div> }
}

fn statement(headline: &str, details: &[String]) -> Html {
    html! { <><p class="strong">{prose(headline)}</p>{for details.iter().map(|line| html! { <p>{prose(line)}</p> })}</> }
}

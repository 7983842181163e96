//! The header above a review: what the change runs, and its verdict.

use fanout_actions::RunState;
use fanout_engine::{Judgement, Review};
use fanout_model::PageReview;
use fanout_syntax::{Verdict, counted, thousands};
use yew::prelude::*;

use crate::results::sample_badge;
use crate::ui::{Tone, badge, prose};

pub fn tone(review: &Review) -> Tone {
    match review.verdict {
        Verdict::Accepted if review.blockers.is_empty() && review.new_warnings().is_none() => {
            Tone::Ok
        }
        Verdict::Rejected => Tone::Error,
        _ => Tone::Warning,
    }
}

pub fn summary(reviewed: &PageReview) -> Html {
    let review = &reviewed.review;
    let (total, note) = count(review);
    let is_blocked = review.verdict == Verdict::Accepted && !review.blockers.is_empty();
    html! {
        <div class="summary">
            <p class="figures number" role="status">
                <span class="total">{total}</span>{" "}<span class="muted">{note}</span>
            </p>
            <p class="row verdict" role="status">
                if reviewed.is_of_sample { {sample_badge()} }
                {badge(review.verdict.into(), &review.verdict.on("this change"))}
                if is_blocked { {badge(Tone::Warning, "The merge is blocked")} }
                {review.new_warnings().map(|count| badge(Tone::Warning, &count))}
                if let Some(caveat) = review.judgement.caveat() { <span class="muted small truncate spacer wide-only">{caveat.replace('`', "")}</span> }
            </p>
        </div>
    }
}

pub fn rejection(judgement: &Judgement) -> Option<Html> {
    let (verdict, reason) = judgement.rejection_elsewhere()?;
    Some(html! {
        <>
            {badge(Tone::Error, &verdict.replace('`', ""))}
            <span class="small">{prose(reason.unwrap_or("With that file open, Problems says why."))}</span>
        </>
    })
}

/// The matrix's jobs, or without one those of GitHub's workflows, and a few words on them.
fn count(review: &Review) -> (String, String) {
    if let Some(preview) = review.preview() {
        let Some(plan) = preview.plan.as_ref().filter(|plan| plan.is_accepted()) else {
            return ("No jobs".into(), "of the matrix run".into());
        };
        let note = match preview.report.projects.is_empty() && !plan.is_override() {
            true => "if every project builds",
            false => "for this change",
        };
        return (counted(plan.job_count(), "job"), note.into());
    }
    let Some(runs) = &review.runs else {
        return ("Review".into(), String::new());
    };
    let that = |state: RunState| runs.jobs.iter().filter(|job| job.state == state).count();
    let note = match that(RunState::Unknown) {
        0 => "for this change".into(),
        unknown => format!("for this change, and {} unknown", thousands(unknown)),
    };
    (counted(that(RunState::Runs), "job"), note)
}

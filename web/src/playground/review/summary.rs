//! The header above a review: what the change runs, and its verdict.

use fanout_engine::Review;
use fanout_model::PageReview;
use fanout_syntax::{Verdict, counted};
use yew::prelude::*;

use crate::results::sample_badge;
use crate::ui::{Tone, badge};

pub fn tone(review: &Review) -> Tone {
    match review.verdict {
        Verdict::Accepted if review.blockers.is_empty() => Tone::Ok,
        Verdict::Rejected => Tone::Error,
        _ => Tone::Warning,
    }
}

pub fn summary(reviewed: &PageReview) -> Html {
    let review = &reviewed.review;
    let (total, note) = match review.preview() {
        Some(preview) => match preview.plan.as_ref().filter(|plan| plan.is_accepted()) {
            Some(plan) if preview.report.projects.is_empty() && !plan.is_override() => {
                (counted(plan.job_count(), "job"), "if every project builds")
            }
            Some(plan) => (counted(plan.job_count(), "job"), "for this change"),
            None => ("No jobs".into(), "of the matrix run"),
        },
        None => ("Review".into(), ""),
    };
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
                if let Some(caveat) = review.judgement.caveat() { <span class="muted small truncate spacer wide-only">{caveat.replace('`', "")}</span> }
            </p>
        </div>
    }
}

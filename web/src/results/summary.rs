//! The answer, which stays in sight whatever the view.

use fanout_engine::Judgement;
use fanout_matrix::{PULL_REQUEST, Summary};
use fanout_syntax::{Verdict, counted, thousands};
use yew::prelude::*;

use super::ResultsProps;
use crate::ui::{Tone, badge};

pub fn summary(props: &ResultsProps) -> Html {
    let summary = Summary::of(&props.plan);
    let usual = props
        .usual
        .as_ref()
        .filter(|usual| **usual != props.plan && usual.is_accepted());
    let share = usual.and_then(|usual| summary.compared_with(PULL_REQUEST, &Summary::of(usual)));
    let is_current = !props.stale;
    let (tone, verdict, caveat) = verdict(props, &summary);
    let rejection = props.rejection.clone().filter(|_| tone == Tone::Ok);
    let caveat = caveat.filter(|_| rejection.is_none());
    html! {
        <div class="summary">
            <p class="figures number" role="status">
                <span class="total">{counted(summary.jobs, "job")}</span>{" "}
                <span><b>{thousands(summary.gpu_jobs)}</b>{if summary.gpu_jobs == 1 { " on a GPU" } else { " on GPUs" }}</span>{" "}
                <span class="muted">{share}</span>
            </p>
            {props.lead.clone()}
            <p class="row verdict" role="status">
                if props.sample { {sample_badge()} }
                {rejection.unwrap_or_else(|| badge(tone, &verdict))}
                {(is_current && props.warnings > 0).then(|| badge(Tone::Warning, &counted(props.warnings, "warning")))}
                {(is_current && summary.blocks_merge).then(|| badge(Tone::Info, "The override blocks the merge"))}
                if let Some(caveat) = caveat { <span class="muted small">{caveat}</span> }
            </p>
        </div>
    }
}

pub fn sample_badge() -> Html {
    html! { <span class="badge">{"Sample matrix"}</span> }
}

/// The badge's tone and words, and what an acceptance leaves out.
fn verdict(props: &ResultsProps, summary: &Summary) -> (Tone, String, Option<String>) {
    if props.stale {
        let text = "Stale: the text cannot be read, so these are its last jobs";
        return (Tone::Error, text.into(), None);
    }
    let judgement = Judgement::of_plan(&props.plan);
    let (verdict, mut text) = (judgement.verdict(), judgement.sentence());
    text.pop();
    if verdict == Verdict::Rejected {
        text += &format!(" and run nothing: {}", counted(summary.errors, "error"));
    }
    let caveat = judgement.caveat().filter(|_| verdict == Verdict::Accepted);
    (verdict.into(), text, caveat)
}

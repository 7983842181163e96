//! The answer, which stays in sight whatever the view.

use fanout_engine::matrix::{PULL_REQUEST, Summary};
use fanout_engine::syntax::{Code, counted, thousands};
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
    html! {
        <div class="summary">
            <p class="figures number" role="status">
                <span class="total">{counted(summary.jobs, "job")}</span>{" "}
                <span><b>{thousands(summary.gpu_jobs)}</b>{if summary.gpu_jobs == 1 { " on a GPU" } else { " on GPUs" }}</span>{" "}
                <span class="muted">{share}</span>
            </p>
            {props.lead.clone()}
            <p class="row verdict" role="status">
                {verdict(props, &summary)}
                {(is_current && props.warnings > 0).then(|| badge(Tone::Warning, &counted(props.warnings, "warning")))}
                {(is_current && summary.blocks_merge).then(|| badge(Tone::Info, "The override blocks the merge"))}
            </p>
        </div>
    }
}

fn verdict(props: &ResultsProps, summary: &Summary) -> Html {
    let is_beyond_fanout = |code| {
        matches!(
            code,
            Code::LimitExceeded | Code::OldFormat | Code::NotAMatrix
        )
    };
    let text = match props.objection {
        _ if props.stale => "Stale: the text cannot be read, so these are its last jobs".into(),
        Some(objection) => objection.into(),
        None if summary.errors == 0 => return badge(Tone::Ok, "CI accepts this"),
        None if props
            .plan
            .errors
            .iter()
            .all(|error| is_beyond_fanout(error.code)) =>
        {
            "Fanout cannot say what CI would run".into()
        }
        None => format!(
            "CI would reject this and run nothing: {}",
            counted(summary.errors, "error")
        ),
    };
    badge(Tone::Error, &text)
}

use fanout_matrix::{Answer, Outcome};
use yew::prelude::*;

use super::ViewProps;
use crate::ui::{Tone, notice, prose};

/// Why a job runs or is missing, with the lines that decide it.
pub fn answer(answer: &Answer, view: &ViewProps) -> Html {
    let tone = match answer.outcome {
        Outcome::Runs => Tone::Ok,
        Outcome::NotCovered => Tone::Info,
        _ => Tone::Warning,
    };
    let reasons = answer.reasons.iter().map(|(text, span)| {
        html! { <p>{prose(text)}{" "}{view.place(*span)}</p> }
    });
    notice(
        tone,
        html! { <><p class="strong">{prose(&answer.sentence)}</p>{for reasons}</> },
    )
}

/// Holds an answer, or the hint that stands in for one.
pub fn answer_box(content: Html) -> Html {
    html! { <div class="answer" role="status">{content}</div> }
}

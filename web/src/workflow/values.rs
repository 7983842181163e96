//! A field for each value that the jobs wait for, and one for the default branch.

use fanout_model::{AwaitedField, WorkflowField, WorkflowPreview};
use fanout_syntax::thousands;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::WorkflowSettings;
use crate::ui::{Tone, badge, prose, text_input};

pub fn values(preview: &WorkflowPreview, settings: &WorkflowSettings) -> Html {
    let input = |label: &str, field: &str, hint: &str| {
        let name = field.to_owned();
        let oninput = settings.ontype.reform(move |text| (name.clone(), text));
        text_input(label, hint, settings.form.text(field), oninput)
    };
    let row = |value: &AwaitedField| {
        html! {
            <label key={value.name.clone()}>
                <code>{for value.name.split_inclusive('.').map(|part| html! { <>{part}<wbr /></> })}</code>
                {input(&value.name, &value.field, &value.hint)}
                if let Some(problem) = &value.problem { <span class="tone-error small" role="alert">{prose(problem)}{"."}</span> }
            </label>
        }
    };
    let branch = preview.repository.facts().default_branch.as_deref();
    let others = settings.form.text(WorkflowField::OTHER_VALUES);
    let onothers = settings.ontype.reform(|event: InputEvent| {
        let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        (WorkflowField::OTHER_VALUES.to_owned(), text)
    });
    let missing = preview
        .awaited
        .iter()
        .filter(|value| !value.is_given && !value.is_optional)
        .count();
    html! {
        <details class="problems awaited" open={!preview.awaited.is_empty() || !others.is_empty()}>
            <summary class="pane-header">
                <h2>{"Values"}</h2>
                if missing > 0 {
                    {badge(Tone::Warning, &format!("{} awaited", thousands(missing)))}
                } else {
                    <span class="row muted">{Tone::Ok.icon()}{"None awaited"}</span>
                }
            </summary>
            <div class="awaited-fields">
                <>{for preview.awaited.iter().map(row)}</>
                <label>
                    <span class="muted">{"Default branch"}</span>
                    {input("Default branch", WorkflowField::BRANCH, branch.unwrap_or(preview.folder.likely_branch()))}
                </label>
                <label>
                    <span class="muted">{"Other values"}</span>
                    <textarea class="input" aria-label="Other values" rows={others.split('\n').count().to_string()} spellcheck="false"
                        placeholder="NAME=VALUE, one a line" value={others.to_owned()} oninput={onothers} />
                </label>
            </div>
        </details>
    }
}

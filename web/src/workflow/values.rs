//! A field for each value that the jobs wait for, and one for the default branch.

use fanout_model::{AwaitedField, WorkflowField, WorkflowPreview};
use fanout_syntax::thousands;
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
    let missing = preview
        .awaited
        .iter()
        .filter(|value| !value.is_given && !value.is_optional)
        .count();
    html! {
        <details class="problems awaited" open={!preview.awaited.is_empty()}>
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
                    {input("Default branch", WorkflowField::BRANCH, preview.folder.likely_branch())}
                </label>
            </div>
        </details>
    }
}

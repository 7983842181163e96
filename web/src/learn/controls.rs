//! A switch for each value of each field, to change the entry without typing.

use fanout_engine::matrix::ENTRY_ID;
use fanout_engine::syntax::{Fix, apply_fixes};
use fanout_engine::{Control, Setting};
use yew::prelude::*;

use super::stepper::Walk;
use crate::workbench::Panes;

pub fn controls(walk: &Walk, panes: &Panes, onentry: &Callback<AttrValue>) -> Html {
    let entry = walk
        .plan
        .entries
        .get(walk.entry)
        .filter(|entry| entry.span().source == ENTRY_ID);
    let controls = entry
        .map(|entry| fanout_engine::controls(&walk.plan.workspace, entry))
        .unwrap_or_default();
    let (workspace, is_stale) = (walk.plan.workspace.clone(), panes.engine.is_stale());
    let onedit = onentry.reform(move |edit: Fix| {
        apply_fixes(&workspace.source(ENTRY_ID).text, [&edit])
            .0
            .into()
    });
    let field = |control: Control| {
        let is_lit = walk
            .stage()
            .zip(control.span)
            .is_some_and(|(stage, key)| stage.lit.iter().any(|lit| lit.contains(key)));
        html! {
            <div class={classes!("control", is_lit.then_some("lit"))} role="group" aria-label={control.tag.clone()}>
                <code>{&control.tag}</code>
                <div>{for control.settings.into_iter().map(|setting| switch(setting, &onedit, is_stale))}</div>
            </div>
        }
    };
    html! {
        if !controls.is_empty() {
            <section class="learn-controls" aria-label="Fields">
                <p class="muted small">{"Switch values on and off. Two make a list; a dashed one is the default."}</p>
                {for controls.into_iter().map(field)}
            </section>
        }
    }
}

/// While the text is broken, the edit's places are out of date.
fn switch(setting: Setting, onedit: &Callback<Fix>, disabled: bool) -> Html {
    let Setting {
        label,
        is_on,
        is_default,
        toggle,
    } = setting;
    html! {
        <button type="button" class={classes!("button", "compact", is_default.then_some("default"))} {disabled}
            aria-pressed={is_on.to_string()} title={is_default.then_some("The default")} onclick={onedit.reform(move |_| toggle.clone())}>
            {label}
        </button>
    }
}

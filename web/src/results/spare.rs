//! Coverage as the page has it: the grid, or the entries that alone cover nothing.

use fanout_engine::SpareEntries;
use yew::prelude::*;

use super::ResultsProps;
use super::coverage::coverage;
use super::view::ViewProps;
use crate::ui::{button, prose};

const SETTING: &str = "spare";
const MOST_ENTRIES: usize = 200;

pub fn coverage_or_spare(props: &ResultsProps, view: &ViewProps) -> Html {
    let run = props.run.as_deref();
    let switch = |label, value: &'static str| {
        let onclick = view.setter(SETTING, "").reform(move |()| value.into());
        button("button compact", label, onclick)
    };
    if view.settings.text(SETTING).is_empty() {
        return coverage(&props.plan, view, run, switch("What can go?", "shown"));
    }
    let times = run.and_then(|run| run.times.as_ref());
    let spare = SpareEntries::of(&props.plan, times.map(|times| &*times.timings));
    let rows = spare.entries.iter().take(MOST_ENTRIES).map(|entry| {
        html! {
            <li class="dropped-row">
                <p>
                    <b>{&entry.label}</b>
                    if let Some(caveat) = &entry.caveat { {". "}{prose(caveat)} }
                </p>
                {view.place(entry.span)}
                <p class="muted"><code>{&entry.text}</code></p>
            </li>
        }
    });
    html! {
        <>
            <div class="toolbar">{switch("Back to the grid", "")}</div>
            <div class="scroll" tabindex="0" role="group" aria-label="Entries that alone cover nothing">
                <p class="dropped-row">{&spare.summary}</p>
                <ul class="plain-list">{for rows}</ul>
            </div>
        </>
    }
}

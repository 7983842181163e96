//! Chooses the version that the matrix is compared with.

use fanout_model::FileSide;
use yew::prelude::*;

use crate::intake::LoadPurpose;
use crate::shell::App;
use crate::ui::{Choice, button, select};

const CURRENT: &str = "current";

pub fn base_picker(app: &App, open: &Callback<LoadPurpose>) -> Html {
    let inputs = app.inputs();
    let mut others = app.versions.other_bases(inputs);
    if !inputs.files(FileSide::Base).is_empty() {
        others.push((fanout_model::AS_LOADED.into(), inputs.base_of([])));
    }
    let offered = others
        .iter()
        .enumerate()
        .map(|(place, (label, _))| Choice::new(place.to_string(), label.clone()));
    let choices: Vec<_> = [Choice::new(CURRENT, inputs.base_label())]
        .into_iter()
        .chain(offered)
        .collect();
    let changed = app.clone();
    let onchange = Callback::from(move |value: String| {
        if let Some((_, intent)) = value
            .parse()
            .ok()
            .and_then(|place: usize| others.get(place))
        {
            changed.change(intent.clone());
        }
    });
    // The chosen version becomes the first option, and a browser keeps its own choice unless the list is new.
    html! {
        <>
            <span key={app.loads} class="base-picker">{select("Compare with", &choices, CURRENT, onchange)}</span>
            <span key="load">{button("button compact", "Another version…", open.reform(|()| LoadPurpose::Base))}</span>
        </>
    }
}

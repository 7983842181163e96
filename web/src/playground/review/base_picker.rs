//! Chooses the version that the matrix is compared with.

use fanout_engine::FileSide;
use yew::prelude::*;

use crate::intake::LoadPurpose;
use crate::shell::App;
use crate::ui::{Choice, button, select};

const CURRENT: &str = "current";

pub fn base_picker(app: &App, open: &Callback<LoadPurpose>) -> Html {
    let desk = app.desk();
    let mut others = app.versions.other_bases(desk);
    if !desk.files(FileSide::Base).is_empty() {
        others.push((fanout_engine::AS_LOADED.into(), desk.base_of([])));
    }
    let offered = others
        .iter()
        .enumerate()
        .map(|(place, (label, _))| Choice::new(place.to_string(), label.clone()));
    let choices: Vec<_> = [Choice::new(CURRENT, desk.base_label())]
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

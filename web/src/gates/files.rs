//! The files that a view reads: samples until one's own are opened, pasted or dropped.

use fanout_engine::{KnownPath, Provenance, Topic};
use fanout_model::{Address, FileOrigin, GateField};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::form::GateForm;
use super::parts::{div, editor, lit_badge, plain, quiet_badge, sentence, when};
use crate::intake::{fetch, load};
use crate::shell::PageAction;
use crate::ui::{Tone, button, file_button, notice, prose};

pub fn list(form: &GateForm) -> Html {
    let files = form.view().files();
    let heading = plain("h3", "eyebrow", "Files");
    let rows = files.iter().map(|&file| row(form, file));
    when(!files.is_empty(), || {
        div("gate-files", [heading].into_iter().chain(rows))
    })
}

/// Says that the answer comes from samples, or which of the user's files it lacks.
pub fn sources(form: &GateForm) -> Html {
    let Some(note) = form
        .view()
        .sources_note(&form.repository)
        .filter(|_| !form.is_fixed())
    else {
        return Html::default();
    };
    if form.repository.uses_samples(form.view().topic()) {
        return div(
            "gate-sources row",
            [quiet_badge("sample"), sentence("muted small spacer", &note)],
        );
    }
    div(
        "gate-sources",
        [notice(
            Tone::Info,
            html! { <>{prose(&note)}{" "}{fetch_map(form)}</> },
        )],
    )
}

/// The project map lies beside a matrix that came from GitHub.
fn fetch_map(form: &GateForm) -> Option<Html> {
    let FileOrigin::Github(matrix) = &form.inputs.file(KnownPath::MATRIX)?.origin else {
        return None;
    };
    let lacks_map = form.view().files().contains(&GateField::PROJECTS)
        && form
            .repository
            .text_for(Topic::PullRequest, KnownPath::PROJECT_MAP)
            .is_none();
    let app = form.app.clone().filter(|_| lacks_map)?;
    let label = format!("Fetch the project map from {}", matrix.label());
    let address = Address::Github(matrix.beside(KnownPath::PROJECT_MAP));
    let onclick = Callback::from(move |()| {
        let (app, address) = (app.clone(), address.clone());
        spawn_local(async move {
            match fetch(address).await {
                Ok(file) => load(&app, file.into(), Some(GateField::PROJECTS)),
                Err(message) => app.act(PageAction::Trouble(Some(message))),
            }
        });
    });
    Some(button("link-button", &label, onclick))
}

fn row(form: &GateForm, file: GateField) -> Html {
    let open = form.text(GateField::OPEN_FILE) == file.name;
    let toggle = form.action(GateField::OPEN_FILE, if open { "" } else { file.name });
    let used = file
        .path
        .and_then(|path| form.repository.text_for(form.view().topic(), path));
    let origin = match used.map(|text| text.provenance) {
        Some(Provenance::Sample) if form.text(file) != file.sample => quiet_badge("sample, edited"),
        Some(Provenance::Sample) => quiet_badge("sample"),
        Some(Provenance::Fetched) => lit_badge("fetched"),
        Some(Provenance::Yours) => lit_badge("yours"),
        None if form.text(file).trim().is_empty() => quiet_badge("missing"),
        None => quiet_badge("sample, not used"),
    };
    html! {
        <div class="gate-file">
            <button type="button" aria-expanded={open.to_string()} onclick={toggle.reform(drop)}>
                {plain("span", "spacer", file.title)}{origin}
            </button>
            {when(open, || div("stack", [editor(form, file, "Paste the file, or drop it on the page.", true), actions(form, file, "Open file")]))}
        </div>
    }
}

pub fn actions(form: &GateForm, field: GateField, label: &str) -> Html {
    let app = form.app.clone();
    let onfiles = Callback::from(move |picked| {
        if let Some(app) = &app {
            load(app, picked, Some(field));
        }
    });
    let text = form.text(field);
    let clear = when(!text.is_empty(), || {
        button("button quiet", "Clear", form.replacer(field, Some("")))
    });
    let can_return = form.inputs.can_return_to_sample(&form.repository, field);
    let reset = when(can_return, || {
        button("button quiet", "Use the sample", form.replacer(field, None))
    });
    div("row", [file_button(label, onfiles), clear, reset])
}

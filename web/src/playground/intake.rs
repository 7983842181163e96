//! The ways that a matrix comes in: the dialog, a drop, a paste, and a link that names one.

use fanout_engine::matrix::ENTRY_ID;
use fanout_engine::syntax::counted;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, Element};
use yew::prelude::*;

use super::load_dialog::{LoadDialog, read_picked};
use super::loaded::Loaded;
use super::stored::fetch_named;
use super::whole_file::is_matrix;
use super::work::{Change, Work};
use crate::shell::Session;
use crate::ui::{Shared, toast, use_dropped_file, use_window_event};

pub struct Intake {
    pub change: Callback<Change>,
    pub load: Callback<Loaded>,
    /// Opens the dialog, which fetches the address at once if there is one.
    pub open: Callback<&'static str>,
    /// Fetches again the matrix that a link names.
    pub retry: Callback<()>,
    pub overlays: Html,
}

#[hook]
pub fn use_intake(work: &Work, change: &Callback<Change>) -> Intake {
    let dialog = use_state(|| None);
    let session = use_context::<Shared<Session>>();
    let (set_dialog, tell, is_edited) = (dialog.setter(), change.clone(), work.is_edited());
    let load = Callback::from(move |loaded: Loaded| {
        let kept = session
            .as_ref()
            .filter(|_| is_edited)
            .map(|session| session.start_new_draft());
        let edits = kept.map_or("", |()| " Your edits to the last one are under Drafts.");
        toast(&format!(
            "Loaded a matrix of {}.{edits}",
            counted(loaded.text.lines().count(), "line")
        ));
        set_dialog.set(None);
        tell.emit(Change::Load(loaded));
    });
    let (dropped, tell) = (load.clone(), change.clone());
    let dragging = use_dropped_file(Callback::from(move |picked| match read_picked(picked) {
        Ok(loaded) => dropped.emit(loaded),
        Err(message) => tell.emit(Change::Trouble(Some(message))),
    }));
    let (pasted, tell, has_entry) = (load.clone(), change.clone(), work.has_own_entry());
    use_window_event(
        "paste",
        Callback::from(move |event| match stray_paste(event) {
            Some(text) if is_matrix(&text) => pasted.emit(Loaded::pasted(&text)),
            Some(text) if !has_entry => tell.emit(Change::Edit(ENTRY_ID, text.into())),
            _ => {}
        }),
    );
    let (origin, tell) = (work.loaded.origin.clone(), change.clone());
    let retry = Callback::from(move |()| {
        let (origin, tell) = (origin.clone(), tell.clone());
        tell.emit(Change::Trouble(None));
        spawn_local(async move { tell.emit(Change::Arrive(fetch_named(origin).await)) });
    });
    let first_try = (work.awaited.is_some() && work.trouble.is_none()).then(|| retry.clone());
    use_effect_with((), move |()| {
        first_try.iter().for_each(|fetch| fetch.emit(()))
    });
    let (set_dialog, close) = (dialog.setter(), dialog.setter());
    let overlays = html! {
        <>
            if let Some(address) = *dialog { <LoadDialog {address} onload={&load} onclose={move |()| close.set(None)} /> }
            if dragging { <p class="drop-target">{"Drop the file to load it as the matrix"}</p> }
        </>
    };
    let open = Callback::from(move |address| set_dialog.set(Some(address)));
    Intake {
        change: change.clone(),
        load,
        open,
        retry,
        overlays,
    }
}

/// The text of a paste that no field takes.
fn stray_paste(event: Event) -> Option<String> {
    let target: Element = event.target()?.dyn_into().ok()?;
    if event.default_prevented() || target.closest("input, .editor").ok()?.is_some() {
        return None;
    }
    let text = event
        .unchecked_into::<ClipboardEvent>()
        .clipboard_data()?
        .get_data("text/plain")
        .ok()?;
    (!text.trim().is_empty()).then_some(text)
}

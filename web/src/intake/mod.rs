//! The ways that files come in, in any mode: the dialog, a drop, a paste, and a link that names one.

mod address;
mod fetch;
mod github;
mod load_dialog;
mod run;

use fanout_engine::{KnownPath, is_matrix_run};
use fanout_model::{FileSide, GateField, Intent, Mode, OpenFile, Placement, is_placeable};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, Element};
use yew::prelude::*;

pub use fetch::fetch;
pub use load_dialog::LoadPurpose;
pub use run::fetch_matrix;

use crate::shell::{App, PageAction, banner};
use crate::ui::{Picked, Tone, toast, use_dropped_files, use_window_event};
use github::Github;
use load_dialog::LoadDialog;

pub struct Intake {
    pub open: Callback<LoadPurpose>,
    /// Why a file did not come.
    pub trouble: Html,
    pub overlays: Html,
}

#[hook]
pub fn use_intake(app: &App) -> Intake {
    run::use_run_pages(app);
    let dialog = use_state_eq(|| None);
    let (closing, opening) = (dialog.setter(), dialog.setter());
    let (close, open) = (
        Callback::from(move |()| closing.set(None)),
        Callback::from(move |purpose| opening.set(Some(purpose))),
    );
    let (loading, closing) = (app.clone(), close.clone());
    let is_base = *dialog == Some(LoadPurpose::Base);
    let onfiles = Callback::from(move |picked: Picked| {
        closing.emit(());
        match is_base {
            true => load_base(&loading, picked),
            false => load(&loading, picked, None),
        }
    });
    let dragging = use_dropped_files(onfiles.clone());
    let (pasting, pasted, is_asking) = (app.clone(), onfiles.clone(), dialog.is_some());
    use_window_event(
        "paste",
        Callback::from(move |event| paste(&pasting, &event, is_asking, &pasted)),
    );

    let awaiting = app.clone();
    let retry = Callback::from(move |()| fetch_awaited(&awaiting));
    let first_try = retry.clone();
    use_effect_with(app.session.inputs_id().to_owned(), move |_| {
        first_try.emit(())
    });
    let trouble = app.trouble.as_ref().map(|message| match is_awaiting(app) {
        true => banner(Tone::Error, message, "Try again", retry),
        false => banner(
            Tone::Error,
            message,
            "Dismiss",
            app.on(|()| PageAction::Trouble(None)),
        ),
    });
    let overlays = html! {
        <>
            if let Some(purpose) = *dialog { <LoadDialog app={app.clone()} {purpose} {onfiles} onclose={close} /> }
            if dragging { <p class="drop-target">{"Drop the files, or a checkout's folder, to load them"}</p> }
        </>
    };
    Intake {
        open,
        trouble: trouble.unwrap_or_default(),
        overlays,
    }
}

/// Puts files in their places. `target` is the field that they were opened for, if any.
pub fn load(app: &App, mut picked: Picked, target: Option<GateField>) {
    if target.is_none() {
        run::take_run_files(app, &mut picked);
    }
    let mut placement = app.inputs().place(app.session.mode(), picked.files, target);
    placement.intents.extend(picked.intents);
    if let Some(repository) = picked.repository {
        let intents = repository.intents();
        let is_kept = intents
            .first()
            .is_some_and(|load| app.inputs().would_lose_text(load));
        placement.done = repository.summary()
            + if is_kept {
                " What it replaced is under Drafts."
            } else {
                ""
            };
        placement.intents.splice(0..0, intents);
        picked.failures.extend(repository.troubles());
    }
    settle(app, placement, picked.failures);
}

fn load_base(app: &App, picked: Picked) {
    let inputs = app.inputs();
    let placement = match picked.repository {
        Some(repository) => {
            // Beside a lone matrix, every other file would seem to be deleted.
            let files = (repository.documents()).filter(|(path, _)| {
                inputs.has_repository() || inputs.file(path).is_some() || path == KnownPath::MATRIX
            });
            Placement {
                intents: vec![inputs.base_of(files)],
                done: format!("Comparing with {}.", repository.label()),
                trouble: Some(repository.troubles().join(" ")).filter(|text| !text.is_empty()),
            }
        }
        None => inputs.place_as_base(picked.files),
    };
    settle(app, placement, picked.failures);
}

fn settle(app: &App, placement: Placement, failures: Vec<String>) {
    for intent in placement.intents {
        app.change(intent);
    }
    if !placement.done.is_empty() {
        toast(&placement.done);
    }
    let troubles: Vec<_> = failures.into_iter().chain(placement.trouble).collect();
    app.act(PageAction::Trouble(
        (!troubles.is_empty()).then(|| troubles.join(" ")),
    ));
}

/// Whether a file that the link names has yet to come. No answer holds until it has.
pub fn is_awaiting(app: &App) -> bool {
    let inputs = app.inputs();
    inputs.awaits_repository() || inputs.all_files().any(|(.., file)| file.is_awaited())
}

/// What stands in the place of an answer while [`is_awaiting`] holds.
pub fn awaiting(app: &App) -> Html {
    match app.trouble {
        None => crate::ui::empty("Fetching the link's files…", "The answer depends on them."),
        Some(_) => crate::ui::empty(
            "A file of the link is missing",
            "The answer depends on it. Try again, or load another.",
        ),
    }
}

fn fetch_awaited(app: &App) {
    let awaited = app
        .inputs()
        .all_files()
        .filter(|(.., file)| file.is_awaited());
    let awaited: Vec<(FileSide, String, OpenFile)> = awaited
        .map(|(side, path, file)| (side, path.to_owned(), file.clone()))
        .collect();
    if !is_awaiting(app) {
        return;
    }
    let (app, inputs) = (app.clone(), app.inputs().clone());
    app.act(PageAction::Trouble(None));
    spawn_local(async move {
        for (side, path, file) in awaited {
            match fetch::fetch_awaited(&file).await {
                Ok(file) => app.change(Intent::Arrive(side, path, file)),
                Err(message) => return app.act(PageAction::Trouble(Some(message))),
            }
        }
        let trouble = match inputs.fetch_repository(&Github::default()).await {
            Some(Ok(snapshots)) => {
                let failures = snapshots.failures.join(" ");
                app.change(Intent::ArriveRepository(snapshots));
                failures
            }
            Some(Err(message)) => message,
            None => String::new(),
        };
        if !trouble.is_empty() {
            app.act(PageAction::Trouble(Some(trouble)));
        }
    });
}

/// Takes a paste that no field takes, and any paste of several lines into the dialog.
fn paste(app: &App, event: &Event, is_asking: bool, onfiles: &Callback<Picked>) {
    let clipboard = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
    let text = clipboard
        .and_then(|data| data.get_data("text/plain").ok())
        .unwrap_or_default();
    let target = event
        .target()
        .and_then(|target| target.dyn_into::<Element>().ok());
    let is_in_field =
        target.is_some_and(|target| matches!(target.closest("input, .editor"), Ok(Some(_))));
    let is_stray = !is_in_field && !event.default_prevented() && !text.trim().is_empty();
    if is_asking && text.trim().contains('\n')
        || is_stray && (is_placeable(&text) || is_matrix_run(&text))
    {
        event.prevent_default();
        onfiles.emit(OpenFile::pasted(&text).into());
    } else if is_stray
        && !is_asking
        && app.session.mode() == Mode::Playground
        && !app.inputs().has_own_entry()
        && app.inputs().open_workflow().is_none()
    {
        app.change(Intent::entry(&text));
    }
}

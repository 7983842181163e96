//! The two editors, with their headers.

use fanout_engine::KnownPath;
use fanout_matrix::{ENTRY_ID, MATRIX_ID};
use fanout_model::{FileOrigin, Intent, OpenFile, path_by_content};
use fanout_syntax::SourceId;
use yew::prelude::*;

use super::{copying, welcome};
use crate::editor::{Edit, Editor, Paste};
use crate::intake::{LoadPurpose, load};
use crate::shell::{App, PageAction};
use crate::ui::{Icon, icon, icon_button};
use crate::workbench::Panes;

pub fn entry_pane(app: &App, panes: &Panes) -> Html {
    html! {
        <section class="pane entry-pane" aria-label="Entry pane">
            <header class="pane-header">
                <h2>{"Entry"}</h2>
                <span class="if-room muted small truncate">{"runs as the override"}</span><span class="spacer" />
                {action(Icon::DOWNLOAD, "Put in the matrix", copying::put_in_matrix(app))}
                {action(Icon::COPY, "Copy as override", copying::copy_override(app))}
            </header>
            {editor(ENTRY_ID, app, panes)}
        </section>
    }
}

pub fn matrix_pane(app: &App, panes: &Panes, open: &Callback<LoadPurpose>) -> Html {
    let file = app.inputs().file(KnownPath::MATRIX);
    let label = file.map_or_else(|| FileOrigin::Sample.label(), OpenFile::label);
    let has_repository = app.inputs().has_repository();
    html! {
        <section class="pane matrix-pane" aria-label="Matrix pane">
            <header class="pane-header">
                <h2>{"Matrix"}</h2>
                {super::workflow::file_picker(app)}
                <span class="origin muted small truncate spacer" title={label.clone()}>{&label}</span>
                if !welcome::is_due(app) && !has_repository { <span class="if-room">{action(Icon::DOWNLOAD, "CCCL main", open.reform(|()| LoadPurpose::CcclMain))}</span> }
                <button type="button" class="button quiet focus-heir" onclick={open.reform(|_| LoadPurpose::Anything)}>{icon(Icon::FOLDER)}{"Load…"}</button>
                {copying::menu(app)}
                if has_repository { {icon_button(Icon::CLOSE, "Close this repository", false, app.on_change(|()| Intent::close_repository()))} }
            </header>
            {editor(MATRIX_ID, app, panes)}
            // Beside the picker of files, the header has little room for the name.
            <p class="footnote">{has_repository.then(|| format!("{label}. "))}{about(app, panes)}</p>
        </section>
    }
}

fn action(symbol: Icon, label: &'static str, onclick: Callback<()>) -> Html {
    html! { <button type="button" class="button quiet" onclick={onclick.reform(drop)}>{icon(symbol)}{label}</button> }
}

fn about(app: &App, panes: &Panes) -> Option<String> {
    let matrix = panes.repository.workspace().file.as_ref()?.matrix();
    let generation = match matrix {
        Some(matrix) => format!("CCCL's format of {}.", matrix.generation.period()),
        None if panes.repository.workspace().errors().is_empty() => {
            return Some("No definitions here, so the sample's are used.".into());
        }
        None => return Some("The text cannot be read.".into()),
    };
    Some(match welcome::is_due(app) {
        true => format!("{generation} A file that you load replaces this sample."),
        false => generation,
    })
}

/// A whole file pasted into the entry pane, or over the sample, is loaded. Another version of a
/// loaded matrix is an edit, so that the two can be compared.
fn editor(source: SourceId, app: &App, panes: &Panes) -> Html {
    let path = if source == ENTRY_ID {
        KnownPath::ENTRY
    } else {
        KnownPath::MATRIX
    };
    let text = app.repository.text(path);
    let value = AttrValue::Rc(text.map(|text| text.content.clone()).unwrap_or_default());
    let is_own_matrix = source == MATRIX_ID && text.is_some_and(|text| !text.is_sample());
    let onchange = app.on(move |edit: Edit| PageAction::Type(edit.text, (source, edit.cursor)));
    let oncursor = app.on(move |offset| PageAction::Cursor(Some((source, offset))));
    let app = app.clone();
    let onpaste = Callback::from(move |Paste { text, .. }| {
        match path_by_content(&text) {
            Some(at) if at == path && is_own_matrix => {
                app.change(Intent::PasteOver(at, text.into()))
            }
            Some(_) => load(&app, OpenFile::pasted(&text).into(), None),
            None => return false,
        }
        true
    });
    html! { <Editor {onpaste} ..panes.editor_props(source, &value, onchange, oncursor) /> }
}

//! The two editors, with their headers.

use fanout_engine::matrix::{ENTRY_ID, MATRIX_ID, as_override};
use fanout_engine::syntax::SourceId;
use yew::prelude::*;

use super::intake::Intake;
use super::loaded::{Loaded, Origin};
use super::whole_file::pasted_matrix;
use super::work::{Change, Work};
use crate::ui::{Icon, Tone, button, copy, icon, notice, toast};
use crate::workbench::Panes;

const CCCL_MAIN: &str = "NVIDIA/cccl@main";

pub fn entry_pane(work: &Work, panes: &Panes, intake: &Intake) -> Html {
    let engine = panes.engine.clone();
    let copy_override = Callback::from(move |()| match as_override(engine.workspace()) {
        _ if !engine.workspace().errors().is_empty() => {
            toast("The text cannot be read yet, so nothing was copied.")
        }
        Some(block) => copy(
            block,
            "Copied. Paste it over the override: line of ci/matrix.yaml.".into(),
        ),
        None => toast("There is no entry to copy yet."),
    });
    html! {
        <section class="pane entry-pane" aria-label="Entry pane">
            <header class="pane-header">
                <h2>{"Entry"}</h2>
                <span class="muted small truncate spacer">{"runs as the override"}</span>
                {action(Icon::COPY, "Copy as override", copy_override)}
            </header>
            {editor(ENTRY_ID, work, panes, intake)}
        </section>
    }
}

pub fn matrix_pane(work: &Work, panes: &Panes, intake: &Intake) -> Html {
    let edited = if work.is_edited() { ", edited" } else { "" };
    let label = work.loaded.origin.label() + edited;
    html! {
        <section class="pane matrix-pane" aria-label="Matrix pane">
            <header class="pane-header">
                <h2>{"Matrix"}</h2>
                <span class="origin muted small truncate spacer" title={label.clone()}>{label}</span>
                {action(Icon::DOWNLOAD, "CCCL main", intake.open.reform(|()| CCCL_MAIN))}
                {action(Icon::FOLDER, "Load…", intake.open.reform(|()| ""))}
            </header>
            {trouble(work, intake).unwrap_or_default()}
            {editor(MATRIX_ID, work, panes, intake)}
            <p class="footnote">{about(work, panes)}</p>
        </section>
    }
}

fn action(symbol: Icon, label: &'static str, onclick: Callback<()>) -> Html {
    html! { <button type="button" class="button quiet" onclick={onclick.reform(drop)}>{icon(symbol)}{label}</button> }
}

fn about(work: &Work, panes: &Panes) -> Option<String> {
    let matrix = panes.engine.workspace().file.as_ref()?.matrix();
    let generation = match matrix {
        Some(matrix) => format!("CCCL's format of {}.", matrix.generation.period()),
        None if panes.engine.workspace().errors().is_empty() => {
            return Some("No definitions here, so the sample's are used.".into());
        }
        None => return Some("The text cannot be read.".into()),
    };
    Some(match work.loaded.origin {
        Origin::Sample => format!("{generation} A file that you load replaces this sample."),
        _ => generation,
    })
}

fn trouble(work: &Work, intake: &Intake) -> Option<Html> {
    let Some(message) = &work.trouble else {
        let advice = "This file was saved as UTF-16, which CI cannot read. Save it as UTF-8 and load it again.";
        return work
            .loaded
            .was_utf16
            .then(|| notice(Tone::Error, advice.into()));
    };
    let next = match work.awaited {
        Some(_) => button("link-button", "Try again", intake.retry.clone()),
        None => button(
            "link-button",
            "Dismiss",
            intake.change.reform(|()| Change::Trouble(None)),
        ),
    };
    Some(notice(Tone::Error, html! { <>{message}{" "}{next}</> }))
}

/// A whole matrix pasted into the entry pane, or over the sample, is loaded. Over any other file
/// it is an edit, so that the diff compares the two.
fn editor(source: SourceId, work: &Work, panes: &Panes, intake: &Intake) -> Html {
    let value = if source == ENTRY_ID {
        &work.entry
    } else {
        &work.matrix
    };
    let loads =
        source == ENTRY_ID || work.loaded.origin == Origin::Sample || work.awaited.is_some();
    let (before, handle) = (value.clone(), panes.handle(source).clone());
    let (load, change) = (intake.load.clone(), intake.change.clone());
    let onchange = Callback::from(move |text: AttrValue| match pasted_matrix(&before, &text) {
        Some(matrix) if loads => {
            handle.revert();
            load.emit(Loaded::pasted(matrix));
        }
        _ => change.emit(Change::Edit(source, text)),
    });
    panes.editor(
        source,
        value,
        onchange,
        intake
            .change
            .reform(move |offset| Change::Cursor(source, offset)),
    )
}

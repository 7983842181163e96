//! Three programs: the page, whose modes share one engine, and an embedded frame for each of two formats.
//!
//! `web/js/boot.ts` starts the one that the address asks for.

mod editor;
mod embed;
mod gates;
mod intake;
mod js;
mod learn;
mod page;
mod playground;
mod results;
mod run;
mod shell;
mod ui;
mod workbench;
mod workflow;

use wasm_bindgen::UnwrapThrowExt;
use web_sys::Element;
use yew::Renderer;

use embed::{Embed, EmbedProps, Format};

pub fn start_page() {
    Renderer::<page::Page>::with_root(root()).render();
}

pub fn start_entry_embed() {
    let (format, draw) = (Format::Entry, embed::draw_entry.into());
    Renderer::<Embed>::with_root_and_props(root(), EmbedProps { format, draw }).render();
}

pub fn start_workflow_embed() {
    let (format, draw) = (Format::Workflow, embed::draw_workflow.into());
    Renderer::<Embed>::with_root_and_props(root(), EmbedProps { format, draw }).render();
}

/// Until a program takes it over, it holds the frame that `index.html` draws.
fn root() -> Element {
    gloo::utils::document()
        .get_element_by_id("app")
        .unwrap_throw()
}

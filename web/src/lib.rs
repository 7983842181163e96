//! Two programs: the page, whose three modes share one engine, and the compact frame of an embed.
//!
//! `web/js/boot.ts` starts the one that the address asks for.

mod editor;
mod embed;
mod gates;
mod intake;
mod js;
mod learn;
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

pub fn start_page() {
    Renderer::<shell::Shell>::with_root(root()).render();
}

pub fn start_embed() {
    Renderer::<embed::Embed>::with_root(root()).render();
}

/// Until a program takes it over, it holds the frame that `index.html` draws.
fn root() -> Element {
    gloo::utils::document()
        .get_element_by_id("app")
        .unwrap_throw()
}

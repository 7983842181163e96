//! The page: a shell around each of three modes, or one compact frame when it is embedded.
//!
//! Each mode is a program of its own in `src/bin/`, so that a visit fetches only the code that it
//! uses. `web/js/boot.ts` starts a program when the address first names its mode.

mod editor;
mod embed;
mod gates;
mod js;
mod learn;
mod playground;
mod results;
mod shell;
mod ui;
mod workbench;

use wasm_bindgen::UnwrapThrowExt;
use web_sys::Element;
use yew::{Renderer, html};

use shell::{Mode, Shell, ShellProps};

pub fn start_playground() {
    start(
        Mode::Playground,
        (|()| html! { <playground::Playground /> }).into(),
    );
}

/// An embedded frame can show Learn's stepper, so the two share a program.
pub fn start_learn() {
    let query = gloo::utils::window()
        .location()
        .search()
        .unwrap_or_default();
    if query.split(['?', '&', '=']).any(|word| word == "embed") {
        Renderer::<embed::Embed>::with_root(new_root()).render();
    } else {
        start(Mode::Learn, (|()| html! { <learn::Learn /> }).into());
    }
}

pub fn start_gates() {
    start(Mode::Gates, (|()| html! { <gates::Gates /> }).into());
}

fn start(mode: Mode, page: yew::Callback<(), yew::Html>) {
    Renderer::<Shell>::with_root_and_props(new_root(), ShellProps { mode, page }).render();
}

fn new_root() -> Element {
    let document = gloo::utils::document();
    if let Some(loading) = document.get_element_by_id("loading") {
        loading.remove();
    }
    let root = document.create_element("div").unwrap_throw();
    document
        .get_element_by_id("app")
        .unwrap_throw()
        .append_child(&root)
        .unwrap_throw();
    root
}

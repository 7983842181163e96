//! The page: a shell around three modes, or one compact frame when it is embedded.

mod editor;
mod gates;
mod js;
mod learn;
mod playground;
mod shell;
mod ui;

fn main() {
    if let Some(root) = gloo::utils::document().get_element_by_id("app") {
        yew::Renderer::<shell::Shell>::with_root(root).render();
    }
}

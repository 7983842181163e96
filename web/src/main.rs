//! The page: a shell around three modes, or one compact frame when it is embedded.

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

fn main() {
    let Some(root) = gloo::utils::document().get_element_by_id("app") else {
        return;
    };
    let query = gloo::utils::window()
        .location()
        .search()
        .unwrap_or_default();
    if query.split(['?', '&', '=']).any(|word| word == "embed") {
        yew::Renderer::<embed::Embed>::with_root(root).render();
    } else {
        yew::Renderer::<shell::Shell>::with_root(root).render();
    }
}

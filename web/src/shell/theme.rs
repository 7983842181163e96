//! Light or dark: the system's choice, until the user makes another.

use fanout_model::{Browser, StorageArea};
use gloo::utils::{document_element, window};

use super::browser::ThisTab;

/// `web/js/boot.ts` reads it, before anything is drawn.
const KEY: &str = "fanout:theme";

/// "light" or "dark"; anything else follows the system.
pub fn apply(theme: &str) {
    let _ = document_element().set_attribute("data-theme", theme);
}

pub fn toggle() {
    let query = window().match_media("(prefers-color-scheme: dark)");
    let system_is_dark = query.ok().flatten().is_some_and(|query| query.matches());
    let is_dark = match document_element().get_attribute("data-theme").as_deref() {
        Some("dark") => true,
        Some("light") => false,
        _ => system_is_dark,
    };
    // Switching back to the system's theme goes back to following it.
    let theme = match (is_dark, system_is_dark) {
        (true, true) => "light",
        (false, false) => "dark",
        _ => "system",
    };
    apply(theme);
    ThisTab.write(StorageArea::Local, KEY, theme);
}

//! What every mode stands on: the state, links, drafts and the theme. It knows no view.

mod browser;
mod drafts;
mod state;
pub mod theme;

use yew::prelude::*;

pub use browser::link_to;
pub use drafts::drafts_dialog;
pub use fanout_model::Mode;
pub use state::{App, AppProps, PageAction, use_app, use_reveal};

use crate::ui::{Tone, button, notice};

/// A notice across the page, with the one thing to do about it.
pub fn banner(tone: Tone, text: &str, label: &str, onclick: Callback<()>) -> Html {
    notice(
        tone,
        html! { <>{text}{" "}{button("link-button", label, onclick)}</> },
    )
}

//! The compact page inside `<fanout-playground>`. It stores nothing.
//!
//! Entries and GitHub's workflows each have a program of their own, so that a reader fetches only one.

mod entry;
mod frame;
mod protocol;
mod workflow;

use yew::prelude::*;

use crate::shell::theme;
use crate::ui::use_window_event;
pub use entry::draw_entry;
pub use frame::Format;
use frame::{Editing, Frame};
use protocol::{Message, Opening};
pub use workflow::draw_workflow;

#[derive(Properties, PartialEq)]
pub struct EmbedProps {
    pub format: Format,
    pub draw: Callback<Editing, Html>,
}

#[component]
pub fn Embed(EmbedProps { format, draw }: &EmbedProps) -> Html {
    // The openings are counted, so that each starts afresh.
    let latest = use_state(|| None::<(u32, Opening)>);
    let (set, next) = (
        latest.setter(),
        latest.as_ref().map_or(0, |(count, _)| count + 1),
    );
    use_window_event(
        "message",
        Callback::from(move |event| {
            let Some(message) = Message::from_host(&event) else {
                return;
            };
            if let Some(name) = message.text("theme") {
                theme::apply(&name);
            }
            if let Some(opening) = message.opening() {
                set.set(Some((next, opening)));
            }
        }),
    );
    use_effect_with((), |()| protocol::post_ready());
    let frame = latest.iter().map(|(count, opening)| {
        html! { <Frame key={*count} opening={opening.clone()} format={*format} {draw} /> }
    });
    html! { <>{for frame}</> }
}

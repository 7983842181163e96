//! The compact page inside `<fanout-playground>`. It stores nothing.

mod frame;
mod protocol;
mod workflow;

use fanout_model::as_edited;
use yew::prelude::*;

use crate::shell::theme;
use crate::ui::use_window_event;
use frame::Frame;
use protocol::Message;

/// What the host asked for.
#[derive(Clone, PartialEq)]
pub struct Opening {
    entry: AttrValue,
    /// Its address and its text.
    matrix: Option<(String, AttrValue)>,
    error: Option<String>,
    view: String,
    /// Counts the requests, so that each starts afresh.
    number: u32,
}

#[component]
pub fn Embed() -> Html {
    let opening = use_state(|| None::<Opening>);
    let (set, number) = (
        opening.setter(),
        opening.as_ref().map_or(0, |opening| opening.number + 1),
    );
    use_window_event(
        "message",
        Callback::from(move |event| {
            let Some(message) = Message::from_host(&event) else {
                return;
            };
            message
                .text("theme")
                .iter()
                .for_each(|name| theme::apply(name));
            if message.text("type").as_deref() == Some("open") {
                let address = message
                    .text("matrixUrl")
                    .unwrap_or_else(|| "matrix.yaml".into());
                set.set(Some(Opening {
                    entry: as_edited(&message.text("entry").unwrap_or_default()).into(),
                    matrix: message
                        .text("matrixText")
                        .map(|text| (address, as_edited(&text).into())),
                    error: message.text("matrixError"),
                    view: message.text("view").unwrap_or_default(),
                    number,
                }));
            }
        }),
    );
    use_effect_with((), |()| protocol::post_ready());
    let frame = opening
        .as_ref()
        .map(|opening| html! { <Frame key={opening.number} opening={opening.clone()} /> });
    html! { <>{for frame}</> }
}

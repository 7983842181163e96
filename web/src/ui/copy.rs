//! The clipboard, and the passing message that confirms an action.

use gloo::timers::callback::Timeout;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{Icon, icon_button};
use crate::js;

const SHOWN_MS: u32 = 3500;

thread_local! {
    static SHOW: std::cell::RefCell<Callback<String>> = Default::default();
}

pub fn toast(message: &str) {
    SHOW.with_borrow(Callback::clone).emit(message.to_owned());
}

/// Where `toast` shows its message. A page has one.
#[component]
pub fn Toast() -> Html {
    let message = use_state(String::new);
    let set = message.setter();
    use_effect_with((), move |()| {
        SHOW.set(Callback::from(move |text| set.set(text)))
    });
    let set = message.setter();
    use_effect_with((*message).clone(), move |text| {
        let timer =
            (!text.is_empty()).then(|| Timeout::new(SHOWN_MS, move || set.set(String::new())));
        move || drop(timer)
    });
    html! { <div class="toast" role="status">if !message.is_empty() { <p>{&*message}</p> }</div> }
}

/// Copies the text, and shows `done` once it is on the clipboard.
pub fn copy(text: String, done: String) {
    spawn_local(async move {
        let copied = js::copy_text(&text).await.is_truthy();
        toast(if copied {
            &done
        } else {
            "The browser refused the clipboard, so nothing was copied."
        });
    });
}

/// `what` completes "Copy …", as in "command".
fn copy_button(what: &str, text: &str) -> Html {
    let (text, done) = (text.to_owned(), format!("Copied the {what}."));
    let onclick = Callback::from(move |()| copy(text.clone(), done.clone()));
    icon_button(Icon::COPY, &format!("Copy {what}"), false, onclick)
}

/// A command or a piece of a file, with a button that copies it.
pub fn snippet(what: &str, text: &str) -> Html {
    html! { <div class="snippet"><pre>{text}</pre>{copy_button(what, text)}</div> }
}

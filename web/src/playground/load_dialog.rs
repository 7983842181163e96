use fanout_engine::Address;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::fetch::fetch;
use super::loaded::{Loaded, Origin};
use crate::ui::{Dialog, Picked, Tone, button, file_button, notice, prose, text_input};

const FORMS: &str = "A bare name is a branch of NVIDIA/cccl. Also `#1234`, `owner:branch` for a fork, \
    `owner/repo@ref`, or any GitHub page. Nothing is fetched until you ask, and nothing is sent.";

#[derive(Properties, PartialEq)]
pub struct LoadDialogProps {
    /// Fetched as the dialog opens.
    pub address: &'static str,
    pub onload: Callback<Loaded>,
    pub onclose: Callback<()>,
}

#[derive(PartialEq)]
enum Status {
    Idle,
    Fetching,
    Failed(String),
}

pub fn read_picked(picked: Picked) -> Result<Loaded, String> {
    picked.and_then(|(name, bytes)| Loaded::from_bytes(Origin::Named(name), bytes))
}

#[component]
pub fn LoadDialog(props: &LoadDialogProps) -> Html {
    let typed = use_state(|| props.address.to_owned());
    let status = use_state(|| Status::Idle);
    // Only the latest request counts, and none once the dialog is closed.
    let latest = use_mut_ref(|| 0_u32);
    let (set_status, onload) = (status.setter(), props.onload.clone());
    let finish = Callback::from(move |result| match result {
        Ok(loaded) => onload.emit(loaded),
        Err(message) => set_status.set(Status::Failed(message)),
    });
    let (set_status, requests, finished) = (status.setter(), latest.clone(), finish.clone());
    let request = Callback::from(move |text: String| {
        *requests.borrow_mut() += 1;
        let (number, requests, finish) = (*requests.borrow(), requests.clone(), finished.clone());
        set_status.set(Status::Fetching);
        spawn_local(async move {
            let result = match Address::parse(&text) {
                Ok(address) => fetch(address).await,
                Err(advice) => Err(advice.to_owned()),
            };
            if *requests.borrow() == number {
                finish.emit(result);
            }
        });
    });
    let (first, at_once) = (props.address, request.clone());
    use_effect_with((), move |()| {
        if !first.is_empty() {
            at_once.emit(first.to_owned());
        }
        move || *latest.borrow_mut() += 1
    });
    let (text, set_typed) = ((*typed).clone(), typed.setter());
    let onsubmit = request.reform(move |event: SubmitEvent| {
        event.prevent_default();
        text.clone()
    });
    let oninput = Callback::from(move |text| set_typed.set(text));
    html! {
        <Dialog title="Load a matrix" onclose={&props.onclose}>
            <form class="stack" {onsubmit}>
                <h3>{"From GitHub or a URL"}</h3>
                <div class="row address">
                    {text_input("Address", "Branch, commit, pull request or URL", &typed, oninput)}
                    <button class="button primary">{"Fetch"}</button>
                </div>
                <p class="muted small">{prose(FORMS)}</p>
            </form>
            <div role="status">{match &*status {
                Status::Idle => Html::default(),
                Status::Fetching => notice(Tone::Info, "Fetching…".into()),
                Status::Failed(message) => notice(Tone::Error, message.into()),
            }}</div>
            <div class="stack">
                <h3>{"From this computer"}</h3>
                <div class="row">
                    {file_button("Choose a file", finish.reform(read_picked))}
                    <span class="muted small spacer">{"Or drop it on the page, or paste it into either editor."}</span>
                </div>
            </div>
            <div>{button("link-button", "Use the built-in sample", props.onload.reform(|()| Loaded::sample()))}</div>
            <p class="muted small">{"Your text stays in this browser. Fanout is independent of NVIDIA and of VMAFx."}</p>
        </Dialog>
    }
}

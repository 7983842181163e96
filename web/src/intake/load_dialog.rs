use fanout_engine::KnownPath;
use fanout_gates::DEFAULT_REPOSITORY;
use fanout_model::{EXAMPLE_RUN, FileSide, Intent, OpenFile};
use wasm_bindgen_futures::spawn_local;
use web_sys::{HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::address;
use super::github::Github;
use crate::shell::App;
use crate::ui::{Dialog, Picked, Tone, button, file_button, notice, prose, text_input};

const FORMS: &str = "`owner/repo`, `owner/repo@branch`, `owner/repo#1234`, or the address of any public \
    repository, workflow, pull request or run. Nothing is fetched until you ask, and nothing is sent.";

const CCCL_MAIN: &str = "NVIDIA/cccl@main";

/// What the dialog was opened for.
#[derive(Clone, Copy, PartialEq)]
pub enum LoadPurpose {
    Anything,
    /// Fetched as the dialog opens.
    CcclMain,
    PullRequest,
    Run,
    Paste,
    /// The version that the matrix is compared with.
    Base,
}

#[derive(Properties, PartialEq)]
pub struct LoadDialogProps {
    pub app: App,
    pub purpose: LoadPurpose,
    pub onfiles: Callback<Picked>,
    pub onclose: Callback<()>,
}

#[derive(PartialEq)]
enum FetchStatus {
    Idle,
    /// How many files have come, and how many are wanted.
    Fetching(usize, usize),
    Failed(String),
}

#[component]
pub fn LoadDialog(props: &LoadDialogProps) -> Html {
    let purpose = props.purpose;
    let first = if purpose == LoadPurpose::CcclMain {
        CCCL_MAIN
    } else {
        ""
    };
    let typed = use_state(|| first.to_owned());
    let paste_box = use_node_ref();
    let status = use_state(|| FetchStatus::Idle);
    // Only the latest request counts, and none once the dialog is closed.
    let latest = use_mut_ref(|| 0_u32);
    let (set_status, onload) = (status.setter(), props.onfiles.clone());
    let finish = Callback::from(move |result: Result<Picked, String>| match result {
        Ok(loaded) => onload.emit(loaded),
        Err(message) => set_status.set(FetchStatus::Failed(message)),
    });
    let (set_status, requests, finished) = (status.setter(), latest.clone(), finish.clone());
    let inputs = props.app.inputs().clone();
    let request = Callback::from(move |text: String| {
        *requests.borrow_mut() += 1;
        let (number, requests, finish) = (*requests.borrow(), requests.clone(), finished.clone());
        set_status.set(FetchStatus::Fetching(0, 0));
        let (inputs, set_status, current) = (inputs.clone(), set_status.clone(), requests.clone());
        let onprogress = Callback::from(move |(done, total)| {
            if *current.borrow() == number {
                set_status.set(FetchStatus::Fetching(done, total));
            }
        });
        spawn_local(async move {
            let result = address::open(&text, purpose, &inputs, &Github { onprogress }).await;
            if *requests.borrow() == number {
                finish.emit(result);
            }
        });
    });
    let (at_once, focused) = (request.clone(), paste_box.clone());
    use_effect_with((), move |()| {
        if !first.is_empty() {
            at_once.emit(first.to_owned());
        }
        if purpose == LoadPurpose::Paste {
            let _ = focused.cast::<HtmlElement>().map(|element| element.focus());
        }
        move || *latest.borrow_mut() += 1
    });
    let (text, set_typed) = ((*typed).clone(), typed.setter());
    let onsubmit = request.reform(move |event: SubmitEvent| {
        event.prevent_default();
        text.clone()
    });
    let oninput = Callback::from(move |text| set_typed.set(text));
    // A phone's keyboard pastes by typing.
    let onfiles = props.onfiles.clone();
    let onpasted = move |event: InputEvent| {
        let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        if text.trim().contains('\n') {
            onfiles.emit(OpenFile::pasted(&text).into());
        }
    };
    let close = props.onclose.clone();
    let use_sample = props.app.on_change(move |()| {
        close.emit(());
        Intent::Load(FileSide::Head, vec![(KnownPath::MATRIX.into(), None)])
    });
    let example = props.onfiles.reform(|()| Picked {
        intents: vec![Intent::run(Some(EXAMPLE_RUN))],
        ..Picked::default()
    });
    let hint = match purpose {
        LoadPurpose::PullRequest => "A pull request's number or address",
        LoadPurpose::Run => "https://github.com/NVIDIA/cccl/actions/runs/…",
        _ => "Repository, pull request, run or URL",
    };
    let own = props.app.inputs().loaded_commit();
    let own = own.map_or(DEFAULT_REPOSITORY.into(), |own| own.repository);
    let is_base = purpose == LoadPurpose::Base;
    let title = if is_base {
        "Compare with another version"
    } else {
        "Load a repository or a file"
    };
    html! {
        <Dialog {title} onclose={&props.onclose}>
            <form class="stack" {onsubmit}>
                <h3>{"From GitHub or a URL"}</h3>
                <div class="row address">
                    {text_input("Address", hint, &typed, oninput)}
                    <button class="button primary">{"Fetch"}</button>
                </div>
                <p class="muted small">{prose(FORMS)}{format!(" A bare branch or number is of {own}.")}</p>
            </form>
            <div role="status">{match &*status {
                FetchStatus::Idle => Html::default(),
                FetchStatus::Fetching(_, 0) => notice(Tone::Info, "Fetching…".into()),
                FetchStatus::Fetching(done, total) => notice(Tone::Info, html! {
                    <span class="row">{"Fetching files…"}<progress class="spacer" aria-label="Files fetched" value={done.to_string()} max={total.to_string()} /></span>
                }),
                FetchStatus::Failed(message) => notice(Tone::Error, prose(message)),
            }}</div>
            <div class="stack">
                <h3>{"From this computer"}</h3>
                <textarea ref={paste_box} class="input paste-box" rows="2" aria-label="Paste a file"
                    placeholder="Paste ci/matrix.yaml, a GitHub workflow or a run's jobs here" spellcheck="false" oninput={onpasted} />
                <div class="row">
                    {file_button("Choose a file", props.onfiles.clone())}
                    <span class="muted small spacer">{"Or drop files, or a checkout's folder, on the page."}</span>
                </div>
            </div>
            if !is_base {
                <div class="row">
                    {button("link-button", "Use the built-in sample", use_sample)}
                    <span class="spacer" />
                    {button("link-button", "Show an example run", example)}
                </div>
            }
            <p class="muted small">{"Your text stays in this browser. Fanout is independent of NVIDIA, VMAFx and GitHub."}</p>
        </Dialog>
    }
}

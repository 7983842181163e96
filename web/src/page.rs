//! The whole page: the masthead, the banners, and the mode on show.

use yew::prelude::*;

use crate::editor::LoadCount;
use crate::gates::Gates;
use crate::intake::use_intake;
use crate::learn::Learn;
use crate::playground::Playground;
use crate::shell::{App, Mode, PageAction, banner, drafts_dialog, theme, use_app};
use crate::ui::{Icon, Toast, Tone, icon, icon_button};

const NOT_SAVED: &str = "Your draft is not saved, because this browser's storage is full or turned off. \
    Your text is safe until you close the page: share it as a link, or delete some drafts.";
const VISITING: &str =
    "This is a link. Your own work is untouched, and typing here starts another draft.";

#[component]
pub fn Page() -> Html {
    let app = use_app();
    let intake = use_intake(&app);
    let listing = use_state_eq(|| false);
    let (open, close) = (listing.setter(), listing.setter());
    // Made once, so that they give no component a reason to draw again.
    let actions = use_memo((), |()| {
        let list = app.on(move |()| {
            open.set(true);
            PageAction::Save
        });
        (list, app.on(|()| PageAction::Share), intake.open.clone())
    });
    let (list, share, load) = (*actions).clone();
    // Each draft or link gets editors of its own, so that Undo never reaches into another's text.
    let key = app.session.inputs_id();
    let mode = match app.session.mode() {
        Mode::Playground => html! { <Playground {key} app={app.clone()} open={load} /> },
        Mode::Learn => html! { <Learn {key} app={app.clone()} /> },
        Mode::Gates => html! { <Gates {key} app={app.clone()} /> },
    };
    let has_own_work = use_memo(
        (key.to_owned(), app.session.is_visiting()),
        |(_, is_visiting)| *is_visiting && !app.session.drafts().is_empty(),
    );
    html! {
        <div class="app">
            <Masthead mode={app.session.mode()} ondrafts={&list} onshare={share} />
            <div class="banners">{banners(&app, *has_own_work, list)}{intake.trouble}</div>
            <ContextProvider<LoadCount> context={LoadCount(app.loads)}>
                <main>{for [mode]}</main>
            </ContextProvider<LoadCount>>
            if *listing { {drafts_dialog(&app, Callback::from(move |()| close.set(false)))} }
            {intake.overlays}
            <Toast />
        </div>
    }
}

fn banners(app: &App, has_own_work: bool, list: Callback<()>) -> Html {
    let bad_link = app.session.link_error.map(|error| {
        let text = format!("{error} Your own work is shown instead.");
        banner(
            Tone::Error,
            &text,
            "Dismiss",
            app.on(|()| PageAction::DismissLinkError),
        )
    });
    let unsaved =
        (app.session.save_failed).then(|| banner(Tone::Error, NOT_SAVED, "Open drafts", list));
    let visiting = has_own_work.then(|| {
        banner(
            Tone::Info,
            VISITING,
            "Back to your work",
            app.on(|()| PageAction::ReturnToOwnWork),
        )
    });
    [bad_link, unsaved, visiting]
        .into_iter()
        .flatten()
        .collect()
}

#[derive(Properties, PartialEq)]
struct MastheadProps {
    mode: Mode,
    ondrafts: Callback<()>,
    onshare: Callback<()>,
}

/// `index.html` draws the same, for the time until the program has come.
#[component]
fn Masthead(props: &MastheadProps) -> Html {
    let modes = Mode::ALL.map(|mode| {
        let current = (mode == props.mode).then_some("page");
        html! { <a class="tab" href={format!("#{}", mode.name())} aria-current={current}>{mode.label()}</a> }
    });
    html! {
        <header class="masthead">
            <h1><img src="icon.svg" alt="" width="22" height="22" /><span class="wide-only">{"Fanout"}</span></h1>
            <nav class="tabs" aria-label="Modes">{for modes}</nav>
            <span class="spacer" />
            {icon_button(Icon::HISTORY, "Drafts", true, props.ondrafts.clone())}
            {icon_button(Icon::THEME, "Switch theme", false, Callback::from(|()| theme::toggle()))}
            <button type="button" class="button primary" onclick={props.onshare.reform(drop)}>
                {icon(Icon::LINK)}<span class="wide-only">{"Share"}</span>
            </button>
        </header>
    }
}

//! What is around every mode: the masthead, the address, links and drafts.

mod drafts;
mod mode;
mod route;
mod session;
mod store;
pub mod theme;

use yew::prelude::*;

pub use mode::Mode;
pub use session::{Purpose, Session, link_to, use_restored, use_saved};

use crate::ui::{
    Icon, Shared, Toast, Tone, button, copy, icon, icon_button, notice, toast, use_window_event,
};
use drafts::Drafts;
use route::{Go, Route};

const NOT_SAVED: &str = "Your draft is not saved, because this browser's storage is full or turned off. \
    Your text is safe until you close the page: share it as a link, or delete some drafts. ";

#[component]
pub fn Shell() -> Html {
    let saved = use_state_eq(|| true);
    let set_saved = saved.setter();
    let route = use_reducer(|| {
        theme::restore();
        Route::from_address(Callback::from(move |worked| set_saved.set(worked)))
    });
    let listing = use_state_eq(|| false);
    let session = route.session.clone();
    // Whatever leaves the work or lists it saves it first.
    let after_saving = |action: Callback<Option<Go>>| {
        let session = session.clone();
        action.reform(move |go| {
            session.flush();
            go
        })
    };
    let (dispatcher, set_listing) = (route.dispatcher(), listing.setter());
    let navigate = after_saving(Callback::from(move |go: Option<Go>| {
        set_listing.set(go.is_none());
        go.into_iter().for_each(|go| dispatcher.dispatch(go));
    }));
    let flush = after_saving(Callback::noop()).reform(|_| None);
    use_window_event("pagehide", flush.clone());
    use_window_event("visibilitychange", flush);
    let (dispatcher, leaving) = (route.dispatcher(), session.clone());
    use_window_event(
        "hashchange",
        Callback::from(move |_| {
            // Saving rewrites the address, which by now is that of the next work.
            let address = gloo::utils::window().location().href().unwrap_or_default();
            leaving.flush();
            session::set_address(&address);
            dispatcher.dispatch(Go::ToAddress);
        }),
    );
    let (go, list) = (navigate.reform(Some), navigate.reform(|()| None));
    let set_listing = listing.setter();
    html! {
        <div class="app">
            {masthead(&session, list.clone())}
            {route.link_error.map(|error| {
                let dismiss = button("link-button", "Dismiss", go.reform(|()| Go::DismissError));
                notice(Tone::Error, html! { <>{format!("{error} Your own work is shown instead. ")}{dismiss}</> })
            })}
            {(!*saved).then(|| notice(Tone::Error, html! { <>{NOT_SAVED}{button("link-button", "Open drafts", list)}</> }))}
            <main>
                <ContextProvider<Shared<Session>> key={session.id} context={session.clone()}>
                    {session.mode.page()}
                </ContextProvider<Shared<Session>>>
            </main>
            if *listing {
                <Drafts current={session.draft_key()} {go} onclose={move |()| set_listing.set(false)} />
            }
            <Toast />
        </div>
    }
}

fn masthead(session: &Shared<Session>, list_drafts: Callback<()>) -> Html {
    let modes = Mode::ALL.map(|mode| {
        let current = (mode == session.mode).then_some("page");
        html! { <a class="tab" href={format!("#{}", mode.name())} aria-current={current}>{mode.label()}</a> }
    });
    let session = session.clone();
    html! {
        <header class="masthead">
            <h1><img src="icon.svg" alt="" width="22" height="22" /><span class="wide-only">{"Fanout"}</span></h1>
            <nav class="tabs" aria-label="Modes">{for modes}</nav>
            <span class="spacer" />
            <span class="tagline muted">{"See exactly what a CI matrix will run"}</span>
            {icon_button(Icon::HISTORY, "Drafts", true, list_drafts)}
            {icon_button(Icon::THEME, "Switch theme", false, Callback::from(|()| theme::toggle()))}
            <button type="button" class="button primary" onclick={move |_| share(&session)}>
                {icon(Icon::LINK)}<span class="wide-only">{"Share"}</span>
            </button>
        </header>
    }
}

fn share(session: &Session) {
    session.flush();
    match link_to(session.mode, session.fields(Purpose::Link)) {
        Ok(link) => {
            session::set_address(&link);
            let done = format!(
                "Copied a link of {} characters. It is in the address bar too.",
                link.len()
            );
            copy(link, done);
        }
        Err(error) => toast(&error.to_string()),
    }
}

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

#[derive(Properties, PartialEq)]
pub struct ShellProps {
    pub mode: Mode,
    pub page: Callback<(), Html>,
}

/// Renders nothing while the address names another mode.
#[component]
pub fn Shell(props: &ShellProps) -> Html {
    let saved = use_state_eq(|| true);
    let set_saved = saved.setter();
    let route = use_reducer(|| {
        Route::from_address(
            props.mode,
            Callback::from(move |worked| set_saved.set(worked)),
        )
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
            dispatcher.dispatch(Go::FollowAddress);
        }),
    );
    use_effect_with(route.is_shown, |&is_shown| {
        if is_shown {
            keep_focus_on_modes()
        }
    });
    if !route.is_shown {
        return Html::default();
    }
    let (go, list) = (navigate.reform(Some), navigate.reform(|()| None));
    let set_listing = listing.setter();
    html! {
        <div class="app">
            {masthead(&session, list.clone())}
            {route.link_error.map(|error| {
                let dismiss = button("link-button", "Dismiss", go.reform(|()| Go::DismissError));
                notice(Tone::Error, html! { <>{format!("{error} Your own work is shown instead. ")}{dismiss}</> })
            }).unwrap_or_default()}
            if !*saved {
                {notice(Tone::Error, html! { <>{NOT_SAVED}{button("link-button", "Open drafts", list)}</> })}
            }
            <main>
                <ContextProvider<Shared<Session>> key={session.id} context={session.clone()}>
                    {props.page.emit(())}
                </ContextProvider<Shared<Session>>>
            </main>
            if *listing {
                <Drafts current={session.draft_key()} {go} onclose={move |()| set_listing.set(false)} />
            }
            <Toast />
        </div>
    }
}

/// The link that was used to get here has gone, with the other mode's masthead.
fn keep_focus_on_modes() {
    let app = gloo::utils::document().get_element_by_id("app");
    if let Some(app) = app.filter(|app| app.child_element_count() > 1) {
        crate::js::move_focus(&app, "nav [aria-current=page]", 1);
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

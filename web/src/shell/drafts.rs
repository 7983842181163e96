use yew::prelude::*;

use super::Mode;
use super::route::Go;
use super::store::{self, Stored};
use crate::js;
use crate::ui::{Dialog, Icon, button, empty, icon_button};

#[derive(Properties, PartialEq)]
pub struct DraftsProps {
    /// The key of the draft that is open.
    pub current: Option<String>,
    pub go: Callback<Go>,
    pub onclose: Callback<()>,
}

#[component]
pub fn Drafts(props: &DraftsProps) -> Html {
    let drafts = use_state(store::drafts);
    let set = drafts.setter();
    let delete = Callback::from(move |stored: Stored| {
        let question = format!("Delete this draft for good?\n\n{}", stored.draft.title());
        if gloo::dialogs::confirm(&question) {
            store::delete(&stored.key);
            set.set(store::drafts());
        }
    });
    let rows = drafts.iter().map(|stored| row(stored, props, &delete));
    html! {
        <Dialog title="Drafts" onclose={&props.onclose}>
            <p class="muted">{"Your edits are saved in this browser as you type. Editing a shared link starts another draft."}</p>
            if drafts.is_empty() {
                {empty("No drafts yet", "Change anything, and it appears here.")}
            } else {
                <ul class="plain-list drafts">{for rows}</ul>
            }
            <div>{button("button", "Start a new draft", props.go.reform(|()| Go::StartAfresh))}</div>
        </Dialog>
    }
}

fn row(stored: &Stored, props: &DraftsProps, delete: &Callback<Stored>) -> Html {
    let mode = Mode::named(&stored.draft.mode).unwrap_or_default();
    let time = js::format_time(stored.draft.saved_at as f64);
    let is_open = props.current.as_ref() == Some(&stored.key);
    let about = format!(
        "{} · {time}{}",
        mode.label(),
        if is_open { " · open now" } else { "" }
    );
    let (opened, deleted) = (stored.clone(), stored.clone());
    html! {
        <li>
            <button type="button" class="draft" onclick={props.go.reform(move |_| Go::Open(opened.clone()))}>
                <span class="mono truncate">{stored.draft.title()}</span>
                <span class="muted small">{about}</span>
            </button>
            {icon_button(Icon::CLOSE, "Delete draft", false, delete.reform(move |()| deleted.clone()))}
        </li>
    }
}

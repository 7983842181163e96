use fanout_model::SavedDraft;
use yew::prelude::*;

use super::{App, PageAction};
use crate::js;
use crate::ui::{Dialog, Icon, button, empty, icon_button};

pub fn drafts_dialog(app: &App, onclose: Callback<()>) -> Html {
    let drafts = app.session.drafts();
    let close = onclose.clone();
    let go = app.on(move |action| {
        close.emit(());
        action
    });
    let rows = drafts.iter().map(|saved| row(app, saved, &go));
    html! {
        <Dialog title="Drafts" {onclose}>
            <p class="muted">{"Your edits are saved in this browser as you type. A draft holds your files and your texts in every mode."}</p>
            if drafts.is_empty() {
                {empty("No drafts yet", "Type or load anything, and it appears here.")}
            } else {
                <ul class="plain-list drafts">{for rows}</ul>
            }
            <div>{button("button", "Start a new draft", go.reform(|()| PageAction::StartAfresh))}</div>
        </Dialog>
    }
}

fn row(app: &App, saved: &SavedDraft, go: &Callback<PageAction>) -> Html {
    let mut contents = saved.inputs().contents(saved.mode());
    let title = contents.remove(0);
    let is_open = app.session.draft_id() == Some(&saved.id);
    let time = js::format_time(saved.draft.saved_at as f64);
    let about = format!(
        "{} · {time}{}",
        saved.mode().label(),
        if is_open { " · open now" } else { "" }
    );
    let question = format!("Delete this draft for good?\n\n{title}");
    let (opened, deleted, app) = (saved.id.clone(), saved.id.clone(), app.clone());
    let delete = Callback::from(move |()| {
        if gloo::dialogs::confirm(&question) {
            app.act(PageAction::DeleteDraft(deleted.clone()));
        }
    });
    html! {
        <li>
            <button type="button" class="draft" onclick={go.reform(move |_| PageAction::OpenDraft(opened.clone()))}>
                <span class="draft-title strong truncate">{title}</span>
                if !contents.is_empty() { <span class="small truncate">{contents.join(" · ")}</span> }
                <span class="muted small">{about}</span>
            </button>
            {icon_button(Icon::CLOSE, "Delete draft", false, delete)}
        </li>
    }
}

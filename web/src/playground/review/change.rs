//! The changed paths and the commit message: a pull request's own, or typed to see what they would run.

use fanout_model::{ChangeField, Intent};
use yew::prelude::*;

use crate::editor::{Edit, Editor};
use crate::shell::AppProps;
use crate::ui::button;

#[component]
pub fn ChangeFields(AppProps { app }: &AppProps) -> Html {
    let inputs = app.inputs();
    let (is_loaded, is_typed) = (inputs.pull_request().is_some(), inputs.has_typed_change());
    // Only the user folds it afterwards, so it never closes under the cursor.
    let starts_open = *use_memo((), |()| is_typed || inputs.change_note().is_none());
    let editor = |field: ChangeField| {
        let onchange = app.on_change(move |edit: Edit| {
            Intent::type_change(
                field,
                Some(&*edit.text).filter(|text| is_loaded || !text.is_empty()),
            )
        });
        html! {
            <div class="stack">
                <span class="strong">{field.title()}</span>
                <Editor label={field.title()} class="boxed" yaml=false placeholder={field.hint()}
                    value={inputs.change_text(field)} {onchange} />
            </div>
        }
    };
    let restored = app.clone();
    let restore = Callback::from(move |()| {
        for field in ChangeField::ALL {
            restored.change(Intent::type_change(field, None));
        }
    });
    html! {
        <details class="review-change" open={starts_open}>
            <summary>{"Changed paths and commit message"}</summary>
            <div class="review-fields">{for ChangeField::ALL.map(editor)}</div>
            if is_loaded && is_typed {
                <p>{"This review is of what you typed. "}{button("link-button", "Use the pull request's own", restore)}</p>
            }
        </details>
    }
}

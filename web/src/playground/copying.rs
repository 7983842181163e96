//! Copies and saves what has been edited.

use fanout_engine::KnownPath;
use fanout_matrix::OVERRIDE;
use fanout_model::{CopyableText, Intent, copyable_override, matrix_with_override};
use yew::prelude::*;

use crate::js;
use crate::results::OVERRIDE_COPIED;
use crate::shell::{App, PageAction};
use crate::ui::{Icon, Menu, MenuItem, copy, toast};

const FILE_NAME: &str = "matrix.yaml";

pub fn copy_override(app: &App) -> Callback<()> {
    let app = app.clone();
    Callback::from(move |()| match copyable_override(&app.repository) {
        Ok(CopyableText {
            text,
            warning: None,
        }) => copy(text, OVERRIDE_COPIED.into()),
        Ok(CopyableText {
            text,
            warning: Some(warning),
        }) => copy(text, format!("Copied. {warning}")),
        Err(reason) => toast(&reason),
    })
}

/// Moves the Entry pane's entries under the matrix's `override:`, in place of any that are there.
pub fn put_in_matrix(app: &App) -> Callback<()> {
    let app = app.clone();
    Callback::from(move |()| match matrix_with_override(&app.repository) {
        Ok(CopyableText { text, warning }) => {
            app.change(Intent::Edit(KnownPath::MATRIX.into(), text.into()));
            app.change(Intent::entry(""));
            let key = app
                .repository
                .workspace()
                .workflow(OVERRIDE)
                .map(|found| found.key);
            app.act(PageAction::Reveal(key));
            let advice = warning.as_deref().unwrap_or("Save gives you the file.");
            toast(&format!(
                "The entries are now the matrix's override. {advice}"
            ));
        }
        Err(reason) => toast(&reason),
    })
}

pub fn menu(app: &App) -> Html {
    let item = |label, give: fn(String, String)| {
        let app = app.clone();
        let action = Callback::from(move |()| {
            let CopyableText { text, warning } = app.inputs().matrix_to_save();
            give(text, warning.unwrap_or_default());
        });
        MenuItem {
            label,
            note: "as edited",
            action,
        }
    };
    let items = vec![
        item("Copy the matrix", |text, warning| {
            copy(
                text,
                format!("Copied the matrix. {warning}").trim_end().into(),
            );
        }),
        item("Save matrix.yaml", |text, warning| {
            js::download(FILE_NAME, &text);
            toast(format!("Saved {FILE_NAME}. {warning}").trim_end());
        }),
    ];
    html! { <Menu label="Save" symbol={Icon::SAVE} {items} /> }
}

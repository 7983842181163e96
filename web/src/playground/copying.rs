//! Copies and saves what has been edited.

use fanout_engine::Repository;
use fanout_model::{
    CopyableText, copyable_matrix, copyable_matrix_with_override, copyable_override,
};
use yew::prelude::*;

use crate::js;
use crate::shell::App;
use crate::ui::{Icon, Menu, MenuItem, copy, toast};

const FILE_NAME: &str = "matrix.yaml";

type MakeCopyable = fn(&Repository) -> Result<CopyableText, String>;

pub fn copy_override(app: &App) -> Callback<()> {
    let advice = "Paste it over the override: line of ci/matrix.yaml.";
    copier(app, copyable_override, advice)
}

pub fn menu(app: &App) -> Html {
    let item = |label, note, action| MenuItem {
        label,
        note,
        action,
    };
    let (edited, joined): (MakeCopyable, MakeCopyable) =
        (copyable_matrix, copyable_matrix_with_override);
    let advice = "Paste it over all of ci/matrix.yaml.";
    let mut items = vec![
        item("Copy the matrix", "as edited", copier(app, edited, advice)),
        item("Save matrix.yaml", "as edited", saver(app, edited)),
    ];
    if !app.inputs().entry().trim().is_empty() {
        items.extend([
            item(
                "Copy with the override",
                "the entry in place",
                copier(app, joined, advice),
            ),
            item(
                "Save with the override",
                "the entry in place",
                saver(app, joined),
            ),
        ]);
    }
    html! { <Menu label="Save" symbol={Icon::SAVE} {items} /> }
}

fn copier(app: &App, make: MakeCopyable, advice: &'static str) -> Callback<()> {
    handing(app, make, move |CopyableText { text, warning }| {
        copy(
            text,
            format!("Copied. {}", warning.as_deref().unwrap_or(advice)),
        );
    })
}

fn saver(app: &App, make: MakeCopyable) -> Callback<()> {
    handing(app, make, |CopyableText { text, warning }| {
        js::download(FILE_NAME, &text);
        toast(format!("Saved {FILE_NAME}. {}", warning.unwrap_or_default()).trim_end());
    })
}

fn handing(app: &App, make: MakeCopyable, give: impl Fn(CopyableText) + 'static) -> Callback<()> {
    let app = app.clone();
    Callback::from(move |()| match make(&app.repository) {
        Ok(copyable) => give(copyable),
        Err(reason) => toast(&reason),
    })
}

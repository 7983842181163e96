//! Copies and saves what has been edited.

use fanout_engine::{Engine, Handover};
use yew::prelude::*;

use crate::js;
use crate::shell::App;
use crate::ui::{Icon, Menu, MenuItem, copy, toast};

const FILE_NAME: &str = "matrix.yaml";

type MakeHandover = fn(&Engine) -> Result<Handover, String>;

pub fn copy_override(app: &App) -> Callback<()> {
    let advice = "Paste it over the override: line of ci/matrix.yaml.";
    copier(app, Engine::override_handover, advice)
}

pub fn menu(app: &App) -> Html {
    let item = |label, note, action| MenuItem {
        label,
        note,
        action,
    };
    let (edited, joined): (MakeHandover, MakeHandover) = (
        Engine::matrix_handover,
        Engine::matrix_with_override_handover,
    );
    let advice = "Paste it over all of ci/matrix.yaml.";
    let mut items = vec![
        item("Copy the matrix", "as edited", copier(app, edited, advice)),
        item("Save matrix.yaml", "as edited", saver(app, edited)),
    ];
    if !app.desk().entry().trim().is_empty() {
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

fn copier(app: &App, make: MakeHandover, advice: &'static str) -> Callback<()> {
    handing(app, make, move |Handover { text, warning }| {
        copy(
            text,
            format!("Copied. {}", warning.as_deref().unwrap_or(advice)),
        );
    })
}

fn saver(app: &App, make: MakeHandover) -> Callback<()> {
    handing(app, make, |Handover { text, warning }| {
        js::download(FILE_NAME, &text);
        toast(format!("Saved {FILE_NAME}. {}", warning.unwrap_or_default()).trim_end());
    })
}

fn handing(app: &App, make: MakeHandover, give: impl Fn(Handover) + 'static) -> Callback<()> {
    let app = app.clone();
    Callback::from(move |()| match make(&app.engine) {
        Ok(handover) => give(handover),
        Err(reason) => toast(&reason),
    })
}

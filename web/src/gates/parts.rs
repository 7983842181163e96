//! The pieces that the gates' views are made of. They share one builder, since every `html!` block
//! adds to the download.

use fanout_gates::GateError;
use fanout_model::GateField;
use fanout_syntax::thousands;
use web_sys::HtmlInputElement;
use yew::prelude::*;
use yew::virtual_dom::VTag;

use super::form::GateForm;
use crate::editor::{Edit, Editor};
use crate::ui::{Shared, Tone, button, notice, prose};

const PATHS_SHOWN: usize = 100;

pub fn element(
    tag: &'static str,
    class: &'static str,
    children: impl IntoIterator<Item = Html>,
) -> Html {
    build(tag, class, children.into_iter().collect())
}

fn build(tag: &'static str, class: &'static str, children: Vec<Html>) -> Html {
    let mut node = VTag::new(tag);
    if !class.is_empty() {
        node.add_attribute("class", class);
    }
    node.add_children(children);
    node.into()
}

pub fn div(class: &'static str, children: impl IntoIterator<Item = Html>) -> Html {
    element("div", class, children)
}

/// A user's text, exactly as it is.
pub fn plain(tag: &'static str, class: &'static str, text: &str) -> Html {
    element(tag, class, [text.into()])
}

pub fn sentence(class: &'static str, text: &str) -> Html {
    element("p", class, [prose(text)])
}

pub fn when(shown: bool, content: impl FnOnce() -> Html) -> Html {
    if shown { content() } else { Html::default() }
}

pub fn section(title: &str, content: impl IntoIterator<Item = Html>) -> Html {
    div(
        "gate-section stack",
        [plain("h3", "eyebrow", title)].into_iter().chain(content),
    )
}

/// Details on request.
pub fn folded(title: &str, content: impl IntoIterator<Item = Html>) -> Html {
    element(
        "details",
        "gate-fold",
        [plain("summary", "", title), div("stack", content)],
    )
}

/// The answer, first and largest. A screen reader hears it change.
pub fn headline(tone: Tone, text: &str) -> Html {
    html! { <div class="gate-headline" role="status">{tone.icon()}{element("h2", "", [prose(text)])}</div> }
}

pub fn notes(tone: Tone, texts: &[String]) -> Html {
    when(!texts.is_empty(), || {
        notice(tone, texts.iter().map(|text| sentence("", text)).collect())
    })
}

/// A state, a name and the reason: the line that every list here has.
pub fn line(state: Html, name: &str, reason: Html) -> Html {
    element(
        "li",
        "",
        [
            div("", [state]),
            plain("div", "gate-name", name),
            div("gate-reason", [reason]),
        ],
    )
}

pub fn lines(lines: impl IntoIterator<Item = Html>) -> Html {
    element("ul", "gate-lines plain-list", lines)
}

/// A state that is neither good nor bad.
pub fn quiet_badge(text: &str) -> Html {
    plain("span", "badge", text)
}

/// A state that is switched on, such as a leg that builds. A tick would say that it passed.
pub fn lit_badge(text: &str) -> Html {
    plain("span", "badge info", text)
}

pub fn terms(terms: impl IntoIterator<Item = (&'static str, &'static str)>) -> Html {
    let entry = |(term, meaning)| [plain("dt", "", term), plain("dd", "", meaning)];
    element("dl", "gate-terms", terms.into_iter().flat_map(entry))
}

pub fn labelled(label: &str, control: Html) -> Html {
    div("gate-field", [plain("span", "strong", label), control])
}

/// The format stands above it, since a placeholder is hidden by the sample.
pub fn editor(form: &GateForm, field: GateField, hint: &'static str, yaml: bool) -> Html {
    let onchange = form
        .setter(field)
        .reform(|edit: Edit| edit.text.to_string());
    let value = form.text(field).to_owned();
    let path = field.path.unwrap_or_default();
    let source = form.repository.source_id(path).unwrap_or_default();
    let diagnostics = Shared::new(form.repository.findings(path));
    html! {
        <>
            {sentence("muted small gate-format", field.format())}
            <Editor label={field.title} class="boxed" placeholder={hint} {yaml} {value} {onchange} {source} {diagnostics} />
        </>
    }
}

/// A box that adds a word to a field, or takes it away.
pub fn checkbox(form: &GateForm, field: GateField, word: &'static str, label: &str) -> Html {
    let checked = form.text(field).split(' ').any(|one| one == word);
    let others: Vec<&str> = form
        .text(field)
        .split_whitespace()
        .filter(|&one| one != word)
        .collect();
    let others = others.join(" ");
    let onchange = form.setter(field).reform(move |event: Event| {
        let checked = event.target_unchecked_into::<HtmlInputElement>().checked();
        if checked {
            format!("{others} {word}").trim_start().to_owned()
        } else {
            others.clone()
        }
    });
    html! { <label class="gate-check"><input type="checkbox" {checked} {onchange} />{label}</label> }
}

/// Stands in place of an answer, so that an old one is never taken for the present one.
pub fn failure(form: &GateForm, error: &GateError) -> Html {
    let missing = form.repository.missing(form.view().topic());
    // The note above the answer names every missing file.
    if missing.iter().any(|path| path.ends_with(&error.file)) {
        return sentence(
            "muted",
            "No answer yet. Drop what is missing on the page, or paste it under Files.",
        );
    }
    let closed = |file: &&GateField| {
        file.title == error.file && form.text(GateField::OPEN_FILE) != file.name
    };
    let show = form.view().files().iter().find(closed).map(|file| {
        button(
            "link-button",
            &format!("Show {}", file.title),
            form.action(GateField::OPEN_FILE, file.name),
        )
    });
    let message = sentence("strong", &format!("{}: {}", error.place(), error.message));
    notice(
        Tone::Error,
        div(
            "",
            [message, sentence("", &error.help), show.unwrap_or_default()],
        ),
    )
}

/// A reason that unfolds into its paths, when it names only the first of several.
pub fn explained(reason: &str, paths: &[String], total: usize) -> Html {
    match total {
        0 | 1 => prose(reason),
        _ => element(
            "details",
            "",
            [
                element("summary", "", [prose(reason)]),
                path_list(paths, total),
            ],
        ),
    }
}

pub fn path_list(paths: &[String], total: usize) -> Html {
    let shown = &paths[..paths.len().min(PATHS_SHOWN)];
    let more = when(total > shown.len(), || {
        plain(
            "li",
            "muted",
            &format!("and {} more", thousands(total - shown.len())),
        )
    });
    element(
        "ul",
        "plain-list mono",
        shown.iter().map(|path| plain("li", "", path)).chain([more]),
    )
}

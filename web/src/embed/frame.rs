//! What the frames of both formats share: the text, the header, and the way from one format to the other.

use fanout_engine::DocumentKind;
use yew::prelude::*;

use super::protocol::{self, Opening};
use crate::editor::Editor;
use crate::ui::{Toast, Tone, notice, prose, steady};
use crate::workbench::reset_button;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Entry,
    Workflow,
}

/// What the frame of a format is given.
#[derive(Clone, Properties, PartialEq)]
pub struct Editing {
    pub opening: Opening,
    pub text: AttrValue,
    pub ontext: Callback<AttrValue>,
}

impl Editing {
    /// `link` opens the same text in the full page.
    pub fn header(&self, subject: &str, link: Option<String>) -> Html {
        html! {
            <header class="pane-header">
                <h1>{"Try it"}</h1>
                <span class="muted small truncate spacer">{subject}</span>
                {reset_button(&self.text, first_text(&self.opening), &self.ontext)}
                <a class="button quiet" href={link} target="_blank" rel="noopener">{"Open in Fanout ↗"}</a>
            </header>
        }
    }

    /// Tells the page's author of a view that only the other format has.
    pub fn missing_view(&self, format: &str, others: &[&str]) -> Html {
        let view = self.opening.view.as_str();
        let is_as_written = self.text == *first_text(&self.opening);
        if !is_as_written || !others.contains(&view) {
            return Html::default();
        }
        let text = format!("{format} has no view `{view}`, so these are its jobs.");
        notice(Tone::Warning, prose(&text))
    }
}

/// The element's content, or else the workflow that its `matrix` names.
fn first_text(opening: &Opening) -> &AttrValue {
    match &opening.matrix {
        Some((_, text)) if opening.entry.is_empty() && DocumentKind::is_workflow(text) => text,
        _ => &opening.entry,
    }
}

/// Why the file that the element names cannot be used.
fn matrix_error(opening: &Opening) -> Option<String> {
    let Some((address, text)) = &opening.matrix else {
        return opening.error.clone();
    };
    // Any other fault is the matrix reader's to name.
    let is_usable = match DocumentKind::is_workflow(text) {
        true => opening.entry.is_empty(),
        false => text.contains("workflows"),
    };
    (!is_usable).then(|| {
        format!("The file at {address} is not a matrix: it has no `workflows`. Check the `matrix` attribute.")
    })
}

#[derive(Properties, PartialEq)]
pub struct FrameProps {
    pub opening: Opening,
    pub format: Format,
    pub draw: Callback<Editing, Html>,
}

#[component]
pub fn Frame(props: &FrameProps) -> Html {
    let (opening, first) = (&props.opening, first_text(&props.opening));
    let text = use_state(|| opening.typed.as_ref().unwrap_or(first).clone());
    let is_edited = *text != *first;
    // A workflow stays one while it is emptied or half typed.
    let stays_workflow = props.format == Format::Workflow && is_edited;
    let format = match stays_workflow || DocumentKind::is_workflow(&text) {
        true => Format::Workflow,
        false => Format::Entry,
    };
    let error = use_memo((), |()| matrix_error(opening));
    let is_foreign = format != props.format && error.is_none();
    use_effect_with(is_foreign.then(|| (*text).clone()), move |foreign| {
        if let Some(text) = foreign {
            protocol::post_switch(format, is_edited.then_some(text.as_str()));
        }
    });
    use_effect_with(opening.typed.is_some(), |&was_typing| {
        if was_typing {
            steady::focus_when_drawn(".cm-content");
        }
    });
    let set_text = text.setter();
    let content = match &*error {
        Some(error) => unanswered(&opening.entry, error),
        None if is_foreign => return Html::default(),
        None => props.draw.emit(Editing {
            opening: opening.clone(),
            text: (*text).clone(),
            ontext: Callback::from(move |text| set_text.set(text)),
        }),
    };
    html! { <main class="embed pane">{content}<Toast /></main> }
}

/// Without its matrix, any count, problem or link would be the sample's.
fn unanswered(entry: &AttrValue, error: &str) -> Html {
    html! {
        <>
            <header class="pane-header"><h1>{"Try it"}</h1></header>
            <Editor label="Entry" value={entry} onchange={Callback::noop()} />
            {notice(Tone::Error, prose(error))}
        </>
    }
}

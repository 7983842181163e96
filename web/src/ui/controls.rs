use web_sys::{Element, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::{Icon, icon};
use crate::js;

/// An option of a select, or a tab.
#[derive(Clone, PartialEq)]
pub struct Choice {
    pub value: AttrValue,
    pub label: AttrValue,
    /// A count or the like, shown after the label.
    pub note: Option<String>,
}

impl Choice {
    pub fn new(value: impl Into<AttrValue>, label: impl Into<AttrValue>) -> Self {
        Self {
            value: value.into(),
            label: label.into(),
            note: None,
        }
    }

    pub fn with_note(self, note: impl Into<Option<String>>) -> Self {
        Self {
            note: note.into(),
            ..self
        }
    }
}

/// `class` is "button", with any of "primary", "quiet" and "compact"; or "link-button".
pub fn button(class: &'static str, label: &str, onclick: Callback<()>) -> Html {
    html! { <button type="button" {class} onclick={onclick.reform(drop)}>{label}</button> }
}

/// A quiet button with an icon. Its label is shown if `labelled`, unless the screen is narrow.
pub fn icon_button(symbol: Icon, label: &str, labelled: bool, onclick: Callback<()>) -> Html {
    let class = if labelled {
        "wide-only"
    } else {
        "visually-hidden"
    };
    html! {
        <button type="button" class="button quiet" title={label.to_owned()} onclick={onclick.reform(drop)}>
            {icon(symbol)}<span {class}>{label}</span>
        </button>
    }
}

pub fn text_input(label: &str, hint: &str, value: &str, oninput: Callback<String>) -> Html {
    let oninput = oninput
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    html! {
        <input type="text" class="input" aria-label={label.to_owned()} placeholder={hint.to_owned()}
            value={value.to_owned()} spellcheck="false" autocapitalize="off" autocomplete="off" {oninput} />
    }
}

pub fn select(label: &str, choices: &[Choice], value: &str, onchange: Callback<String>) -> Html {
    let onchange =
        onchange.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    html! {
        <label class="field">
            <span>{label}</span>
            <select aria-label={label.to_owned()} {onchange}>
                <Options choices={choices.to_vec()} value={value.to_owned()} />
            </select>
        </label>
    }
}

#[derive(Properties, PartialEq)]
struct OptionsProps {
    choices: Vec<Choice>,
    value: String,
}

/// A component of its own, since the options seldom change while one types.
#[component]
fn Options(OptionsProps { choices, value }: &OptionsProps) -> Html {
    let options = choices.iter().map(|choice| {
        let selected = choice.value == *value;
        let text = match &choice.note {
            Some(note) => format!("{} · {note}", choice.label),
            None => choice.label.to_string(),
        };
        // A browser ignores `selected` on an option that was once picked, so the key renews it.
        let key = format!("{selected}{}", choice.value);
        html! { <option {key} value={choice.value.clone()} {selected}>{text}</option> }
    });
    options.collect()
}

/// A row of tabs, which the arrow keys move through. Give what they show `role="tabpanel"`.
pub fn tabs(
    label: &'static str,
    choices: &[Choice],
    value: &str,
    onchange: Callback<String>,
) -> Html {
    let tabs = choices.iter().map(|choice| {
        let selected = choice.value == value;
        let (onchange, value) = (onchange.clone(), choice.value.clone());
        let choose = Callback::from(move |()| onchange.emit(value.to_string()));
        html! {
            <button type="button" class="tab" role="tab" aria-selected={selected.to_string()}
                tabindex={if selected { "0" } else { "-1" }}
                onclick={choose.reform(drop)} onfocus={choose.reform(drop)}>
                {&choice.label}
                if let Some(note) = &choice.note { <span class="badge">{note}</span> }
            </button>
        }
    });
    let onkeydown = |event| rove(&event, "[role=tablist]", ["ArrowLeft", "ArrowRight"]);
    html! { <div class="tabs" role="tablist" aria-label={label} {onkeydown}>{for tabs}</div> }
}

/// Moves the focus among the buttons of `group`, back or forward as the key says.
pub fn rove(event: &KeyboardEvent, group: &str, [back, forward]: [&str; 2]) {
    let step = match event.key() {
        key if key == back => -1,
        key if key == forward => 1,
        _ => return,
    };
    if let Ok(Some(parent)) = event.target_unchecked_into::<Element>().closest(group) {
        event.prevent_default();
        js::move_focus(&parent, "button", step);
    }
}

//! The text editor. Its props speak of bytes and spans; only this module knows CodeMirror's offsets.

mod bridge;
mod wire;

use std::rc::Rc;

use fanout_engine::{Completions, Hover};
use fanout_model::JobsMark;
use fanout_syntax::{Diagnostic, Fix, SourceId, Span};
use web_sys::Element;
use yew::prelude::*;

use crate::ui::Shared;
use bridge::Bridge;

#[derive(Clone, Properties, PartialEq)]
pub struct EditorProps {
    pub label: AttrValue,
    /// With `\n` for line breaks; any other kind comes back through `onchange` as that.
    pub value: AttrValue,
    pub onchange: Callback<AttrValue>,
    /// Spans into any other text are ignored, so several editors can be given the same lists.
    #[prop_or_default]
    pub source: SourceId,
    /// "boxed" gives a border and a height that fits the text; otherwise it fills a flex column.
    #[prop_or_default]
    pub class: &'static str,
    #[prop_or_default]
    pub placeholder: AttrValue,
    /// Colours YAML and JSON.
    #[prop_or(true)]
    pub yaml: bool,
    #[prop_or_default]
    pub diagnostics: Shared<Vec<Diagnostic>>,
    /// The diagnostics and counts are of an earlier text, so those on show stay, moving with the edits.
    #[prop_or_default]
    pub lagging: bool,
    #[prop_or_default]
    pub highlights: Vec<Span>,
    /// Numbers to show beside the first line of each span.
    #[prop_or_default]
    pub counts: Shared<Vec<(Span, usize)>>,
    /// States and times to show beside those numbers.
    #[prop_or_default]
    pub marks: Shared<Vec<(Span, JobsMark)>>,
    /// These three are given a byte offset.
    #[prop_or_default]
    pub oncursor: Callback<usize>,
    #[prop_or_default]
    pub complete: Option<Callback<usize, Option<Completions>>>,
    #[prop_or_default]
    pub hover: Option<Callback<usize, Option<Hover>>>,
    #[prop_or_default]
    pub handle: Option<EditorHandle>,
}

/// Lets an editor's owner act on it. Keep one with `use_memo((), |_| EditorHandle::default())`.
#[derive(Clone, Default, PartialEq)]
pub struct EditorHandle(Shared<Bridge>);

impl EditorHandle {
    /// Scrolls the span into sight, if it is in this editor's text.
    pub fn scroll_to(&self, span: Span) {
        self.0.reveal(span, false);
    }

    /// Selects the span and takes the focus, and tells whether it is in this editor's text.
    pub fn select(&self, span: Span) -> bool {
        self.0.reveal(span, true)
    }

    /// Takes back what was just typed, for an owner that will not accept it as `value`.
    pub fn revert(&self) {
        self.0.revert();
    }

    /// Applies the fix as one step that can be undone, if it is for this editor's text.
    pub fn apply(&self, fix: &Fix) {
        self.0.apply(fix);
    }
}

#[component]
pub fn Editor(props: &EditorProps) -> Html {
    let node = use_node_ref();
    let handle = use_memo((), |()| props.handle.clone().unwrap_or_default());
    let bridge = Rc::clone(&handle.0.0);
    let (mounted, parent, first) = (bridge.clone(), node.clone(), props.clone());
    use_effect_with((), move |()| {
        let host = parent
            .cast::<Element>()
            .map(|parent| mounted.mount(&parent, first));
        move || {
            mounted.unmount();
            drop(host);
        }
    });
    let newest = props.clone();
    use_effect(move || bridge.show(newest));
    html! { <div ref={node} class={classes!("editor", props.class)} /> }
}

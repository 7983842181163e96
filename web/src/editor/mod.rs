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

/// What a key has left in the editor. It is reported after the key has been painted.
pub struct Edit {
    pub text: AttrValue,
    /// A byte offset.
    pub cursor: usize,
}

/// A text that is about to be pasted.
pub struct Paste {
    pub text: String,
    pub replaces_all: bool,
}

/// A context that counts the loads of files. Each empties every editor's undo history, since undoing
/// a load would put the old file under the new one's name.
#[derive(Clone, Copy, PartialEq)]
pub struct LoadCount(pub u32);

#[derive(Clone, Properties, PartialEq)]
pub struct EditorProps {
    pub label: AttrValue,
    /// With `\n` for line breaks; any other kind comes back through `onchange` as that.
    pub value: AttrValue,
    pub onchange: Callback<Edit>,
    /// Answers true if it has taken the paste, which then does not enter the editor.
    #[prop_or_default]
    pub onpaste: Option<Callback<Paste, bool>>,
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
    /// These three are given a byte offset. `oncursor` hears only of moves that change no text.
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
    let (shown, newest) = (bridge.clone(), props.clone());
    use_effect(move || shown.show(newest));
    let loads = use_context::<LoadCount>();
    use_effect_with(loads, move |_| bridge.forget_history());
    html! { <div ref={node} class={classes!("editor", props.class)} /> }
}

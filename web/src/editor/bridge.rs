//! Keeps a CodeMirror view and an editor's props in step.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use fanout_syntax::{Fix, Source, Span, is_same};
use web_sys::Element;
use yew::AttrValue;

use super::{Edit, EditorProps, Paste, wire};
use crate::js;

#[derive(Default)]
pub struct Bridge(RefCell<Option<Mounted>>);

struct Mounted {
    view: js::Editor,
    props: Rc<EditorProps>,
    /// What the view holds now.
    source: Rc<Source>,
    /// Texts that were typed and have not come back as props yet, oldest first. Rendering can lag
    /// behind typing, and an echo of an older text must not undo the keys pressed since.
    unechoed: Vec<AttrValue>,
}

impl Bridge {
    pub fn mount(self: &Rc<Self>, parent: &Element, props: EditorProps) -> js::EditorHost {
        let bridge = self.clone();
        let host = js::EditorHost::new(move |event: String, cursor, from, to, text: String| {
            let answer = bridge.answer(&event, cursor, from..to, &text);
            answer.unwrap_or_else(|| "null".into())
        });
        self.0.replace(Some(Mounted {
            view: js::Editor::new(parent, &props.value, &wire::options(&props), &host),
            source: source_of(&props, &props.value),
            props: Rc::new(props),
            unechoed: Vec::new(),
        }));
        host
    }

    pub fn unmount(&self) {
        if let Some(mounted) = self.0.take() {
            mounted.view.destroy();
        }
    }

    pub fn show(&self, props: EditorProps) {
        let props = Rc::new(props);
        let replaced = self.receive(&props);
        let Some((view, _, source)) = self.parts() else {
            return;
        };
        if replaced {
            view.set_text(&props.value);
        }
        if !is_same(&source.text, &props.value) {
            return;
        }
        if source.text.contains('\r') {
            // The view has made every line break a `\n`.
            let text = source.text.replace("\r\n", "\n").replace('\r', "\n");
            self.report_edit(text, 0);
        } else if !props.lagging {
            view.annotate(&wire::annotations(&source, &props));
        }
    }

    pub fn forget_history(&self) {
        if let Some((view, ..)) = self.parts() {
            view.forget_history();
        }
    }

    pub fn reveal(&self, span: Span, select: bool) -> bool {
        let Some((view, _, source)) = self.parts().filter(|parts| parts.2.id == span.source) else {
            return false;
        };
        view.reveal(
            source.to_utf16(span.start),
            source.to_utf16(span.end),
            select,
        );
        true
    }

    pub fn apply(&self, fix: &Fix) {
        if let Some((view, props, source)) = self.parts()
            && !props.lagging
            && let Some(edits) = wire::edits(&source, fix)
        {
            view.apply_edits(&wire::json(&edits));
        }
    }

    /// Takes new props, and tells whether their text replaces the view's.
    fn receive(&self, props: &Rc<EditorProps>) -> bool {
        let mut mounted = self.0.borrow_mut();
        let Some(mounted) = mounted.as_mut() else {
            return false;
        };
        let earlier = std::mem::replace(&mut mounted.props, props.clone());
        if let Some(echo) = mounted
            .unechoed
            .iter()
            .rposition(|text| is_same(text, &props.value))
        {
            mounted.unechoed.drain(..=echo);
            return false;
        }
        if is_same(&earlier.value, &props.value) || is_same(&mounted.source.text, &props.value) {
            return false;
        }
        mounted.unechoed.clear();
        mounted.source = source_of(props, &props.value);
        true
    }

    /// The offsets are the view's, in UTF-16.
    fn answer(&self, event: &str, cursor: u32, range: Range<u32>, text: &str) -> Option<String> {
        let (_, props, source) = self.parts()?;
        let offset = source.from_utf16(cursor);
        let before = &source.text[..source.from_utf16(range.start)];
        let after = &source.text[source.from_utf16(range.end)..];
        match event {
            // The props answer for an earlier text.
            "complete" if !is_same(&props.value, &source.text) => return Some("false".into()),
            "complete" => {
                let completions = props.complete.as_ref()?.emit(offset)?;
                return Some(wire::completions(&source, completions));
            }
            "hover" => return Some(wire::hover(&source, props.hover.as_ref()?.emit(offset)?)),
            "paste" => {
                let is_taken = props.onpaste.as_ref()?.emit(Paste {
                    text: text.to_owned(),
                    replaces_all: before.trim().is_empty() && after.trim().is_empty(),
                });
                return Some(is_taken.to_string());
            }
            "cursor" => props.oncursor.emit(offset),
            _ => self.report_edit([before, text, after].concat(), cursor),
        }
        None
    }

    fn report_edit(&self, text: String, cursor: u32) {
        let mut held = self.0.borrow_mut();
        let Some(mounted) = held.as_mut() else { return };
        mounted.source = source_of(&mounted.props, &text);
        let edit = Edit {
            text: AttrValue::from(text),
            cursor: mounted.source.from_utf16(cursor),
        };
        mounted.unechoed.push(edit.text.clone());
        let onchange = mounted.props.onchange.clone();
        drop(held);
        onchange.emit(edit);
    }

    /// Copies, because a call into the view may call back into `answer`.
    fn parts(&self) -> Option<(js::Editor, Rc<EditorProps>, Rc<Source>)> {
        let mounted = self.0.borrow();
        let Mounted {
            view,
            props,
            source,
            ..
        } = mounted.as_ref()?;
        Some((view.clone(), props.clone(), source.clone()))
    }
}

fn source_of(props: &EditorProps, text: &str) -> Rc<Source> {
    Rc::new(Source::new(props.source, "", text))
}

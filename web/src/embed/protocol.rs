//! The frame's side of `static/embed/protocol.ts`.

use fanout_model::as_edited;
use gloo::utils::window;
use js_sys::{Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, MessageEvent};
use yew::AttrValue;

use super::frame::Format;

const VERSION: f64 = 1.0;

/// What the host asked for.
#[derive(Clone, PartialEq)]
pub struct Opening {
    pub entry: AttrValue,
    /// What the reader had made of the entry in the program of the other format.
    pub typed: Option<AttrValue>,
    /// Its address and its text.
    pub matrix: Option<(String, AttrValue)>,
    pub error: Option<String>,
    pub view: String,
}

/// A message from the page around this frame.
pub struct Message(JsValue);

impl Message {
    /// None for an event from any other window, or of another protocol.
    pub fn from_host(event: &Event) -> Option<Self> {
        let event: &MessageEvent = event.unchecked_ref();
        let (source, host) = event.source().zip(window().parent().ok()?)?;
        let message = Self(event.data());
        (Object::is(&source, &host) && message.field("fanout") == VERSION).then_some(message)
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.field(name).as_string()
    }

    pub fn opening(&self) -> Option<Opening> {
        let file = |name| Some(AttrValue::from(as_edited(&self.text(name)?)));
        Some(Opening {
            entry: file("entry")?,
            typed: file("typed"),
            matrix: self.text("matrixUrl").zip(file("matrixText")),
            error: self.text("matrixError"),
            view: self.text("view").unwrap_or_default(),
        })
    }

    fn field(&self, name: &str) -> JsValue {
        Reflect::get(&self.0, &name.into()).unwrap_or_default()
    }
}

pub fn post_ready() {
    post(&[("type", Some("ready"))]);
}

/// Asks the host for the program of another format, which goes on from what the reader has typed.
pub fn post_switch(format: Format, typed: Option<&str>) {
    let format = match format {
        Format::Entry => "entry",
        Format::Workflow => "workflow",
    };
    post(&[
        ("type", Some("switch")),
        ("format", Some(format)),
        ("typed", typed),
    ]);
}

fn post(fields: &[(&str, Option<&str>)]) {
    let message = Object::new();
    let _ = Reflect::set(&message, &"fanout".into(), &VERSION.into());
    for &(name, value) in fields {
        let _ = Reflect::set(&message, &name.into(), &value.into());
    }
    // Any site may embed the frame. It learns only what was typed into its own page.
    if let Ok(Some(host)) = window().parent() {
        let _ = host.post_message(&message, "*");
    }
}

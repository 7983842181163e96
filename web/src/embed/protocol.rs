//! The frame's side of `static/embed/protocol.ts`.

use gloo::utils::window;
use js_sys::{Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, MessageEvent};

const VERSION: f64 = 1.0;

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

    fn field(&self, name: &str) -> JsValue {
        Reflect::get(&self.0, &name.into()).unwrap_or_default()
    }
}

pub fn post_ready() {
    post("ready", JsValue::UNDEFINED);
}

pub fn post_height(height: f64) {
    post("height", height.into());
}

fn post(kind: &str, height: JsValue) {
    let message = Object::new();
    for (name, value) in [
        ("fanout", VERSION.into()),
        ("type", kind.into()),
        ("height", height),
    ] {
        let _ = Reflect::set(&message, &name.into(), &value);
    }
    // Any site may embed the frame, and neither message holds anything private.
    if let Ok(Some(host)) = window().parent() {
        let _ = host.post_message(&message, "*");
    }
}

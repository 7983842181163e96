//! Turns core's reports into plain objects, and its errors into exceptions.

use fanout_core::RequestError;
use fanout_core::report::GateError;
use js_sys::Error;
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

/// As `JSON.parse` would give it: plain objects, and `null` for what is absent.
pub fn to_object(report: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(report.serialize(&Serializer::json_compatible())?)
}

pub trait IntoError {
    fn into_error(self) -> Error;
}

impl IntoError for RequestError {
    fn into_error(self) -> Error {
        let error = Error::new(&self.to_string());
        error.set_name("RequestError");
        error
    }
}

impl IntoError for GateError {
    fn into_error(self) -> Error {
        let error = Error::new(&self.to_string());
        error.set_name("GateError");
        error.set_cause(&to_object(&self).unwrap_or_default());
        error
    }
}

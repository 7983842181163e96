//! Turns core's reports into plain objects, and its errors into exceptions.

use fanout_core::RequestError;
use fanout_core::report::GateError;
use js_sys::{Error, JSON};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// By way of JSON, since one long string crosses into JavaScript faster than many short ones.
pub fn to_object(report: &impl Serialize) -> Result<JsValue, JsValue> {
    JSON::parse(&serde_json::to_string(report).map_err(JsError::from)?)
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

//! Keeps the focus and the reader's place while the page changes. `web/js/steady.ts` describes each.

use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen(module = "fanout-adapter")]
extern "C" {
    #[wasm_bindgen(js_name = focusNearby)]
    pub fn focus_nearby(selector: &str);
    #[wasm_bindgen(js_name = focusWhenDrawn)]
    pub fn focus_when_drawn(selector: &str);
    #[wasm_bindgen(js_name = holdStill)]
    pub fn hold_still(element: &Element);
    #[wasm_bindgen(js_name = bringIntoView)]
    pub fn bring_into_view(element: &Element);
}

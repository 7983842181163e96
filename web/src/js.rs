//! Every import from JavaScript. `web/js/adapter.ts` exports them.

use wasm_bindgen::prelude::*;
use web_sys::Element;

pub type EditorHost = Closure<dyn Fn(String, u32, u32, u32, String) -> String>;

#[wasm_bindgen(module = "fanout-adapter")]
extern "C" {
    #[derive(Clone)]
    pub type Editor;

    #[wasm_bindgen(constructor)]
    pub fn new(parent: &Element, text: &str, options: &str, host: &EditorHost) -> Editor;
    #[wasm_bindgen(method, js_name = setText)]
    pub fn set_text(this: &Editor, text: &str);
    #[wasm_bindgen(method, js_name = forgetHistory)]
    pub fn forget_history(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn annotate(this: &Editor, json: &str);
    #[wasm_bindgen(method, js_name = applyEdits)]
    pub fn apply_edits(this: &Editor, json: &str);
    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, from: u32, to: u32, select: bool);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);

    #[wasm_bindgen(js_name = copyText)]
    pub async fn copy_text(text: &str) -> JsValue;
    pub fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = droppedFiles)]
    pub fn dropped_files(transfer: &web_sys::DataTransfer, most: usize) -> js_sys::Promise;
    #[wasm_bindgen(js_name = watchSize)]
    pub fn watch_size(element: &Element, listener: &Closure<dyn Fn(f64, f64)>) -> js_sys::Function;
    #[wasm_bindgen(js_name = shareColumns)]
    pub fn share_columns(header: &Element) -> js_sys::Function;
    #[wasm_bindgen(js_name = moveFocus)]
    pub fn move_focus(parent: &Element, selector: &str, step: i32);
    #[wasm_bindgen(js_name = returnFocus)]
    pub fn return_focus(origin: Option<Element>);
    #[wasm_bindgen(js_name = scrollToTop)]
    pub fn scroll_to_top();
    #[wasm_bindgen(js_name = formatTime)]
    pub fn format_time(milliseconds: f64) -> String;
}

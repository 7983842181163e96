//! Files that people pick or drop. They are read in the browser and sent nowhere.

use fanout_engine::syntax::limits::INPUT_BYTES;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{File, FileList, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::{Icon, icon, use_window_event};

/// A file's name and bytes, or a sentence on why it could not be read.
pub type Picked = Result<(String, Vec<u8>), String>;

pub fn file_button(label: &str, onfile: Callback<Picked>) -> Html {
    let input = NodeRef::default();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        read_first(input.files(), onfile.clone());
        // Otherwise picking the same file again, after editing it, would be no change.
        input.set_value("");
    };
    let opened = input.clone();
    let onclick = move |_| {
        opened
            .cast::<HtmlElement>()
            .iter()
            .for_each(HtmlElement::click)
    };
    html! {
        <>
            <button type="button" class="button" {onclick}>{icon(Icon::FOLDER)}{label}</button>
            <input ref={input} type="file" hidden=true {onchange} />
        </>
    }
}

/// Reads a file dropped anywhere on the page, and tells whether one is being dragged over it.
#[hook]
pub fn use_dropped_file(onfile: Callback<Picked>) -> bool {
    let dragging = use_state_eq(|| false);
    let set = dragging.setter();
    let listener = Callback::from(move |event: Event| {
        let event: DragEvent = event.unchecked_into();
        let transfer = event.data_transfer();
        let Some(transfer) = transfer.filter(|data| data.types().includes(&"Files".into(), 0))
        else {
            return;
        };
        event.prevent_default();
        let kind = event.type_();
        set.set(kind == "dragover" || (kind == "dragleave" && event.related_target().is_some()));
        if kind == "drop" {
            read_first(transfer.files(), onfile.clone());
        }
    });
    use_window_event("dragover", listener.clone());
    use_window_event("dragleave", listener.clone());
    use_window_event("drop", listener);
    *dragging
}

fn read_first(files: Option<FileList>, onfile: Callback<Picked>) {
    if let Some(file) = files.and_then(|files| files.get(0)) {
        spawn_local(async move { onfile.emit(read(file).await) });
    }
}

async fn read(file: File) -> Picked {
    let name = file.name();
    if file.size() > INPUT_BYTES as f64 {
        let limit = INPUT_BYTES >> 20;
        return Err(format!(
            "{name} is over the limit of {limit} MB for one input, so it was not read."
        ));
    }
    match JsFuture::from(file.array_buffer()).await {
        Ok(buffer) => Ok((name, Uint8Array::new(&buffer).to_vec())),
        Err(_) => Err(format!(
            "{name} could not be read. Choose a file, not a folder."
        )),
    }
}

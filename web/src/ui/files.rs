//! Files that people pick or drop. They are read in the browser and sent nowhere.

use std::rc::Rc;

use fanout_matrix::is_checkout_path;
use fanout_model::{FileOrigin, Intent, OpenFile, is_read_from_folder};
use fanout_syntax::limits::INPUT_BYTES;
use gloo::file::futures::read_as_text;
use gloo::file::{Blob, FileList};
use js_sys::Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{File, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::{Icon, icon, use_window_event};
use crate::js;

const BYTE_ORDER_MARK_BYTES: u64 = 3;

#[derive(Default)]
pub struct Picked {
    /// Their names and texts say where they go.
    pub files: Vec<OpenFile>,
    /// Applied after the files are placed.
    pub intents: Vec<Intent>,
    /// What the checks consult in a dropped folder, by path. Links and drafts do not hold it.
    pub checkout: Vec<(String, Rc<str>)>,
    /// A sentence for each file that could not be read.
    pub failures: Vec<String>,
}

impl From<OpenFile> for Picked {
    fn from(file: OpenFile) -> Self {
        Self {
            files: vec![file],
            ..Self::default()
        }
    }
}

pub fn file_button(label: &str, onfiles: Callback<Picked>) -> Html {
    let input = NodeRef::default();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = input
            .files()
            .map(FileList::from)
            .map(|files| files.to_vec());
        let named = files
            .into_iter()
            .flatten()
            .map(|file| (file.name(), Blob::clone(&file)));
        let (named, onfiles) = (named.collect(), onfiles.clone());
        spawn_local(async move { onfiles.emit(read_all(named).await) });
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
            <input ref={input} type="file" multiple=true hidden=true {onchange} />
        </>
    }
}

/// Reads the files and folders dropped anywhere on the page, and tells whether any are being dragged over it.
#[hook]
pub fn use_dropped_files(onfiles: Callback<Picked>) -> bool {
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
            let (listing, onfiles) = (js::dropped_files(&transfer), onfiles.clone());
            spawn_local(async move { onfiles.emit(read_dropped(listing).await) });
        }
    });
    use_window_event("dragover", listener.clone());
    use_window_event("dragleave", listener.clone());
    use_window_event("drop", listener);
    *dragging
}

/// `name` begins with that of the dropped folder.
fn checkout_path(name: &str) -> Option<String> {
    let (_, path) = name.split_once('/')?;
    is_checkout_path(path).then(|| path.to_owned())
}

async fn read_dropped(listing: js_sys::Promise) -> Picked {
    let listing = JsFuture::from(listing)
        .await
        .map(|listing| Array::from(&listing))
        .unwrap_or_default();
    let named = listing
        .iter()
        .map(|pair| Array::from(&pair))
        .filter_map(|pair| {
            let path = pair.get(0).as_string()?;
            let is_wanted =
                !path.contains('/') || is_read_from_folder(&path) || checkout_path(&path).is_some();
            is_wanted.then(|| (path, pair.get(1).unchecked_into::<File>().into()))
        });
    let mut picked = read_all(named.collect()).await;
    picked.files.retain(|file| {
        let path = checkout_path(&file.origin.label());
        let is_kept = path.is_none();
        picked
            .checkout
            .extend(path.map(|path| (path, file.text.clone())));
        is_kept
    });
    if picked.files.is_empty() && picked.failures.is_empty() {
        let advice = "That folder has no file that Fanout reads. Drop the top folder of a checkout, or its ci/matrix.yaml.";
        picked.failures.push(advice.into());
    }
    picked
}

async fn read_all(named: Vec<(String, Blob)>) -> Picked {
    let mut picked = Picked::default();
    for (name, blob) in named {
        match read_blob(FileOrigin::Named(name), &blob).await {
            Ok(file) => picked.files.push(file),
            Err(failure) => picked.failures.push(failure),
        }
    }
    picked
}

pub async fn read_blob(origin: FileOrigin, blob: &Blob) -> Result<OpenFile, String> {
    let (name, limit) = (origin.label(), INPUT_BYTES >> 20);
    if blob.size() > INPUT_BYTES as u64 {
        return Err(format!(
            "{name} is over the limit of {limit} MB for one input, so it was not read."
        ));
    }
    let text = read_as_text(blob).await;
    let text =
        text.map_err(|_| format!("{name} could not be read. Check that it is still there."))?;
    // CI reads only UTF-8, and only then is the text as long as the file.
    let is_utf8 = matches!(
        blob.size().checked_sub(text.len() as u64),
        Some(0 | BYTE_ORDER_MARK_BYTES)
    );
    Ok(OpenFile::read(origin, &text, is_utf8))
}

//! Files that people pick or drop. They are read in the browser and sent nowhere.

use fanout_model::{
    DroppedFolder, FileOrigin, Intent, LoadedRepository, OpenFile, is_read_from_folder,
};
use fanout_syntax::distinct;
use fanout_syntax::limits::INPUT_BYTES;
use gloo::file::futures::read_as_text;
use gloo::file::{Blob, FileList};
use js_sys::{Array, Function};
use rustc_hash::FxHashMap;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{File, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::{Icon, icon, use_window_event};
use crate::js;

const BYTE_ORDER_MARK_BYTES: u64 = 3;
/// A checkout's build folders can hold any number.
const MOST_DROPPED_FILES: usize = 100_000;

#[derive(Default)]
pub struct Picked {
    /// Their names and texts say where they go.
    pub files: Vec<OpenFile>,
    /// Applied after the files are placed.
    pub intents: Vec<Intent>,
    /// It takes the place of every file.
    pub repository: Option<LoadedRepository>,
    /// A sentence for each file that could not be read.
    pub failures: Vec<String>,
}

impl Picked {
    fn add(&mut self, read: Result<OpenFile, String>) {
        match read {
            Ok(file) => self.files.push(file),
            Err(failure) => self.failures.push(failure),
        }
    }
}

impl From<OpenFile> for Picked {
    fn from(file: OpenFile) -> Self {
        Self {
            files: vec![file],
            ..Self::default()
        }
    }
}

impl From<LoadedRepository> for Picked {
    fn from(repository: LoadedRepository) -> Self {
        Self {
            repository: Some(repository),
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
            let (listing, onfiles) = (
                js::dropped_files(&transfer, MOST_DROPPED_FILES),
                onfiles.clone(),
            );
            spawn_local(async move { onfiles.emit(read_dropped(listing).await) });
        }
    });
    use_window_event("dragover", listener.clone());
    use_window_event("dragleave", listener.clone());
    use_window_event("drop", listener);
    *dragging
}

/// The first of the dropped folders, if it is the top of a repository. Its name begins its files' paths.
async fn read_checkout(dropped: &[(String, Function)]) -> Option<LoadedRepository> {
    let (name, _) = dropped.iter().find_map(|(path, _)| path.split_once('/'))?;
    let start = format!("{name}/");
    let inside =
        (dropped.iter()).filter_map(|(path, blob)| Some((path.strip_prefix(&start)?, blob)));
    let files: FxHashMap<_, _> = inside.collect();
    let folder = DroppedFolder {
        name: name.into(),
        paths: distinct(files.keys().map(|&path| path.into())),
        is_whole: dropped.len() < MOST_DROPPED_FILES,
    };
    let read = async |path: &str| read_opened(format!("{start}{path}"), files[path]).await;
    match folder.is_checkout() {
        true => Some(folder.load(read).await),
        false => None,
    }
}

/// `open` gives a promise of the file.
async fn read_opened(name: String, open: &Function) -> Result<OpenFile, String> {
    let opening = js_sys::Promise::resolve(&open.call0(&JsValue::NULL).unwrap_or_default());
    let file = JsFuture::from(opening)
        .await
        .map_err(|_| unreadable(&name))?;
    read_blob(
        FileOrigin::Named(name),
        &file.unchecked_into::<File>().into(),
    )
    .await
}

fn unreadable(name: &str) -> String {
    format!("{name} could not be read. Check that it is still there.")
}

async fn read_dropped(listing: js_sys::Promise) -> Picked {
    let listing = JsFuture::from(listing)
        .await
        .map(|listing| Array::from(&listing))
        .unwrap_or_default();
    let pairs = listing.iter().map(|pair| Array::from(&pair));
    let named = |pair: Array| Some((pair.get(0).as_string()?, pair.get(1).unchecked_into()));
    let mut dropped: Vec<(String, Function)> = pairs.filter_map(named).collect();
    if let Some(repository) = read_checkout(&dropped).await {
        return repository.into();
    }
    dropped.retain(|(path, _)| !path.contains('/') || is_read_from_folder(path));
    let mut picked = Picked::default();
    for (name, open) in dropped {
        picked.add(read_opened(name, &open).await);
    }
    if picked.files.is_empty() && picked.failures.is_empty() {
        let advice = "That folder has no file that Fanout reads. Drop the top folder of a checkout, or its ci/matrix.yaml.";
        picked.failures.push(advice.into());
    }
    picked
}

async fn read_all(named: Vec<(String, Blob)>) -> Picked {
    let mut picked = Picked::default();
    for (name, blob) in named {
        picked.add(read_blob(FileOrigin::Named(name), &blob).await);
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
    let text = text.map_err(|_| unreadable(&name))?;
    // CI reads only UTF-8, and only then is the text as long as the file.
    let is_utf8 = matches!(
        blob.size().checked_sub(text.len() as u64),
        Some(0 | BYTE_ORDER_MARK_BYTES)
    );
    Ok(OpenFile::read(origin, &text, is_utf8))
}

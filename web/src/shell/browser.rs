//! The real browser, behind the engine's session.

use fanout_model::{Browser, Fields, HistoryEntry, Link, LinkError, Mode, StorageArea};
use gloo::storage::{LocalStorage, SessionStorage, Storage as _};
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;
use web_sys::Storage;

pub struct ThisTab;

/// None when storage is turned off, where gloo would throw.
fn storage(area: StorageArea) -> Option<Storage> {
    match area {
        StorageArea::Local => window().local_storage().ok()?.map(|_| LocalStorage::raw()),
        StorageArea::Tab => window()
            .session_storage()
            .ok()?
            .map(|_| SessionStorage::raw()),
    }
}

/// The state and the address that the history takes. A bare address stays bare.
fn parts(entry: HistoryEntry) -> (JsValue, Option<String>) {
    let address = (!entry.fragment.is_empty()).then(|| format!("#{}", entry.fragment));
    (entry.state.into(), address)
}

impl Browser for ThisTab {
    fn read(&self, area: StorageArea, key: &str) -> Option<String> {
        storage(area)?.get_item(key).ok()?
    }

    fn write(&self, area: StorageArea, key: &str, value: &str) -> bool {
        storage(area).is_some_and(|storage| storage.set_item(key, value).is_ok())
    }

    fn remove(&self, area: StorageArea, key: &str) {
        let _ = storage(area).map(|storage| storage.remove_item(key));
    }

    fn local_keys(&self) -> Vec<String> {
        let keys = storage(StorageArea::Local).map(|storage| {
            (0..LocalStorage::length()).filter_map(move |at| storage.key(at).ok()?)
        });
        keys.into_iter().flatten().collect()
    }

    fn entry(&self) -> HistoryEntry {
        let hash = window().location().hash().unwrap_or_default();
        HistoryEntry {
            fragment: hash.trim_start_matches('#').to_owned(),
            state: history().state().ok().and_then(|state| state.as_string()),
        }
    }

    fn replace_entry(&self, entry: HistoryEntry) {
        let (state, address) = parts(entry);
        let _ = history().replace_state_with_url(&state, "", address.as_deref());
    }

    fn push_entry(&self, entry: HistoryEntry) {
        let (state, address) = parts(entry);
        let _ = history().push_state_with_url(&state, "", address.as_deref());
    }

    fn now(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn unique_name(&self) -> String {
        format!("{}-{}", self.now(), (js_sys::Math::random() * 1e9) as u32)
    }
}

/// The whole address of the page with this fragment.
pub fn address_of(fragment: &str) -> String {
    let address = window().location().href().unwrap_or_default();
    let page = address.split(['?', '#']).next().unwrap_or_default();
    format!("{page}#{fragment}")
}

/// The whole address of a page that opens these fields.
pub fn link_to(mode: Mode, fields: Fields) -> Result<String, LinkError> {
    let mode = mode.name().to_owned();
    Ok(address_of(&Link { mode, fields }.encode()?))
}

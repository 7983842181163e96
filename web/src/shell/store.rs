//! Drafts in the browser's storage, one key each. Only the user ever deletes one.

use std::cmp::Reverse;

use fanout_engine::{Draft, Fields};
use gloo::utils::window;
use web_sys::Storage;

use super::Mode;

const DRAFT_PREFIX: &str = "fanout:draft:";

/// A draft under its key.
#[derive(Clone, PartialEq)]
pub struct Stored {
    pub key: String,
    pub draft: Draft,
}

pub fn local() -> Option<Storage> {
    window().local_storage().ok()?
}

/// Newest first.
pub fn drafts() -> Vec<Stored> {
    let Some(storage) = local() else {
        return Vec::new();
    };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?);
    let mut drafts = Vec::new();
    for stored in keys
        .filter(|key| key.starts_with(DRAFT_PREFIX))
        .filter_map(read)
    {
        let age = |stored: &Stored| Reverse(stored.draft.saved_at);
        drafts.insert(
            drafts.partition_point(|other| age(other) < age(&stored)),
            stored,
        );
    }
    drafts
}

/// The draft that this tab last worked on, or else the mode's newest.
pub fn resume(mode: Mode) -> Option<Stored> {
    let own = || {
        read(
            window()
                .session_storage()
                .ok()??
                .get_item(&tab_key(mode))
                .ok()??,
        )
    };
    own().or_else(|| {
        drafts()
            .into_iter()
            .find(|stored| stored.draft.mode == mode.name())
    })
}

/// Saves over `earlier`, unless another tab has changed that since: then both are kept.
pub fn save(mode: Mode, fields: Fields, earlier: Option<&Stored>) -> Option<Stored> {
    let now = js_sys::Date::now() as u64;
    let own = earlier
        .filter(|&earlier| read(earlier.key.clone()).as_ref() == Some(earlier))
        .cloned();
    let twin = || {
        let same = |draft: &Draft| draft.mode == mode.name() && draft.fields == fields;
        drafts().into_iter().find(|stored| same(&stored.draft))
    };
    let key = own.or_else(twin).map_or_else(
        || {
            format!(
                "{DRAFT_PREFIX}{now}-{}",
                (js_sys::Math::random() * 1e6) as u32
            )
        },
        |stored| stored.key,
    );
    let draft = Draft {
        mode: mode.name().into(),
        saved_at: now,
        fields,
    };
    local()?.set_item(&key, &draft.encode()).ok()?;
    remember(mode, &key);
    Some(Stored { key, draft })
}

/// Makes a reload of this tab return to the draft.
pub fn remember(mode: Mode, key: &str) {
    if let Ok(Some(storage)) = window().session_storage() {
        let _ = storage.set_item(&tab_key(mode), key);
    }
}

pub fn delete(key: &str) {
    let _ = local().map(|storage| storage.remove_item(key));
}

fn read(key: String) -> Option<Stored> {
    let draft = Draft::decode(&local()?.get_item(&key).ok()??)?;
    Some(Stored { key, draft })
}

fn tab_key(mode: Mode) -> String {
    format!("fanout:open:{}", mode.name())
}

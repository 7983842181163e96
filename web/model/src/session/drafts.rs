//! Drafts in the browser's storage, one key each. Only the user ever deletes one.
//!
//! A tab holds the drafts that it has open, and any other tab that edits one saves a copy instead.

use std::cmp::Reverse;
use std::rc::Rc;

use fanout_syntax::Order;

use super::StorageArea::Local;
use super::{Browser, InputSet, Mode};
use crate::link::Draft;

const DRAFT_PREFIX: &str = "fanout:draft:";
const HOLDER_PREFIX: &str = "fanout:held:";

#[derive(Clone, Debug, PartialEq)]
pub struct SavedDraft {
    pub id: String,
    pub draft: Rc<Draft>,
}

/// The drafts, as one load of the page sees them.
#[derive(Clone)]
pub(super) struct DraftStore {
    pub(super) browser: Rc<dyn Browser>,
    holder: Rc<str>,
}

impl DraftStore {
    pub(super) fn new(browser: Rc<dyn Browser>) -> Self {
        let holder = browser.unique_name().into();
        Self { browser, holder }
    }

    pub(super) fn read(&self, id: &str) -> Option<SavedDraft> {
        let stored = self.browser.read(Local, &format!("{DRAFT_PREFIX}{id}"))?;
        Some(SavedDraft {
            id: id.to_owned(),
            draft: Draft::decode(&stored)?.into(),
        })
    }

    /// Newest first.
    pub(super) fn all(&self) -> Vec<SavedDraft> {
        let keys = self.browser.local_keys();
        let ids = keys.iter().filter_map(|key| key.strip_prefix(DRAFT_PREFIX));
        let mut drafts: Vec<_> = ids.filter_map(|id| self.read(id)).collect();
        drafts.order_by_key(|saved| Reverse(saved.draft.saved_at));
        drafts
    }

    /// Whether this tab may save over the draft: no other tab holds it, or has changed it.
    pub(super) fn may_replace(&self, saved: &SavedDraft) -> bool {
        !saved.is_of_one_mode()
            && self.hold(&saved.id)
            && self.read(&saved.id).as_ref() == Some(saved)
    }

    /// Saves under `id`, or as a new draft. None when storage refuses.
    pub(super) fn write(
        &self,
        id: Option<String>,
        mode: Mode,
        inputs: &InputSet,
    ) -> Option<SavedDraft> {
        let id = id.unwrap_or_else(|| self.browser.unique_name());
        let draft = Rc::new(Draft {
            version: Draft::VERSION,
            mode: mode.name().into(),
            saved_at: self.browser.now(),
            fields: inputs.to_draft(),
        });
        let key = format!("{DRAFT_PREFIX}{id}");
        self.browser.write(Local, &key, &draft.encode()).then(|| {
            self.hold(&id);
            SavedDraft { id, draft }
        })
    }

    pub(super) fn delete(&self, id: &str) {
        for prefix in [DRAFT_PREFIX, HOLDER_PREFIX] {
            self.browser.remove(Local, &format!("{prefix}{id}"));
        }
    }

    /// Takes hold of the draft, unless another tab has.
    pub(super) fn hold(&self, id: &str) -> bool {
        let key = format!("{HOLDER_PREFIX}{id}");
        match self.browser.read(Local, &key) {
            Some(holder) => holder == *self.holder,
            None => self.browser.write(Local, &key, &self.holder),
        }
    }

    pub(super) fn release_all(&self) {
        for key in self.browser.local_keys() {
            let is_ours = || self.browser.read(Local, &key).as_deref() == Some(&self.holder);
            if key.starts_with(HOLDER_PREFIX) && is_ours() {
                self.browser.remove(Local, &key);
            }
        }
    }
}

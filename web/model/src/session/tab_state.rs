//! A draft or a link that a tab has opened, and how it is kept over a reload.

use super::StorageArea::Tab;
use super::drafts::DraftStore;
use super::{InputSet, Mode, SavedDraft};
use crate::link::Fields;

const RECORD_PREFIX: &str = "fanout:tab:";
const RECORD_VERSION: u32 = 1;

/// The version, the draft's id, whether it is someone's link, whether it has texts that no draft
/// holds, and the inputs' fields unless the draft has them.
type TabRecord = (u32, Option<String>, bool, bool, Fields);

/// What has changed since the last save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unsaved {
    Nothing,
    /// Only what is on show, which is not worth a new draft.
    Choices,
    Texts,
}

#[derive(Clone)]
pub(super) struct TabState {
    /// Held in the state of each history entry that shows this work.
    pub(super) id: String,
    pub(super) inputs: InputSet,
    pub(super) draft: Option<SavedDraft>,
    /// The link that stands in the address bar, until a text changes.
    pub(super) link: Option<String>,
    /// Whether this is a link that the user has opened and not edited.
    pub(super) is_visit: bool,
    pub(super) unsaved: Unsaved,
}

impl TabState {
    pub(super) fn new(store: &DraftStore, inputs: InputSet, draft: Option<SavedDraft>) -> Self {
        if let Some(saved) = &draft {
            store.hold(&saved.id);
        }
        let tab_state = Self {
            id: store.browser.unique_name(),
            inputs,
            draft,
            link: None,
            is_visit: false,
            unsaved: Unsaved::Nothing,
        };
        tab_state.record(store, tab_state.draft.as_ref());
        tab_state
    }

    pub(super) fn visit(store: &DraftStore, inputs: InputSet, link: String) -> Self {
        Self {
            link: Some(link),
            is_visit: true,
            unsaved: Unsaved::Choices,
            ..Self::new(store, inputs, None)
        }
    }

    /// The work as it was before the page was reloaded.
    pub(super) fn restore(store: &DraftStore, id: &str) -> Option<Self> {
        let stored = store.browser.read(Tab, &format!("{RECORD_PREFIX}{id}"))?;
        let record = serde_json::from_str::<TabRecord>(&stored).ok();
        let (_, draft, is_visit, has_texts, fields) =
            record.filter(|record| record.0 == RECORD_VERSION)?;
        let draft = match draft {
            Some(id) => Some(store.read(&id)?),
            None => None,
        };
        if let Some(saved) = &draft {
            store.hold(&saved.id);
        }
        Some(Self {
            id: id.to_owned(),
            inputs: draft
                .as_ref()
                .map_or_else(|| InputSet::from_draft(&fields), SavedDraft::inputs),
            draft,
            link: None,
            is_visit,
            unsaved: if has_texts {
                Unsaved::Texts
            } else {
                Unsaved::Nothing
            },
        })
    }

    /// Texts that could not be saved stay unsaved, and are tried again the next time.
    pub(super) fn save(&mut self, store: &DraftStore, mode: Mode) {
        if self.unsaved == Unsaved::Nothing {
            return;
        }
        let own = self.draft.as_ref().filter(|saved| store.may_replace(saved));
        let id = own.map(|saved| saved.id.clone());
        let is_due = id.is_some() || self.unsaved == Unsaved::Texts;
        let saved = is_due
            .then(|| store.write(id, mode, &self.inputs))
            .flatten();
        if saved.is_some() || self.unsaved == Unsaved::Choices {
            self.unsaved = Unsaved::Nothing;
        }
        self.record(store, saved.as_ref());
        self.draft = saved.or(self.draft.take());
    }

    fn record(&self, store: &DraftStore, draft: Option<&SavedDraft>) {
        let fields = match draft {
            Some(_) => Fields::default(),
            None => self.inputs.to_draft(),
        };
        let (draft, has_texts) = (
            draft.map(|saved| saved.id.clone()),
            self.unsaved == Unsaved::Texts,
        );
        let record: TabRecord = (RECORD_VERSION, draft, self.is_visit, has_texts, fields);
        let json = serde_json::to_string(&record).unwrap_or_default();
        store
            .browser
            .write(Tab, &format!("{RECORD_PREFIX}{}", self.id), &json);
    }
}

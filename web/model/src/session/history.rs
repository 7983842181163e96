//! One browser tab: which work is open, and how links, drafts and the Back button open other work.

use std::rc::Rc;

use super::drafts::DraftStore;
use super::migration::{latest_work, mode_of_fragment};
use super::progress::Progress;
use super::tab_state::{TabState, Unsaved};
use super::{Browser, HistoryEntry, InputSet, Intent, Mode, SavedDraft};
use crate::link::{Link, LinkError};

#[derive(Clone)]
pub struct Session {
    store: DraftStore,
    mode: Mode,
    open: TabState,
    /// The work that was open before, which Back returns to even when storage is off.
    left: Vec<TabState>,
    progress: Progress,
    /// Why the link in the address could not be opened.
    pub link_error: Option<LinkError>,
    /// Whether the last save left a text that is in no draft.
    pub save_failed: bool,
}

impl Session {
    /// Opens what the tab showed before a reload, or else the address's link, or the newest draft.
    pub fn start(browser: Rc<dyn Browser>) -> Self {
        let (entry, store) = (browser.entry(), DraftStore::new(browser));
        let mode = mode_of_fragment(&entry.fragment);
        let (named, link_error) = named_by(&store, &[], &entry);
        let (open, shown) = named.map_or_else(|| latest(&store, mode), |named| (named, mode));
        let fragment = match shown == mode {
            true => entry.fragment,
            false => shown.name().into(),
        };
        let mut session = Self {
            open,
            left: Vec::new(),
            progress: Progress::read(&store),
            save_failed: false,
            store,
            mode: shown,
            link_error,
        };
        session.mark(fragment);
        session.save();
        session
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn inputs(&self) -> &InputSet {
        &self.open.inputs
    }

    /// Changes when another draft or link is opened, and not on an edit.
    pub fn inputs_id(&self) -> &str {
        &self.open.id
    }

    pub fn draft_id(&self) -> Option<&str> {
        self.open.draft.as_ref().map(|saved| &*saved.id)
    }

    /// Newest first.
    pub fn drafts(&self) -> Vec<SavedDraft> {
        self.store.all()
    }

    pub fn has_solved(&self, lesson: &str) -> bool {
        self.progress.has_solved(lesson)
    }

    /// Whether a link that the user has not edited is on show.
    pub fn is_visiting(&self) -> bool {
        self.open.is_visit
    }

    /// Changes the open inputs. Call `save` soon after.
    pub fn apply(&mut self, intent: Intent) {
        if self.open.inputs.would_lose_text(&intent) {
            self.keep_as_draft();
        }
        if let Intent::Type(Mode::Learn, lesson, Some(entry)) = &intent {
            self.progress.attempt(&self.store, lesson, entry);
        }
        let is_text = !matches!(
            intent,
            Intent::Choose(..) | Intent::Arrive(..) | Intent::ArriveRepository(_)
        );
        let unsaved = if is_text {
            Unsaved::Texts
        } else {
            Unsaved::Choices
        };
        self.open.unsaved = self.open.unsaved.max(unsaved);
        self.open.is_visit &= !is_text;
        self.open.inputs.apply(intent);
        if is_text && (self.open.link.take().is_some() | self.link_error.take().is_some()) {
            self.mark(self.mode.name().into());
        }
    }

    pub fn save(&mut self) {
        self.save_failed = false;
        for tab_state in self.left.iter_mut().chain([&mut self.open]) {
            tab_state.save(&self.store, self.mode);
            self.save_failed |= tab_state.unsaved == Unsaved::Texts;
        }
    }

    /// Saves, and lets other tabs go on with this tab's drafts.
    pub fn close(&mut self) {
        self.save();
        self.store.release_all();
    }

    /// Follows the history entry that Back, Forward or a link has just made current.
    pub fn follow_history(&mut self) {
        let entry = self.store.browser.entry();
        self.save();
        self.mode = mode_of_fragment(&entry.fragment);
        self.link_error = None;
        if entry.state.as_ref() != Some(&self.open.id) {
            let (named, error) = named_by(&self.store, &self.left, &entry);
            named
                .into_iter()
                .for_each(|tab_state| self.switch_to(tab_state));
            self.link_error = error;
        }
        self.mark(entry.fragment);
    }

    /// The fragment of a link to the view on show, which also goes in the address bar.
    pub fn share(&mut self) -> Result<String, LinkError> {
        let fields = self.inputs().to_link(self.mode);
        let mode = self.mode.name().to_owned();
        let fragment = Link { mode, fields }.encode()?;
        (self.open.link, self.link_error) = (Some(fragment.clone()), None);
        self.mark(fragment.clone());
        self.save();
        Ok(fragment)
    }

    pub fn open_draft(&mut self, id: &str) {
        self.save();
        if let Some(saved) = self.store.read(id) {
            let mode = saved.mode();
            self.go_to(
                TabState::new(&self.store, saved.inputs(), Some(saved)),
                mode,
            );
        }
    }

    pub fn start_afresh(&mut self) {
        self.save();
        self.go_to(
            TabState::new(&self.store, InputSet::default(), None),
            self.mode,
        );
    }

    /// Leaves a link for the work that was open before it, or else for the newest draft.
    pub fn return_to_own_work(&mut self) {
        self.save();
        let own = self
            .left
            .iter()
            .rfind(|tab_state| !tab_state.is_visit)
            .cloned();
        self.go_to(
            own.unwrap_or_else(|| latest(&self.store, self.mode).0),
            self.mode,
        );
    }

    pub fn delete_draft(&mut self, id: &str) {
        self.store.delete(id);
        if self.draft_id() == Some(id) {
            self.open.draft = None;
            self.open.unsaved = self.open.unsaved.max(Unsaved::Choices);
        }
        self.save();
    }

    pub fn dismiss_link_error(&mut self) {
        self.link_error = None;
        self.mark(self.mode.name().into());
    }

    /// Leaves the work so far as a draft of its own. What follows is saved as another.
    fn keep_as_draft(&mut self) {
        if self.open.draft.is_none() {
            self.open.unsaved = Unsaved::Texts;
        }
        self.save();
        if self.open.unsaved == Unsaved::Texts {
            let id = self.store.browser.unique_name();
            self.left.push(TabState {
                id,
                ..self.open.clone()
            });
        }
        self.open.draft = None;
    }

    fn switch_to(&mut self, tab_state: TabState) {
        self.left.retain(|other| other.id != tab_state.id);
        self.left.push(std::mem::replace(&mut self.open, tab_state));
        self.save();
    }

    fn go_to(&mut self, tab_state: TabState, mode: Mode) {
        self.switch_to(tab_state);
        (self.mode, self.link_error) = (mode, None);
        self.store
            .browser
            .push_entry(self.entry_at(mode.name().into()));
    }

    /// Ties the current history entry to the open work, and drops a link that is out of date.
    fn mark(&self, fragment: String) {
        let is_outdated = is_link(&fragment)
            && self.link_error.is_none()
            && self.open.link.as_ref() != Some(&fragment);
        let fragment = if is_outdated {
            self.mode.name().into()
        } else {
            fragment
        };
        self.store.browser.replace_entry(self.entry_at(fragment));
    }

    fn entry_at(&self, fragment: String) -> HistoryEntry {
        let state = self.link_error.is_none().then(|| self.open.id.clone());
        HistoryEntry { fragment, state }
    }
}

fn is_link(fragment: &str) -> bool {
    !fragment.is_empty() && Mode::named(fragment).is_none()
}

fn latest(store: &DraftStore, mode: Mode) -> (TabState, Mode) {
    let (inputs, draft, shown) = latest_work(&store.all(), mode);
    (TabState::new(store, inputs, draft), shown)
}

/// The work that a history entry asks for, if it asks for one, or else the fault of its link.
fn named_by(
    store: &DraftStore,
    left: &[TabState],
    entry: &HistoryEntry,
) -> (Option<TabState>, Option<LinkError>) {
    let link = Some(entry.fragment.clone()).filter(|fragment| is_link(fragment));
    let known = entry.state.as_ref().and_then(|id| {
        let restored = || {
            Some(TabState {
                link: link.clone(),
                ..TabState::restore(store, id)?
            })
        };
        left.iter()
            .find(|tab_state| tab_state.id == *id)
            .cloned()
            .or_else(restored)
    });
    let (None, Some(fragment)) = (&known, link) else {
        return (known, None);
    };
    let inputs = Link::decode(&fragment).and_then(|link| {
        let mode = Mode::named(&link.mode).ok_or(LinkError::Newer)?;
        Ok(InputSet::from_link(mode, &link.fields))
    });
    match inputs {
        Ok(inputs) => (Some(TabState::visit(store, inputs, fragment)), None),
        Err(error) => (None, Some(error)),
    }
}

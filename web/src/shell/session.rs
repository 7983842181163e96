//! How a mode is restored, saved and shared: it reads named fields once, and says how to write them.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU32, Ordering};

use fanout_engine::{Fields, Link, LinkError};
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use yew::prelude::*;

use super::Mode;
use super::store::{self, Stored};
use crate::ui::Shared;

const SAVE_DELAY_MS: u32 = 300;

/// A link should be short. A draft must open with no network.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Link,
    Draft,
}

/// One piece of work in one mode, from a link, a draft or nothing.
pub struct Session {
    pub id: u32,
    pub mode: Mode,
    fields: RefCell<Box<dyn Fn(Purpose) -> Fields>>,
    /// None until work that came from a link is edited, so that a link never replaces a draft.
    stored: RefCell<Option<Stored>>,
    unsaved: RefCell<Option<Timeout>>,
    /// Told whether each save worked.
    onsave: Callback<bool>,
}

impl Session {
    pub fn new(
        mode: Mode,
        fields: Fields,
        stored: Option<Stored>,
        onsave: Callback<bool>,
    ) -> Shared<Self> {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        Shared::new(Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            mode,
            fields: RefCell::new(Box::new(move |_| fields.clone())),
            stored: RefCell::new(stored),
            unsaved: RefCell::default(),
            onsave,
        })
    }

    pub fn fields(&self, purpose: Purpose) -> Fields {
        self.fields.borrow()(purpose)
    }

    pub fn draft_key(&self) -> Option<String> {
        self.stored
            .borrow()
            .as_ref()
            .map(|stored| stored.key.clone())
    }

    /// Saves at once, if anything is waiting.
    pub fn flush(&self) {
        if self.unsaved.take().is_none() {
            return;
        }
        let fields = self.fields(Purpose::Draft);
        let saved = store::save(self.mode, fields, self.stored.borrow().as_ref());
        self.onsave.emit(saved.is_some());
        if saved.is_some() {
            self.stored.replace(saved);
            // The address may hold a link to the work as it was, which a reload would open.
            if window()
                .location()
                .hash()
                .is_ok_and(|hash| hash.contains('.'))
            {
                set_address(&format!("#{}", self.mode.name()));
            }
        }
    }

    /// Leaves the work so far as a draft of its own; what follows is saved as another.
    pub fn start_new_draft(&self) {
        self.flush();
        self.stored.take();
    }
}

/// The fields that the mode opens with: a link's, a draft's, or none. Read them in the initialiser
/// of its state; the shell mounts the mode anew for each link or draft.
#[hook]
pub fn use_restored() -> std::rc::Rc<Fields> {
    let session = use_context::<Shared<Session>>();
    use_memo((), |()| {
        session
            .map(|session| session.fields(Purpose::Draft))
            .unwrap_or_default()
    })
}

/// Says how to write the mode's inputs, and saves a draft soon after `inputs` changes.
/// The first field that has any text names the draft in the list.
#[hook]
pub fn use_saved<D, F>(inputs: D, fields: F)
where
    D: PartialEq + 'static,
    F: Fn(Purpose) -> Fields + 'static,
{
    let session = use_context::<Shared<Session>>();
    let last = use_mut_ref(|| None);
    let earlier = last.replace(Some(inputs));
    if let Some(session) = session {
        *session.fields.borrow_mut() = Box::new(fields);
        if earlier.is_some() && earlier != *last.borrow() {
            save_soon(&session);
        }
    }
}

fn save_soon(session: &Shared<Session>) {
    let waiting = session.clone();
    let timer = Timeout::new(SAVE_DELAY_MS, move || waiting.flush());
    session.unsaved.replace(Some(timer));
}

/// The whole address of a page that opens these fields.
pub fn link_to(mode: Mode, fields: Fields) -> Result<String, LinkError> {
    let mode = mode.name().to_owned();
    let fragment = Link { mode, fields }.encode()?;
    let address = window().location().href().unwrap_or_default();
    let page = address.split(['?', '#']).next().unwrap_or_default();
    Ok(format!("{page}#{fragment}"))
}

/// Changes the address bar, with no new entry in the history and no event.
pub fn set_address(address: &str) {
    let state = wasm_bindgen::JsValue::NULL;
    let _ = gloo::utils::history().replace_state_with_url(&state, "", Some(address));
}

//! Which work is open. The address decides, and a mode keeps its work while another is shown.

use std::rc::Rc;

use fanout_engine::{Fields, Link, LinkError};
use gloo::utils::window;
use yew::prelude::*;

use super::Mode;
use super::session::{Session, set_address};
use super::store::{self, Stored};
use crate::ui::Shared;

/// After a mode's name in the address, asks that mode's program to open this tab's draft afresh.
const REOPEN: &str = ".draft";

#[derive(Clone)]
pub struct Route {
    pub session: Shared<Session>,
    pub is_shown: bool,
    pub link_error: Option<LinkError>,
    onsave: Callback<bool>,
}

pub enum Go {
    FollowAddress,
    Open(Stored),
    StartAfresh,
    DismissError,
}

impl Route {
    pub fn from_address(mode: Mode, onsave: Callback<bool>) -> Self {
        let session = Session::new(mode, Fields::default(), None, onsave.clone());
        let mut route = Self {
            session,
            is_shown: true,
            link_error: None,
            onsave,
        };
        route.resume();
        route.follow_address();
        route
    }

    fn open(&mut self, fields: Fields, stored: Option<Stored>) {
        self.session = Session::new(self.session.mode, fields, stored, self.onsave.clone());
    }

    fn resume(&mut self) {
        if let Some(stored) = store::resume(self.session.mode) {
            self.open(stored.draft.fields.clone(), Some(stored));
        }
    }

    fn follow_address(&mut self) {
        let hash = window().location().hash().unwrap_or_default();
        let (fragment, mode) = (hash.trim_start_matches('#'), self.session.mode);
        self.is_shown = Mode::of_fragment(fragment) == mode;
        if !self.is_shown || fragment.is_empty() || fragment == mode.name() {
            return;
        }
        if fragment.strip_suffix(REOPEN) == Some(mode.name()) {
            set_address(&format!("#{}", mode.name()));
            return self.resume();
        }
        match Link::decode(fragment) {
            Ok(link) if link.mode == mode.name() => self.open(link.fields, None),
            Ok(_) => self.link_error = Some(LinkError::Newer),
            Err(error) => self.link_error = Some(error),
        }
    }
}

impl Reducible for Route {
    type Action = Go;

    fn reduce(self: Rc<Self>, go: Go) -> Rc<Self> {
        let mut route = Self {
            link_error: None,
            ..(*self).clone()
        };
        match go {
            Go::FollowAddress => route.follow_address(),
            Go::Open(Stored { key, draft }) => {
                let mode = Mode::named(&draft.mode).unwrap_or_default();
                store::remember(mode, &key);
                let _ = window()
                    .location()
                    .set_hash(&format!("{}{REOPEN}", mode.name()));
            }
            Go::StartAfresh | Go::DismissError => {
                set_address(&format!("#{}", route.session.mode.name()));
                if matches!(go, Go::StartAfresh) {
                    route.open(Fields::default(), None);
                }
            }
        }
        Rc::new(route)
    }
}

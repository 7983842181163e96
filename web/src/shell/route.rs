//! Which work is open: the address decides, and each mode keeps its own while another is shown.

use std::rc::Rc;

use fanout_core::link::{Fields, Link, LinkError};
use yew::prelude::*;

use super::Mode;
use super::session::{Session, set_address};
use super::store::{self, Stored};
use crate::ui::Shared;

#[derive(Clone)]
pub struct Route {
    pub session: Shared<Session>,
    background: Vec<Shared<Session>>,
    pub link_error: Option<LinkError>,
    onsave: Callback<bool>,
}

pub enum Go {
    ToAddress,
    ToDraft(Stored),
    ToNewDraft,
    DismissError,
}

impl Route {
    pub fn from_address(onsave: Callback<bool>) -> Self {
        let (session, link_error) = open_address(&[], &onsave);
        Self {
            session,
            background: Vec::new(),
            link_error,
            onsave,
        }
    }
}

impl Reducible for Route {
    type Action = Go;

    fn reduce(self: Rc<Self>, go: Go) -> Rc<Self> {
        let mut background = self.background.clone();
        background.retain(|session| session.mode != self.session.mode);
        background.push(self.session.clone());
        let onsave = self.onsave.clone();
        let open = |mode: Mode, fields, stored| {
            set_address(&format!("#{}", mode.name()));
            (Session::new(mode, fields, stored, onsave.clone()), None)
        };
        let (session, link_error) = match go {
            Go::ToAddress => open_address(&background, &onsave),
            Go::ToDraft(stored) => {
                let mode = Mode::named(&stored.draft.mode).unwrap_or_default();
                store::remember(mode, &stored.key);
                open(mode, stored.draft.fields.clone(), Some(stored))
            }
            Go::ToNewDraft => open(self.session.mode, Fields::default(), None),
            Go::DismissError => (self.session.clone(), None),
        };
        Rc::new(Self {
            session,
            background,
            link_error,
            onsave,
        })
    }
}

fn open_address(
    open: &[Shared<Session>],
    onsave: &Callback<bool>,
) -> (Shared<Session>, Option<LinkError>) {
    let hash = gloo::utils::window().location().hash().unwrap_or_default();
    let fragment = hash.trim_start_matches('#');
    let resume = |mode| {
        let session = open.iter().find(|session| session.mode == mode).cloned();
        session.unwrap_or_else(|| {
            let stored = store::resume(mode);
            let fields = stored.as_ref().map(|stored| stored.draft.fields.clone());
            Session::new(mode, fields.unwrap_or_default(), stored, onsave.clone())
        })
    };
    if fragment.is_empty() || Mode::named(fragment).is_some() {
        return (resume(Mode::named(fragment).unwrap_or_default()), None);
    }
    let link = Link::decode(fragment).and_then(|link| {
        Ok((
            Mode::named(&link.mode).ok_or(LinkError::Newer)?,
            link.fields,
        ))
    });
    match link {
        Ok((mode, fields)) => (Session::new(mode, fields, None, onsave.clone()), None),
        Err(error) => (resume(Mode::default()), Some(error)),
    }
}

//! Whatever the user does, each text that they typed is in a draft, or the page says that it is not.

use std::rc::Rc;

use fanout_engine::KnownPath;
use fanout_model::{ChangeField, Intent, Mode};
use proptest::prelude::*;
use proptest::sample::select;

use crate::model::{Profile, Tab, edit_matrix, holds, link_of, load};

const MOST_TABS: usize = 3;

#[derive(Clone, Copy, Debug)]
enum Step {
    TypeEntry,
    TypeMatrix,
    TypeWalk,
    TypePaths,
    Pause,
    Choose,
    LoadMatrix,
    PasteOver,
    DropDiff,
    Rebase,
    Share,
    OpenLink,
    Switch(Mode),
    Travel(isize),
    Reload,
    OpenTab,
    CloseTab,
    OpenDraft,
    StartAfresh,
    ReturnToOwnWork,
    FillStorage(bool),
}

fn steps() -> Vec<Step> {
    use Step::*;
    let typing = [TypeEntry, TypeMatrix, TypeWalk, TypePaths].repeat(2);
    let loading = [Pause, Choose, LoadMatrix, PasteOver, DropDiff, Rebase];
    let moving = [Share, OpenLink, Travel(-1), Travel(-1), Travel(1), Reload];
    let opening = [OpenTab, CloseTab, OpenDraft, StartAfresh, ReturnToOwnWork];
    let storage = [true, false, false].map(FillStorage);
    let modes = Mode::ALL.map(Switch);
    [&typing[..], &loading, &moving, &opening, &storage, &modes].concat()
}

struct User {
    profile: Rc<Profile>,
    tabs: Vec<Tab>,
    links: Vec<String>,
    /// Typing only adds, so the user never deletes one of these.
    typed: Vec<String>,
}

/// The page asks before it closes on an unsaved text, and the user then stays.
fn may_leave(tab: &mut Tab) -> bool {
    tab.session.save();
    !tab.session.save_failed
}

impl User {
    fn new() -> Self {
        let profile = Rc::default();
        let mut first = Tab::open(&profile, "");
        // A short matrix keeps the drafts quick to read.
        first.change(load(KnownPath::MATRIX, "workflows: {}\n"));
        Self {
            tabs: vec![first],
            links: vec![link_of(Mode::Playground, load(KnownPath::MATRIX, "theirs"))],
            typed: Vec::new(),
            profile,
        }
    }

    fn take(&mut self, step: Step, at: usize, pick: usize) {
        let (count, word) = (self.tabs.len(), format!("<{}>", self.typed.len()));
        let tab = &mut self.tabs[at % count];
        let mut extended = |text: &str| {
            self.typed.push(word.clone());
            format!("{text}{word}")
        };
        let inputs = tab.inputs().clone();
        let session = &mut tab.session;
        match step {
            Step::TypeEntry => session.apply(Intent::entry(&extended(inputs.entry()))),
            Step::TypeMatrix => {
                let text = extended(tab.matrix());
                tab.session.apply(edit_matrix(&text));
            }
            Step::TypeWalk => {
                let text = extended(inputs.form(Mode::Learn).text("walk"));
                session.apply(Intent::Type(Mode::Learn, "walk".into(), Some(text)));
            }
            Step::TypePaths => {
                let text = extended(inputs.form(Mode::Playground).text("paths"));
                session.apply(Intent::type_change(ChangeField::Paths, Some(&text)));
            }
            Step::Pause => session.save(),
            Step::Choose => session.apply(Intent::show_review()),
            Step::LoadMatrix => session.apply(load(KnownPath::MATRIX, &extended("loaded"))),
            Step::PasteOver => {
                session.apply(Intent::PasteOver(KnownPath::MATRIX.into(), "new".into()));
            }
            Step::DropDiff => {
                session.apply(Intent::Fill(Mode::Playground, "paths".into(), "a".into()))
            }
            Step::Rebase => session.apply(Intent::Rebase),
            Step::Share => self.links.push(session.share().unwrap()),
            Step::OpenLink => tab.click(&self.links[pick % self.links.len()]),
            Step::Switch(mode) => tab.click(mode.name()),
            Step::Travel(steps) => tab.travel(steps),
            Step::Reload => {
                if may_leave(tab) {
                    tab.reload();
                }
            }
            Step::OpenTab if count < MOST_TABS => self.tabs.push(Tab::open(&self.profile, "")),
            Step::CloseTab if count > 1 => {
                if may_leave(tab) {
                    self.tabs.remove(at % count).session.close();
                }
            }
            Step::OpenTab | Step::CloseTab => {}
            Step::OpenDraft => {
                let drafts = session.drafts();
                session.open_draft(&drafts[pick % drafts.len()].id);
            }
            Step::StartAfresh => session.start_afresh(),
            Step::ReturnToOwnWork => session.return_to_own_work(),
            Step::FillStorage(is_full) => self.profile.is_full.set(is_full),
        }
    }

    /// The typed words that are in no draft.
    fn unsaved(&self) -> Vec<&String> {
        let drafts = self.tabs[0].drafts();
        let is_saved = |word| {
            drafts.iter().any(|inputs| {
                // A file that was pasted over stays as the version to compare with.
                let mut files = inputs.all_files();
                holds(inputs, word) || files.any(|(.., file)| file.loaded.contains(word))
            })
        };
        self.typed.iter().filter(|word| !is_saved(word)).collect()
    }
}

proptest! {
    #[test]
    fn every_typed_text_is_kept(
        steps in prop::collection::vec((select(steps()), 0..MOST_TABS, 0..8_usize), 1..50)
    ) {
        let mut user = User::new();
        for (step, at, pick) in steps {
            user.take(step, at, pick);
        }
        let warned = user.tabs.iter_mut().map(may_leave).filter(|may| !may).count();
        prop_assert!(warned > 0 || user.unsaved().is_empty(), "lost {:?}", user.unsaved());

        user.profile.is_full.set(false);
        user.tabs.iter_mut().for_each(|tab| tab.session.close());
        prop_assert!(user.unsaved().is_empty(), "lost {:?}", user.unsaved());
    }
}

//! A browser with shared storage, and tabs that each have a history.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use fanout_engine::KnownPath;
use fanout_matrix::SAMPLE;
use fanout_model::{
    Browser, FileOrigin, FileSide, HistoryEntry, InputSet, Intent, Mode, OpenFile, Session,
    StorageArea,
};

type Items = RefCell<BTreeMap<String, String>>;

#[derive(Default)]
pub struct Profile {
    pub local: Items,
    pub is_full: Cell<bool>,
    clock: Cell<u64>,
}

struct Window {
    profile: Rc<Profile>,
    own: Items,
    entries: RefCell<Vec<HistoryEntry>>,
    current: Cell<usize>,
}

impl Window {
    fn items(&self, area: StorageArea) -> &Items {
        match area {
            StorageArea::Local => &self.profile.local,
            StorageArea::Tab => &self.own,
        }
    }
}

impl Browser for Window {
    fn read(&self, area: StorageArea, key: &str) -> Option<String> {
        self.items(area).borrow().get(key).cloned()
    }

    fn write(&self, area: StorageArea, key: &str, value: &str) -> bool {
        let has_room = !self.profile.is_full.get();
        if has_room {
            let mut items = self.items(area).borrow_mut();
            items.insert(key.into(), value.into());
        }
        has_room
    }

    fn remove(&self, area: StorageArea, key: &str) {
        self.items(area).borrow_mut().remove(key);
    }

    fn local_keys(&self) -> Vec<String> {
        self.profile.local.borrow().keys().cloned().collect()
    }

    fn entry(&self) -> HistoryEntry {
        self.entries.borrow()[self.current.get()].clone()
    }

    fn replace_entry(&self, entry: HistoryEntry) {
        self.entries.borrow_mut()[self.current.get()] = entry;
    }

    fn push_entry(&self, entry: HistoryEntry) {
        let mut entries = self.entries.borrow_mut();
        entries.truncate(self.current.get() + 1);
        entries.push(entry);
        self.current.set(entries.len() - 1);
    }

    fn now(&self) -> u64 {
        self.profile.clock.set(self.profile.clock.get() + 1);
        self.profile.clock.get()
    }

    fn unique_name(&self) -> String {
        self.now().to_string()
    }
}

pub struct Tab {
    window: Rc<Window>,
    pub session: Session,
}

fn unmarked(fragment: &str) -> HistoryEntry {
    HistoryEntry {
        fragment: fragment.into(),
        state: None,
    }
}

impl Tab {
    pub fn open(profile: &Rc<Profile>, fragment: &str) -> Self {
        let window = Rc::new(Window {
            profile: profile.clone(),
            own: Items::default(),
            entries: RefCell::new(vec![unmarked(fragment)]),
            current: Cell::new(0),
        });
        Self {
            session: Session::start(window.clone()),
            window,
        }
    }

    /// A first visit, in a browser of its own.
    pub fn first() -> Self {
        Self::open(&Rc::default(), "")
    }

    pub fn another(&self) -> Self {
        Self::open(&self.window.profile, "")
    }

    pub fn profile(&self) -> &Profile {
        &self.window.profile
    }

    pub fn inputs(&self) -> &InputSet {
        self.session.inputs()
    }

    pub fn matrix(&self) -> &str {
        let file = self.inputs().file(KnownPath::MATRIX);
        file.map_or(SAMPLE, |file| &file.text)
    }

    pub fn fragment(&self) -> String {
        self.window.entry().fragment
    }

    /// A change, and the pause after it.
    pub fn change(&mut self, intent: Intent) {
        self.session.apply(intent);
        self.session.save();
    }

    pub fn reload(&mut self) {
        self.session.close();
        self.session = Session::start(self.window.clone());
    }

    pub fn click(&mut self, fragment: &str) {
        self.window.push_entry(unmarked(fragment));
        self.session.follow_history();
    }

    /// Back with -1, and Forward with 1.
    pub fn travel(&mut self, steps: isize) {
        let to = self.window.current.get().checked_add_signed(steps);
        if let Some(to) = to.filter(|&to| to < self.window.entries.borrow().len()) {
            self.window.current.set(to);
            self.session.follow_history();
        }
    }

    pub fn drafts(&self) -> Vec<InputSet> {
        let drafts = self.session.drafts();
        drafts.iter().map(|saved| saved.inputs()).collect()
    }

    pub fn has_draft_with(&self, text: &str) -> bool {
        self.drafts().iter().any(|inputs| holds(inputs, text))
    }
}

pub fn holds(inputs: &InputSet, text: &str) -> bool {
    let fields = Mode::ALL.iter().flat_map(|&mode| inputs.form(mode).iter());
    let files = inputs.all_files().map(|(.., file)| &*file.text);
    let mut texts = fields.map(|(_, value)| value).chain(files);
    texts.any(|held| held.contains(text))
}

pub fn named(name: &str, text: &str) -> OpenFile {
    OpenFile::new(FileOrigin::Named(name.into()), text)
}

pub fn load(path: &str, text: &str) -> Intent {
    let file = named("mine", text);
    Intent::Load(FileSide::Head, vec![(path.into(), Some(file))])
}

pub fn edit_matrix(text: &str) -> Intent {
    Intent::Edit(KnownPath::MATRIX.into(), text.into())
}

/// A link that someone else made, in their browser.
pub fn link_of(mode: Mode, intent: Intent) -> String {
    let mut tab = Tab::open(&Rc::default(), mode.name());
    tab.change(intent);
    tab.session.share().unwrap()
}

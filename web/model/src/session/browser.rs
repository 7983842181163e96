//! What a session needs of the browser. The page gives the real one, and tests a model.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageArea {
    /// Shared by all tabs, and kept between visits.
    Local,
    /// This tab's own, and kept over a reload.
    Tab,
}

/// One stop of the Back button.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HistoryEntry {
    /// The address after its `#`.
    pub fragment: String,
    /// Names the work that was open. None in an entry that a link has just made.
    pub state: Option<String>,
}

pub trait Browser {
    fn read(&self, area: StorageArea, key: &str) -> Option<String>;
    /// False when storage is full or turned off.
    fn write(&self, area: StorageArea, key: &str, value: &str) -> bool;
    fn remove(&self, area: StorageArea, key: &str);
    fn local_keys(&self) -> Vec<String>;

    fn entry(&self) -> HistoryEntry;
    fn replace_entry(&self, entry: HistoryEntry);
    fn push_entry(&self, entry: HistoryEntry);

    /// Milliseconds since 1970.
    fn now(&self) -> u64;
    /// A name that no tab has made before.
    fn unique_name(&self) -> String;
}

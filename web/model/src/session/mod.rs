//! The page's state without the page: a user's inputs, and their drafts, links and history.
//!
//! An [`InputSet`] holds the inputs of every mode. A [`Session`] is one browser tab: it changes the open
//! inputs, and keeps every text that the user typed on screen or in a draft. `docs/links.md`
//! describes what is stored.

mod browser;
mod drafts;
mod feeding;
mod file;
mod gate_form;
mod gate_sources;
mod history;
mod input_set;
mod intake;
mod migration;
mod mode;
mod placing;
mod progress;
mod stored;
mod tab_state;
mod title;
mod typed_change;
mod workflows;

pub use browser::{Browser, HistoryEntry, StorageArea};
pub use drafts::SavedDraft;
pub use feeding::NO_DIFF;
pub use file::{FileOrigin, FileSide, OpenFile, as_edited, public_address};
pub use gate_form::{GateField, GateView};
pub use history::Session;
pub(crate) use input_set::EXAMPLE_REMARK;
pub use input_set::{EXAMPLE_ENTRY, InputSet, Intent};
pub use intake::Placement;
pub use mode::Mode;
pub use placing::{is_placeable, is_read_from_folder, path_by_content};
pub use typed_change::ChangeField;

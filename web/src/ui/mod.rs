//! The parts that every mode shares. Those without state are plain functions, which weigh less
//! than components.

mod controls;
mod copy;
mod dialog;
mod files;
mod hooks;
mod icon;
mod menu;
mod row_heights;
mod row_scrolling;
mod shared;
mod splitter;
pub mod steady;
mod text;
mod windowed;

pub use controls::{Choice, button, icon_button, rove, select, tabs, text_input};
pub use copy::{Toast, copy, snippet, toast};
pub use dialog::Dialog;
pub use files::{Picked, file_button, read_blob, use_dropped_files};
pub use hooks::{use_narrow, use_size, use_window_event};
pub use icon::{Icon, icon};
pub use menu::{Menu, MenuItem};
pub use shared::Shared;
pub use splitter::splitter;
pub use text::{Tone, badge, empty, notice, prose};
pub use windowed::Windowed;

//! Teaching the format: an entry expanded one step at a time, controls that edit it, and lessons.

mod controls;
mod lessons;
mod stages;
mod story;

pub use controls::{Control, Setting, controls};
pub use lessons::{Goal, Lesson, lessons};
pub use stages::{Change, Item, Row, Stage, stages};

/// The entry that the walk starts from.
pub const ANNOTATED_EXAMPLE: &str = include_str!("../../../static/lessons/annotated-example.yaml");

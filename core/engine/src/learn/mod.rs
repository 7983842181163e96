//! Teaching the format: an entry expanded one step at a time, controls that edit it, and lessons.

mod controls;
mod job_stages;
mod lessons;
mod stage;
mod story;
mod tag_stages;

pub use controls::{Control, Setting, controls};
pub use lessons::{Lesson, LessonGoal, lessons};
pub use stage::{ItemChange, Stage, StageItem, StageRow};

use fanout_matrix::{EntryIndex, Plan};
use job_stages::{job_stages, last_stage};

use story::Story;
use tag_stages::{before_crossing, tag_stages};

/// The entry that the walk starts from.
pub const ANNOTATED_EXAMPLE: &str =
    include_str!("../../../../static/lessons/annotated-example.yaml");

/// The nine stages, or none for an entry that CI rejects. All are read from the expander's trace.
pub fn stages(plan: &Plan, index: EntryIndex) -> Vec<Stage> {
    let Some(entry) = plan.entries.get(index).filter(|entry| entry.is_valid) else {
        return Vec::new();
    };
    let (matrix, story) = (plan.matrix(), Story::of(plan, index));
    let mut stages = before_crossing(matrix, entry);
    stages.extend(tag_stages(&story));
    stages.extend(job_stages(&story));
    stages.push(last_stage(&story));
    stages
}

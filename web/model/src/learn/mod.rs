//! Teaching the format: an entry expanded one step at a time, controls that edit it, and lessons.

mod controls;
mod field_edits;
mod job_stages;
mod lessons;
mod notes;
mod offered;
mod stage;
mod tag_stages;
mod trace;

pub use controls::{FieldSwitches, ValueSwitch, switches};
pub use lessons::{Lesson, LessonGoal, lessons};
pub use stage::{ItemChange, StageItem, StageRow, WalkStage};

use std::rc::Rc;

use fanout_engine::{Repository, TextCursor};
use fanout_matrix::{EntryIndex, Plan};

use job_stages::{job_stages, last_stage};

use tag_stages::{before_crossing, tag_stages};
use trace::EntryTrace;

/// The entry that the walk starts from.
pub const ANNOTATED_EXAMPLE: &str =
    include_str!("../../../../static/lessons/annotated-example.yaml");

/// The nine stages, or none for an entry that CI rejects. All are read from the expander's trace.
pub fn stages(plan: &Plan, index: EntryIndex) -> Vec<WalkStage> {
    let Some(entry) = plan.entries.get(index).filter(|entry| entry.is_valid) else {
        return Vec::new();
    };
    let (matrix, trace) = (plan.matrix(), EntryTrace::of(plan, index));
    let mut stages = before_crossing(matrix, entry);
    stages.extend(tag_stages(&trace));
    stages.extend(job_stages(&trace));
    stages.push(last_stage(&trace));
    stages
}

/// The entry that the cursor is in, or else the one on whose first or last line it stands.
pub fn entry_near(plan: &Plan, (source, offset): TextCursor) -> Option<EntryIndex> {
    let text = plan.workspace.source(source);
    plan.entry_at(source, offset).or_else(|| {
        plan.entries.position(|entry| {
            let span = entry.span();
            let lines = || text.line_at(span.start).to(text.line_at(span.end));
            span.source == source && lines().touches(source, offset)
        })
    })
}

/// The jobs of the entries beside the matrix, under whichever workflow's name they were pasted.
pub fn learners_plan(repository: &Repository) -> Rc<Plan> {
    let shown = repository.plan(fanout_matrix::OVERRIDE);
    repository.plan(&lessons::learners_workflow(&shown.workspace))
}

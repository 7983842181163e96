//! Which entry is being followed through its expansion, and which step is on show.

use std::rc::Rc;

use fanout_engine::TextCursor;
use fanout_matrix::{EntryIndex, Plan};
use fanout_model::{Fields, WalkStage, entry_near, stages};
use yew::prelude::*;

use crate::ui::Shared;
use crate::workbench::Panes;

/// The field that holds the step, counted from 1.
pub const STEP: &str = "step";

pub struct Walk {
    pub plan: Shared<Plan>,
    /// The entry that was last picked or that the cursor last moved into, or else the first.
    pub entry: EntryIndex,
    pub onpick: Callback<EntryIndex>,
    pub stages: Rc<Vec<WalkStage>>,
    pub step: usize,
}

#[hook]
pub fn use_walk(plan: &Shared<Plan>, cursor: Option<TextCursor>, fields: &Fields) -> Walk {
    // A switch moves the text under the cursor's offset, so only a new offset changes the entry.
    let followed = use_mut_ref(|| EntryIndex::from_usize(0));
    use_memo(cursor, |cursor| {
        if let Some(entry) = cursor.and_then(|cursor| entry_near(plan, cursor)) {
            followed.replace(entry);
        }
    });
    let last = EntryIndex::from_usize(plan.entries.len().saturating_sub(1));
    let entry = last.min(*followed.borrow());
    let redraw = use_force_update();
    let stages = use_memo((plan.clone(), entry), |(plan, entry)| stages(plan, *entry));
    let asked = fields.text(STEP).parse().unwrap_or(1usize);
    Walk {
        plan: plan.clone(),
        entry,
        onpick: Callback::from(move |entry| {
            followed.replace(entry);
            redraw.force_update();
        }),
        step: asked.min(stages.len()).saturating_sub(1),
        stages,
    }
}

impl Walk {
    pub fn stage(&self) -> Option<&WalkStage> {
        self.stages.get(self.step)
    }

    /// Highlights the fields that cause this step.
    pub fn light(&self, panes: &mut Panes) {
        let stage = self.stage().filter(|_| !panes.repository.is_stale());
        panes.highlights = stage.map(|stage| stage.lit.clone()).unwrap_or_default();
    }
}

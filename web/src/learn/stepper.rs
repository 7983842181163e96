//! The stages of one entry's expansion, one at a time.

use std::rc::Rc;

use fanout_engine::matrix::{EntryIndex, JobIndex, Plan};
use fanout_engine::syntax::thousands;
use fanout_engine::{Fields, ItemChange, Stage, StageItem, StageRow, TextCursor, stages};
use yew::prelude::*;

use crate::results::{JobList, no_jobs, place};
use crate::ui::{Shared, prose};
use crate::workbench::Panes;

/// The field that holds the step, counted from 1.
const STEP: &str = "step";

pub struct Walk {
    pub plan: Shared<Plan>,
    /// The entry that the cursor is in, or else the first.
    pub entry: EntryIndex,
    stages: Rc<Vec<Stage>>,
    step: usize,
}

#[hook]
pub fn use_walk(plan: &Shared<Plan>, cursor: Option<TextCursor>, fields: &Fields) -> Walk {
    let entry = cursor
        .and_then(|(source, offset)| plan.entry_at(source, offset))
        .unwrap_or(EntryIndex::new(0));
    let stages = use_memo((plan.clone(), entry), |(plan, entry)| stages(plan, *entry));
    let step = fields
        .text(STEP)
        .parse()
        .unwrap_or(1usize)
        .min(stages.len())
        .saturating_sub(1);
    Walk {
        plan: plan.clone(),
        entry,
        stages,
        step,
    }
}

pub fn introduction() -> Html {
    html! {
        <div class="learn-text stack">
            <h2>{"From one entry to its jobs"}</h2>
            <p>{"Follow CI through this entry, a step at a time. Change it, or paste your own: the steps follow."}</p>
        </div>
    }
}

impl Walk {
    pub fn stage(&self) -> Option<&Stage> {
        self.stages.get(self.step)
    }

    /// Highlights the fields that cause this step.
    pub fn light(&self, panes: &mut Panes) {
        panes.highlights = self
            .stage()
            .filter(|_| !panes.engine.is_stale())
            .map(|stage| stage.lit.clone())
            .unwrap_or_default();
    }

    pub fn view(&self, panes: &Panes, fields: &Fields, onfields: &Callback<Fields>) -> Html {
        let Some(stage) = self.stage() else {
            return html! { <section class="stepper pane" aria-label="Steps">{no_jobs(&self.plan)}</section> };
        };
        let go = |step: usize| {
            let fields = fields.clone();
            onfields.reform(move |_: MouseEvent| {
                fields
                    .clone()
                    .with_unless(STEP, &(step + 1).to_string(), "1")
            })
        };
        let stops = self.stages.iter().enumerate().map(|(step, stage)| {
            html! {
                <li class={classes!((step < self.step).then_some("passed"))}>
                    <button type="button" aria-current={(step == self.step).then_some("step")} onclick={go(step)}>
                        <span class="stop-name">{stage.title}</span>{" "}
                        <span class="stop number">{thousands(stage.jobs)}<span>{if stage.jobs == 1 { " job" } else { " jobs" }}</span></span>
                    </button>
                </li>
            }
        });
        let onreveal = panes.onreveal();
        let notes = stage.notes.iter().map(|note| html! { <li>{prose(&note.text)}{" "}{place(&self.plan.workspace, note.span, &onreveal)}</li> });
        let is_last = self.step + 1 == self.stages.len();
        let so_far = match is_last {
            true => {
                html! { <JobList plan={self.plan.clone()} lit={Shared::new(self.own_jobs())} /> }
            }
            false => so_far(stage),
        };
        // The ends lead round, so that a button never vanishes from under the focus.
        let (next, label) = if is_last {
            (0, "Start again")
        } else {
            (self.step + 1, "Next")
        };
        html! {
            <section class={classes!("stepper", "pane", panes.engine.is_stale().then_some("stale"))} aria-label="Steps">
                <ol class="stops plain-list" aria-label="Jobs after each step">{for stops}</ol>
                <div class="stage stack" aria-live="polite">
                    <div class="row">
                        <h2>{stage.title}</h2>
                        <span class="muted spacer">{format!("Step {} of {}", self.step + 1, self.stages.len())}</span>
                        <button type="button" class="button" aria-disabled={(self.step == 0).to_string()} onclick={go(self.step.saturating_sub(1))}>{"Back"}</button>
                        <button type="button" class="button primary" onclick={go(next)}>{label}</button>
                    </div>
                    <p class="rule">{prose(stage.rule)}</p>
                    <ul class="notes">
                        {for notes}
                        if stage.notes.is_empty() && self.step > 0 && !is_last { <li class="muted">{"This step leaves this entry as it is."}</li> }
                    </ul>
                </div>
                <h3 class="eyebrow tally">{&stage.tally}{panes.engine.is_stale().then_some(" (before the last edit)")}</h3>
                <div class="view">{so_far}</div>
            </section>
        }
    }

    /// This entry's jobs, to set apart when the table has other entries' too.
    fn own_jobs(&self) -> Vec<JobIndex> {
        if self.plan.entries.len() > 1 {
            self.plan.jobs_of(self.entry)
        } else {
            Vec::new()
        }
    }
}

fn so_far(stage: &Stage) -> Html {
    let row = |row: &StageRow| {
        html! {
            <li>
                <div class="items">{for row.tags.iter().map(item)}</div>
                <div class="items jobs">{for row.jobs.iter().map(item)}{row.jobs.is_empty().then_some("no job")}</div>
            </li>
        }
    };
    let hidden = stage.combinations - stage.rows.len();
    html! {
        <div class="so-far scroll" tabindex="0" role="group" aria-label="The jobs so far">
            if !stage.shared.is_empty() { <div class="items shared">{for stage.shared.iter().map(item)}</div> }
            <ul class="branches plain-list">{for stage.rows.iter().map(row)}</ul>
            if hidden > 0 { <p class="muted">{format!("And {} more.", thousands(hidden))}</p> }
        </div>
    }
}

fn item(item: &StageItem) -> Html {
    let (class, word) = match item.change {
        ItemChange::None => ("item", None),
        ItemChange::Made => ("item made", Some(" (new)")),
        ItemChange::Removed => ("item removed", Some(" (removed)")),
    };
    html! {
        <code {class}>
            if !item.tag.is_empty() { <span>{&item.tag}{" "}</span> }
            <b>{&item.text}</b><span class="visually-hidden">{word}</span>
        </code>
    }
}

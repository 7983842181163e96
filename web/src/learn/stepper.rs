//! The stages of one entry's expansion, one at a time.

use fanout_matrix::JobIndex;
use fanout_model::{Fields, ItemChange, StageItem, StageRow, WalkStage};
use fanout_syntax::{counted, thousands};
use yew::prelude::*;

use super::walk::{STEP, Walk};
use crate::results::{PlanJobList, no_jobs, place, unreadable};
use crate::ui::{Shared, empty, prose, rove};
use crate::workbench::Panes;

pub fn introduction() -> Html {
    html! {
        <div class="learn-text stack">
            <h2>{"From one entry to its jobs"}</h2>
            <p>{"Follow CI through this entry, a step at a time. Change it, or paste your own: the steps follow."}</p>
        </div>
    }
}

impl Walk {
    pub fn view(&self, panes: &Panes, fields: &Fields, onfields: &Callback<Fields>) -> Html {
        let is_stale = panes.repository.is_stale();
        let Some(stage) = self.stage() else {
            let why = if is_stale {
                unreadable()
            } else {
                no_jobs(&self.plan)
            };
            return html! { <section class="stepper pane" aria-label="Steps">{why}</section> };
        };
        let go = |step: usize| {
            let (fields, number) = (fields.clone(), (step + 1).to_string());
            onfields.reform(move |_: MouseEvent| fields.clone().with_unless(STEP, &number, "1"))
        };
        let stops = self.stages.iter().enumerate().map(|(step, stage)| {
            let is_current = step == self.step;
            html! {
                <li class={classes!((step < self.step).then_some("passed"))}>
                    <button type="button" aria-current={is_current.then_some("step")}
                        tabindex={if is_current { "0" } else { "-1" }} onclick={go(step)}>
                        <span class="stop-name">{stage.title}</span>{" "}
                        <span class="stop number">{counted(stage.jobs, "job")}</span>
                    </button>
                </li>
            }
        });
        let onkeydown = |event| rove(&event, ".stops", ["ArrowLeft", "ArrowRight"]);
        let is_last = self.step + 1 == self.stages.len();
        // The ends lead round, so that a button never vanishes from under the focus.
        let (next, label) = match is_last {
            true => (0, "Start again"),
            false => (self.step + 1, "Next"),
        };
        let outcome = match is_last {
            true if stage.jobs == 0 => empty(
                "No jobs",
                "This entry is left with none. The counts above show the step that takes them.",
            ),
            true => {
                html! { <PlanJobList plan={self.plan.clone()} lit={Shared::new(self.own_jobs())} onreveal={panes.onreveal()} /> }
            }
            false => html! { <div class="view">{so_far(stage)}</div> },
        };
        html! {
            <section class={classes!("stepper", "pane", is_stale.then_some("stale"))} aria-label="Steps">
                <ol class="stops plain-list" aria-label="Jobs after each step" {onkeydown}>{for stops}</ol>
                <div class="stage stack" aria-live="polite">
                    <div class="row">
                        <h2>{stage.title}</h2>
                        <span class="muted spacer">{format!("Step {} of {}", self.step + 1, self.stages.len())}</span>
                        <button type="button" class="button" aria-disabled={(self.step == 0).to_string()} onclick={go(self.step.saturating_sub(1))}>{"Back"}</button>
                        <button type="button" class="button primary" onclick={go(next)}>{label}</button>
                    </div>
                    <p class="rule">{prose(stage.rule)}</p>
                    {self.notes(stage, panes, self.step > 0 && !is_last)}
                </div>
                <h3 class="eyebrow tally">{&stage.tally}{is_stale.then_some(" (before the last edit)")}</h3>
                {outcome}
            </section>
        }
    }

    fn notes(&self, stage: &WalkStage, panes: &Panes, can_change_entry: bool) -> Html {
        let onreveal = panes.onreveal();
        let notes = stage.notes.iter().map(|note| {
            html! { <li>{prose(&note.text)}{" "}{place(&self.plan.workspace, note.span, &onreveal)}</li> }
        });
        html! {
            <ul class="notes">
                {for notes}
                if stage.more_notes > 0 { <li class="muted">{format!("And {}.", counted(stage.more_notes, "more note"))}</li> }
                if stage.notes.is_empty() && can_change_entry { <li class="muted">{"This step leaves this entry as it is."}</li> }
            </ul>
        }
    }

    /// This entry's jobs, to set apart when the table has other entries' too.
    fn own_jobs(&self) -> Vec<JobIndex> {
        if self.plan.entries.len() == 1 {
            return Vec::new();
        }
        self.plan.jobs_of(self.entry)
    }
}

fn so_far(stage: &WalkStage) -> Html {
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

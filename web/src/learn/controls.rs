//! A switch for each value of each field, to change the entry without typing.

use std::rc::Rc;

use fanout_matrix::{ENTRY_ID, EntryIndex, Plan};
use fanout_model::{FieldSwitches, ValueSwitch, switches};
use fanout_syntax::{Span, apply_fixes};
use yew::prelude::*;

use super::walk::Walk;
use crate::ui::{Choice, Shared, rove, select, steady};
use crate::workbench::Panes;

pub fn controls(walk: &Walk, panes: &Panes, onentry: &Callback<AttrValue>) -> Html {
    let lit = walk
        .stage()
        .map(|stage| stage.lit.clone())
        .unwrap_or_default();
    html! {
        <Switches plan={walk.plan.clone()} entry={walk.entry} onpick={walk.onpick.clone()} {lit}
            is_stale={panes.repository.is_stale()} onentry={onentry.clone()} />
    }
}

#[derive(Properties, PartialEq)]
struct SwitchesProps {
    plan: Shared<Plan>,
    entry: EntryIndex,
    onpick: Callback<EntryIndex>,
    lit: Vec<Span>,
    /// While the text is broken, an edit's places are out of date.
    is_stale: bool,
    onentry: Callback<AttrValue>,
}

/// What the last click left, so that the switches stay as they were until the text is typed in.
struct LastClick {
    text: AttrValue,
    entry: EntryIndex,
    fields: Rc<Vec<FieldSwitches>>,
}

#[component]
fn Switches(props: &SwitchesProps) -> Html {
    let (last, node) = (use_mut_ref(|| None::<LastClick>), use_node_ref());
    let (workspace, index) = (&props.plan.workspace, props.entry);
    let entry = props.plan.entries.get(index);
    let Some(entry) = entry.filter(|entry| entry.span().source == ENTRY_ID) else {
        return Html::default();
    };
    let earlier = last.borrow().as_ref().and_then(|last| {
        let is_current = last.entry == index && *last.text == *workspace.source(ENTRY_ID).text;
        is_current.then(|| last.fields.clone())
    });
    let fields = Rc::new(switches(workspace, entry, &earlier.unwrap_or_default()));
    let (workspace, shown, section) = (workspace.clone(), fields.clone(), node.clone());
    let onclick = props.onentry.reform(move |(field, place): (usize, usize)| {
        section.cast().iter().for_each(steady::hold_still);
        let edit = &shown[field].switches[place].toggle;
        let text = AttrValue::from(apply_fixes(&workspace.source(ENTRY_ID).text, [edit]).0);
        last.replace(Some(LastClick {
            text: text.clone(),
            entry: index,
            fields: shown.clone(),
        }));
        text
    });
    let rows = fields.iter().enumerate().map(|(row, field)| {
        let is_lit = field.span.is_some_and(|key| props.lit.iter().any(|lit| lit.contains(key)));
        let buttons = field.switches.iter().enumerate();
        let buttons = buttons.map(|(place, one)| switch(one, (row, place), &onclick, props.is_stale));
        html! {
            <div class={classes!("control", is_lit.then_some("lit"))} role="group" aria-label={field.tag}>
                <code>{field.tag}</code><div>{for buttons}</div>
            </div>
        }
    });
    let onkeydown = |event: KeyboardEvent| {
        rove(&event, "[role=toolbar]", ["ArrowLeft", "ArrowRight"]);
        rove(&event, "[role=toolbar]", ["ArrowUp", "ArrowDown"]);
    };
    html! {
        <section ref={node} class="learn-controls" aria-label="Fields">
            <div class="row">
                {entry_picker(props)}
                if !fields.is_empty() {
                    <p class="muted small">{"Switch values on and off. Two make a list; a dashed one is the default."}</p>
                }
            </div>
            if !fields.is_empty() { <div role="toolbar" aria-label="Values" {onkeydown}>{for rows}</div> }
        </section>
    }
}

/// Says which of several entries the steps follow and the switches edit.
fn entry_picker(props: &SwitchesProps) -> Option<Html> {
    let entries = &props.plan.entries;
    let choices = entries.iter().enumerate().map(|(place, entry)| {
        let line = props.plan.workspace.line(entry.span());
        Choice::new(
            place.to_string(),
            format!("Entry {}, on line {line}", place + 1),
        )
    });
    let onchange = props
        .onpick
        .reform(|place: String| EntryIndex::from_usize(place.parse().unwrap_or(0)));
    let chosen = props.entry.index().to_string();
    (entries.len() > 1).then(|| select("Follow", &choices.collect::<Vec<_>>(), &chosen, onchange))
}

/// Tab stops at the first alone; the arrow keys reach the others.
fn switch(
    switch: &ValueSwitch,
    place: (usize, usize),
    onclick: &Callback<(usize, usize)>,
    disabled: bool,
) -> Html {
    html! {
        <button type="button" class={classes!("button", "compact", switch.is_default.then_some("default"))} {disabled}
            tabindex={if place == (0, 0) { "0" } else { "-1" }} aria-pressed={switch.is_on.to_string()}
            title={switch.is_default.then_some("The default")} onclick={onclick.reform(move |_| place)}>
            {switch.label()}
        </button>
    }
}

//! The `inputs` of a dispatched or a called workflow.

use fanout_syntax::Checked;

use crate::datum::{Datum, Record};
use crate::event::{Occasion, UsualEvent};
use crate::expression::{Contexts, Template};
use crate::workflow::{DeclaredInput, EventTrigger, InputKind, converted, typed_input};

fn default_of(input: &DeclaredInput, contexts: &Contexts) -> Checked<Datum> {
    let default = input
        .default
        .as_ref()
        .map(|default| default.evaluate(contexts));
    Ok(converted(
        input.kind,
        &default.transpose()?.unwrap_or_default(),
    ))
}

pub(super) fn of_call(
    trigger: &EventTrigger,
    with: Option<&Template>,
    contexts: &Contexts,
) -> Checked<Datum> {
    let mut inputs = Record::default();
    for input in &trigger.inputs {
        contexts.effort.spend(trigger.inputs.len(), trigger.span)?;
        let value = match with.and_then(|with| with.pair(&input.name)) {
            Some((_, value)) => typed_input(input, value.evaluate(contexts)?, value.span)?,
            None => default_of(input, contexts)?,
        };
        inputs.set(&input.name, value);
    }
    Ok(inputs.into())
}

/// The `github` and `inputs` of the workflow that an event starts.
pub(super) fn of_event(occasion: &Occasion, contexts: &Contexts) -> (Datum, Datum) {
    let Occasion {
        file,
        facts,
        github,
        ..
    } = occasion;
    let event = github.at("event_name");
    let takes_inputs = |trigger: &&EventTrigger| match event.as_text() {
        // A workflow that is supposed to have started may have been called by any event.
        Some(name) if occasion.trigger().is_some() || !facts.started => trigger.event == name,
        _ => true,
    };
    let declared = file
        .triggers
        .iter()
        .filter(takes_inputs)
        .flat_map(|trigger| &trigger.inputs);
    let mut inputs = facts.inputs.clone();
    for input in declared {
        let takes_default = facts.event == Some(UsualEvent::Dispatch)
            || (facts.assume_empty && input.default.is_some());
        let value = match facts.inputs.get(&input.name) {
            Some(given) => Some(converted(input.kind, given)),
            None => default_of(input, contexts)
                .ok()
                .filter(|_| input.is_optional() && takes_default),
        };
        let value = value.unwrap_or_else(|| facts.awaited(&format!("inputs.{}", input.name)));
        inputs.set(&input.name, value);
    }
    let mut github = github.as_record().cloned().unwrap_or_default();
    let payload = github.get("event").and_then(Datum::as_record).cloned();
    if let Some(mut payload) = payload.filter(|_| event.as_text() == Some("workflow_dispatch")) {
        // The payload has the same inputs, each as text.
        let as_text = inputs
            .entries
            .iter()
            .map(|(name, value)| (&**name, converted(InputKind::Text, value)));
        if payload.get("inputs").and_then(Datum::as_record).is_none() {
            payload.set("inputs", Datum::record(as_text));
        }
        github.set("event", payload.into());
    }
    (github.into(), inputs.into())
}

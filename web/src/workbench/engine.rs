//! The engine, joined to the page's clock.

use std::rc::Rc;

use fanout_engine::{Engine, KnownPath, Text};
use gloo::timers::callback::Timeout;
use yew::prelude::*;

use crate::ui::{Choice, select};

/// Longer than the gap between a typist's keys, so that the checks do not delay the next one.
const PAUSE_MS: u32 = 250;
/// By when a keystroke has been painted, so that freeing what it replaced delays nothing.
const PAINTED_MS: u32 = 40;

/// Calls `onpause` once typing pauses with the checks behind; it should settle the engine.
#[hook]
pub fn use_pause(engine: &Engine, onpause: Callback<()>) {
    let freeing = use_mut_ref(|| None::<Timeout>);
    use_effect_with(engine.clone(), move |engine| {
        let pause = (engine.lags()).then(|| Timeout::new(PAUSE_MS, move || onpause.emit(())));
        let replaced = engine.clone();
        move || {
            drop(pause);
            freeing.replace(Some(Timeout::new(PAINTED_MS, move || drop(replaced))));
        }
    });
}

/// An engine that follows an entry's editor, against a matrix that holds still.
#[hook]
pub fn use_trial(matrix: Option<Text>, entry: AttrValue) -> Rc<Engine> {
    let held = use_mut_ref(Engine::default);
    use_memo(matrix, |matrix| {
        held.replace(Engine::default().with(KnownPath::MATRIX, matrix.clone()));
    });
    let mut engine = held.borrow().clone();
    engine.edit(KnownPath::ENTRY, entry.as_str());
    held.replace(engine.clone());
    let redraw = use_force_update();
    let onpause = Callback::from(move |()| {
        held.borrow_mut().settle();
        redraw.force_update();
    });
    use_pause(&engine, onpause);
    use_memo(engine, Engine::clone)
}

/// The count of the workflow on show stands beside the picker, which so holds still while one types.
pub fn workflow_picker(engine: &Engine, workflow: &str, onchange: Callback<String>) -> Html {
    let choices = engine.workflow_tallies().into_iter().map(|tally| {
        let note = (&*tally.name != workflow).then(|| tally.label());
        Choice::new(tally.name.clone(), tally.name).with_note(note)
    });
    let choices: Vec<_> = choices.collect();
    if choices.is_empty() {
        Html::default()
    } else {
        select("Workflow", &choices, workflow, onchange)
    }
}

//! The engine, joined to the page's clock.

use std::rc::Rc;

use fanout_engine::{KnownPath, Repository, Text};
use gloo::timers::callback::Timeout;
use yew::prelude::*;

use crate::ui::{Choice, select};

/// Longer than the gap between a typist's keys, so that the checks do not delay the next one.
const PAUSE_MS: u32 = 250;
/// By when a keystroke has been painted, so that freeing what it replaced delays nothing.
const PAINTED_MS: u32 = 40;

/// Calls `onpause` once typing pauses with the checks behind; it should settle the engine.
#[hook]
pub fn use_pause(repository: &Repository, onpause: Callback<()>) {
    let freeing = use_mut_ref(|| None::<Timeout>);
    use_effect_with(repository.clone(), move |repository| {
        let pause = (repository.lags()).then(|| Timeout::new(PAUSE_MS, move || onpause.emit(())));
        let replaced = repository.clone();
        move || {
            drop(pause);
            freeing.replace(Some(Timeout::new(PAINTED_MS, move || drop(replaced))));
        }
    });
}

/// A repository that follows an entry's editor, against a matrix that holds still.
#[hook]
pub fn use_entry_repository(matrix: Option<Text>, entry: AttrValue) -> Rc<Repository> {
    let held = use_mut_ref(Repository::default);
    use_memo(matrix, |matrix| {
        held.replace(Repository::default().with(KnownPath::MATRIX, matrix.clone()));
    });
    let mut repository = held.borrow().clone();
    repository.edit(KnownPath::ENTRY, entry.as_str());
    held.replace(repository.clone());
    let redraw = use_force_update();
    let onpause = Callback::from(move |()| {
        held.borrow_mut().settle();
        redraw.force_update();
    });
    use_pause(&repository, onpause);
    use_memo(repository, Repository::clone)
}

/// The count of the workflow on show stands beside the picker, which so holds still while one types.
pub fn workflow_picker(
    repository: &Repository,
    workflow: &str,
    onchange: Callback<String>,
) -> Html {
    let choices = repository.workflow_tallies().into_iter().map(|tally| {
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

//! The playground: an entry and a matrix on the left, and what CI would run on the right.

mod changes;
mod fetch;
mod inputs;
mod intake;
mod load_dialog;
mod loaded;
mod stored;
mod whole_file;
mod work;

pub use stored::against_sample;

use fanout_engine::Text;
use fanout_engine::matrix::MATRIX_ID;
use fanout_engine::syntax::Severity;
use yew::prelude::*;

use crate::results::Results;
use crate::shell::{use_restored, use_saved};
use crate::ui::{Shared, empty, splitter};
use crate::workbench::{use_engine, use_panes, workflow_picker};
use intake::use_intake;
use work::{Change, Work};

const INPUTS_PERCENT: i32 = 38;

#[component]
pub fn Playground() -> Html {
    let restored = use_restored();
    let work = use_reducer(|| Work::restore(&restored));
    let (saved, dispatcher) = (work.clone(), work.dispatcher());
    use_saved(work.revision, move |purpose| saved.fields(purpose));
    let change = Callback::from(move |change| dispatcher.dispatch(change));
    let onsettings = use_memo((), |()| change.reform(Change::Settings));

    let loaded = use_memo(work.loaded.clone(), |loaded| loaded.to_text());
    let file = (work.awaited.is_none()).then(|| (Text::clone(&loaded), work.matrix.clone()));
    let engine = use_engine(file, work.entry.clone());
    let picked = engine.workflow(&work.workflow);
    let (workflow, lit) = engine
        .under(work.cursor)
        .unwrap_or((picked.clone(), Vec::new()));
    let (follow, followed) = (
        change.clone(),
        (workflow != picked).then(|| workflow.to_string()),
    );
    use_effect(move || {
        followed
            .into_iter()
            .for_each(|name| follow.emit(Change::Follow(name)))
    });
    let plan = Shared(engine.plan(&workflow));
    let panes = use_panes(&engine, &plan, &work.settings);
    // The workflow on show is brought into sight when a file is loaded, or one is picked.
    let (editor, heading) = (
        panes.handle(MATRIX_ID).clone(),
        engine
            .workspace()
            .workflow(&workflow)
            .map(|found| found.key),
    );
    let is_picked = work.cursor.is_none();
    use_effect_with((work.loaded.clone(), workflow.clone()), move |_| {
        heading
            .filter(|_| is_picked)
            .into_iter()
            .for_each(|span| editor.scroll_to(span));
    });
    let intake = use_intake(&work, &change);
    let split = use_state_eq(|| INPUTS_PERCENT);
    let set_split = split.setter();

    let diff = html! {
        <changes::Changes old={Shared(engine.baseline(&workflow).unwrap_or_else(|| plan.0.clone()))} plan={plan.clone()} workflow={workflow.clone()}
            onrebase={work.is_edited().then(|| change.reform(|()| Change::Rebase))} />
    };
    let results = match (&work.awaited, &work.trouble) {
        (Some(_), None) => empty("Fetching the link's matrix…", &work.loaded.origin.label()),
        (Some(_), Some(_)) => empty(
            "The link's matrix is missing",
            "Its jobs depend on it. Try again, or load another.",
        ),
        (None, _) => html! {
            <Results {plan} settings={work.settings.clone()} onsettings={(*onsettings).clone()}
                lead={workflow_picker(&engine, &workflow, change.reform(Change::Workflow))} usual={engine.pull_request().map(Shared)}
                warnings={engine.checks().count(Severity::Warning)} stale={engine.is_stale()}
                lit={Shared::new(lit)} onreveal={panes.onreveal()}
                diff={(diff, work.is_edited().then(|| "edited".to_owned()))} />
        },
    };
    html! {
        <div class="playground" style={format!("--split:{}%", *split)}>
            <div class="inputs">
                {inputs::entry_pane(&work, &panes, &intake)}
                {inputs::matrix_pane(&work, &panes, &intake)}
                if work.awaited.is_none() { {panes.problems()} }
            </div>
            {splitter(*split, Callback::from(move |percent| set_split.set(percent)))}
            {results}
            {intake.overlays}
        </div>
    }
}

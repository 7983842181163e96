//! The Gates mode: inputs on one side, and on the other what they run and whether it may ship.

mod cut;
mod files;
mod graph;
mod lesson;
mod parts;
mod preview;
mod route;
mod spots;
mod work;

use fanout_engine::PreviewMatrix;
use yew::prelude::*;

use self::parts::{div, element};
use self::work::{Inputs, View, Work};
use crate::shell::{Purpose, use_restored, use_saved};
use crate::ui::{Choice, Shared, tabs, use_dropped_file};

#[component]
pub fn Gates() -> Html {
    let restored = use_restored();
    let inputs = use_reducer(|| Inputs(Shared(restored)));
    let work = Work::new(&inputs);
    let saved = work.clone();
    use_saved(inputs.0.clone(), move |purpose| {
        saved.stored(purpose == Purpose::Link)
    });
    let matrix = use_memo(work.text(work::MATRIX).to_owned(), |text| {
        preview::matrix(text)
    });
    let dropped = work.clone();
    let dragging = use_dropped_file(Callback::from(move |picked| {
        files::place(&dropped, None, picked)
    }));
    let view = work.view();
    let (form, answer) = match view {
        View::Preview => (preview::form(&work), preview::answer(&work, &matrix)),
        View::Route => (route::form(&work), answer(&work, &matrix)),
        View::Cut => (cut::form(&work), answer(&work, &matrix)),
        View::Spots => (spots::form(), answer(&work, &matrix)),
        View::Lesson => (lesson::text(&work), answer(&lesson::scene(&work), &matrix)),
    };
    let choices = View::ALL.map(|(_, name, label)| Choice::new(name, label));
    html! {
        <div class={classes!("gates", dragging.then_some("dragging"))}>
            {div("gate-views", [tabs("Gates", &choices, view.name(), work.setter(work::VIEW))])}
            <div key={view.name()} class="gate-panes" role="tabpanel" aria-label={view.label()}>
                {element("section", "gate-inputs", [form, files::list(&work)])}
                <section class="gate-answer" aria-label="Answer" tabindex="0">{answer}</section>
            </div>
        </div>
    }
}

fn answer(work: &Work, matrix: &PreviewMatrix) -> Html {
    match work.view() {
        View::Cut => cut::answer(work),
        View::Spots => spots::answer(work, matrix),
        _ => route::answer(work),
    }
}

//! The Gates mode: inputs on one side, and on the other what they run and whether it may ship.

mod cut;
mod files;
mod form;
mod graph;
mod lesson;
mod parts;
mod preview;
mod route;
mod spots;

use fanout_model::{GateField, GateView};
use yew::prelude::*;

use self::form::GateForm;
use self::parts::{div, element};
use crate::intake::{awaiting, is_awaiting};
use crate::shell::AppProps;
use crate::ui::{Choice, tabs};

#[component]
pub fn Gates(AppProps { app }: &AppProps) -> Html {
    let form = GateForm::new(app);
    let view = form.view();
    let inputs = match view {
        GateView::Preview => preview::inputs(&form),
        GateView::Route => route::inputs(&form),
        GateView::Cut => cut::inputs(&form),
        GateView::Spots => spots::inputs(),
        GateView::Lesson => lesson::text(&form),
    };
    let answer = match view {
        GateView::Lesson => lesson::answer(&form),
        _ if is_awaiting(app) => awaiting(app),
        _ => html! { <>{files::sources(&form)}{answer(&form)}</> },
    };
    let choices = GateView::ALL.map(|(_, name, label)| Choice::new(name, label));
    html! {
        <div class="gates">
            {div("gate-views", [tabs("Gates", &choices, view.name(), form.setter(GateField::VIEW))])}
            <div key={view.name()} class="gate-panes" role="tabpanel" aria-label={view.label()}>
                {element("section", "gate-inputs", [inputs, files::list(&form)])}
                <section class="gate-answer" aria-label="Answer" tabindex="0">{answer}</section>
            </div>
        </div>
    }
}

fn answer(form: &GateForm) -> Html {
    match form.view() {
        GateView::Preview => preview::answer(form),
        GateView::Cut => cut::answer(form),
        GateView::Spots => spots::answer(form),
        GateView::Route | GateView::Lesson => route::answer(form, None),
    }
}

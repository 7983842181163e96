//! The Gates mode: inputs on one side, and on the other what they run and whether it may ship.

mod cut;
mod files;
mod form;
pub mod parts;
mod route;
mod spots;

use fanout_model::{GateField, GateView, InputSet};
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
        GateView::Route => route::inputs(&form),
        GateView::Cut => cut::inputs(&form),
        GateView::Spots => spots::inputs(),
    };
    let answer = match is_awaiting(app) {
        true => awaiting(app),
        false => html! { <>{files::sources(&form)}{answer(&form, None)}</> },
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

/// The answer for inputs that are only looked at, as in a lesson. `failing_leg` builds and fails.
pub fn scene(inputs: InputSet, failing_leg: Option<&'static str>) -> Html {
    answer(&GateForm::fixed(inputs), failing_leg)
}

fn answer(form: &GateForm, failing_leg: Option<&'static str>) -> Html {
    match form.view() {
        GateView::Cut => cut::answer(form),
        GateView::Spots => spots::answer(form),
        GateView::Route => route::answer(form, failing_leg),
    }
}

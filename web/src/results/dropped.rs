//! What does not run: the combinations that were dropped, and the answer for any job asked about.

use fanout_matrix::{Dropped, JobFilter, Plan, Selection, answer_in, ask};
use yew::prelude::*;

use super::ViewProps;
use super::answer::{answer, answer_box};
use crate::ui::{Shared, Tone, Windowed, empty, notice, prose, text_input};

const ROW_HEIGHT: usize = 48;

pub fn dropped(plan: &Shared<Plan>, view: &ViewProps) -> Html {
    let question = view.settings.text("question");
    let (count, listed, drawn) = (plan.losses.len(), plan.clone(), view.clone());
    let row = Callback::from(move |at| row(at, &listed, &drawn));
    let hint = "Such as: cub, test, msvc in pull_request";
    html! {
        <>
            <div class="toolbar">
                <b aria-hidden="true">{"Why is it missing?"}</b>
                {text_input("Why is it missing?", hint, question, view.setter("question", ""))}
            </div>
            {answer_box(if question.trim().is_empty() { Html::default() } else { reply(question, plan, view) })}
            if count == 0 && !plan.is_accepted() && plan.job_count() == 0 {
                {view.no_jobs()}
            } else if count == 0 {
                {empty("Nothing is dropped", "No rule under `exclude`, and no project filter, takes anything from these entries.")}
            } else {
                <Windowed label="Dropped combinations" {count} {row} row_height={ROW_HEIGHT} />
            }
        </>
    }
}

fn reply(question: &str, plan: &Plan, view: &ViewProps) -> Html {
    let workspace = &plan.workspace;
    match JobFilter::question(workspace, question) {
        Ok(question) if question.workflows.is_empty() => {
            answer(&answer_in(plan, &question.terms), view)
        }
        Ok(question) => {
            let answers = ask(workspace, &Selection::default(), &question);
            answers
                .iter()
                .map(|(_, found)| answer(found, view))
                .collect()
        }
        Err(advice) => notice(Tone::Info, prose(&advice)),
    }
}

fn row(at: usize, plan: &Plan, view: &ViewProps) -> Html {
    let dropped = Dropped::new(plan, &plan.losses[at]);
    let link = |span| view.place(span);
    let outcome = if dropped.is_whole {
        "Nothing runs"
    } else {
        "The rest runs"
    };
    let loss = format!("Loses {}: {}.", dropped.lost, dropped.reason);
    html! {
        <div class="dropped-row" role="listitem">
            <p><b>{&dropped.combination}</b>{" "}<span class="badge">{outcome}</span></p>
            {link(plan.entries[dropped.entry].span())}
            <p class="muted">{prose(&loss)}</p>
            {dropped.rule.map(link)}
        </div>
    }
}

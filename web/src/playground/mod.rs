//! The playground: an entry and a matrix on the left, and what CI would run on the right.

mod copying;
mod inputs;
mod review;
mod welcome;
mod workflow;

use fanout_engine::Repository;
use fanout_matrix::MATRIX_ID;
use fanout_model::{Fields, InputSet, Intent, Mode};
use fanout_syntax::Severity;
use yew::prelude::*;

use crate::intake::{LoadPurpose, awaiting, is_awaiting};
use crate::js;
use crate::results::{PAGE_VIEWS, Results, SETTINGS};
use crate::shell::{App, PageAction, use_reveal};
use crate::ui::{Shared, splitter};
use crate::workbench::{use_panes, workflow_picker};

const INPUTS_PERCENT: i32 = 38;
/// The field that names the workflow on show. Without it, that is the one that a pull request runs.
const WORKFLOW: &str = "workflow";

#[derive(Properties, PartialEq)]
pub struct PlaygroundProps {
    pub app: App,
    /// Opens the dialog that loads files.
    pub open: Callback<LoadPurpose>,
}

/// The fields that open an entry against this release's sample.
pub fn against_sample(entry: &str) -> Fields {
    InputSet::default().link_to_entry(entry)
}

fn choose_workflow(name: Option<String>) -> Intent {
    Intent::Choose(Mode::Playground, vec![(WORKFLOW.into(), name)])
}

#[component]
pub fn Playground(PlaygroundProps { app, open }: &PlaygroundProps) -> Html {
    // A phone scrolls the whole page, and its Load button is far below the answer.
    use_effect_with(app.loads, |_| js::scroll_to_top());
    let (app, open) = (app.clone(), open.clone());
    match app.inputs().open_workflow().map(str::to_owned) {
        // The key lets nothing of another file stay on show.
        Some(path) => {
            let key = format!("{} {path}", app.loads);
            html! { <><workflow::OpenWorkflow {key} {app} {path} {open} /></> }
        }
        None => html! { <OpenMatrix {app} {open} /> },
    }
}

#[component]
fn OpenMatrix(PlaygroundProps { app, open }: &PlaygroundProps) -> Html {
    let repository = use_memo(app.repository.clone(), Repository::clone);
    let form = app.inputs().form(Mode::Playground);
    let settings = Fields::default().with_those(form, SETTINGS);
    let onsettings = use_memo((), |()| app.on_choices(Mode::Playground, SETTINGS.to_vec()));
    // A chosen job takes over the highlights from the cursor.
    let leave_cursor = app.on(|()| PageAction::Cursor(None));
    let leave = leave_cursor.clone();
    use_effect_with(settings.text("job").to_owned(), move |_| leave.emit(()));

    let picked = repository.workflow(form.text(WORKFLOW));
    let (workflow, lit) = repository
        .under(app.cursor)
        .unwrap_or((picked.clone(), Vec::new()));
    let (follower, followed) = (
        app.clone(),
        (workflow != picked).then(|| workflow.to_string()),
    );
    use_effect(move || {
        if followed.is_some() {
            follower.change(choose_workflow(followed));
        }
    });
    let onworkflow = app.on_change(move |name| {
        leave_cursor.emit(());
        choose_workflow(Some(name))
    });
    let shown = app.run.shown.clone().map(Shared);
    let run = use_memo(
        (shown, app.repository.clone(), workflow.clone()),
        |(shown, repository, workflow)| {
            let display = shown.as_ref()?.display(repository, workflow);
            Some((
                Shared::new(display.sheet()),
                Shared::new(display.entry_marks()),
                Shared::new(display),
            ))
        },
    );
    let (sheet, marks, run) = match (*run).clone() {
        Some((sheet, marks, display)) => (Some(sheet), marks, Some(display)),
        None => Default::default(),
    };
    let plan = Shared(
        run.as_ref()
            .map_or_else(|| repository.plan(&workflow), |run| run.plan.clone()),
    );
    let lit = match run.as_ref().zip(app.cursor) {
        Some((run, cursor)) if !lit.is_empty() => run.jobs_under(cursor),
        _ => lit,
    };
    let strip = crate::run::strip(app, &workflow, run.as_deref());
    let mut panes = use_panes(&repository, &plan, &settings);
    if !repository.is_stale() {
        panes.marks = marks;
    }
    // The workflow on show is brought into sight when a file is loaded, or one is picked.
    // A file that cannot be read has none, and opens at its fault.
    let editor = panes.handle(MATRIX_ID).clone();
    let heading = repository
        .workspace()
        .workflow(&workflow)
        .map(|found| found.key)
        .filter(|key| key.source == MATRIX_ID)
        .or_else(|| plan.errors.first().map(|error| error.span));
    let heading = heading.filter(|_| app.cursor.is_none());
    use_effect_with((app.loads, workflow.clone()), move |_| {
        heading.into_iter().for_each(|span| editor.scroll_to(span));
    });
    use_reveal(app, panes.handle(MATRIX_ID));
    let split = use_state_eq(|| INPUTS_PERCENT);
    let set_split = split.setter();

    let review = review::use_review(app, open, plan.is_accepted() && !repository.is_stale());
    let sample = welcome::is_due(app) || repository.workspace().uses_sample();
    let results = match is_awaiting(app) {
        true => awaiting(app),
        false => html! {
            <Results views={&PAGE_VIEWS} {plan} {sheet} {run} {strip} run_offer={crate::run::offer(app, open)} {settings} onsettings={(*onsettings).clone()}
                lead={workflow_picker(&repository, &workflow, onworkflow)} usual={repository.pull_request().map(Shared)}
                warnings={repository.checks().count(Severity::Warning)} rejection={review.rejection}
                stale={repository.is_stale()} {sample}
                lit={Shared::new(lit)} onreveal={panes.onreveal()}
                review={review.view} summary={review.summary} />
        },
    };
    html! {
        <>
            if welcome::is_due(app) { {welcome::welcome(app, &panes, open)} }
            <div class="playground" style={format!("--split:{}%", *split)}>
                <div class="inputs">
                    {inputs::entry_pane(app, &panes)}
                    {inputs::matrix_pane(app, &panes, open)}
                    if !is_awaiting(app) { {panes.problems()} }
                </div>
                {splitter(*split, Callback::from(move |percent| set_split.set(percent)))}
                {results}
            </div>
        </>
    }
}

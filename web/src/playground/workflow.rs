//! The playground while it shows one of GitHub's workflows in place of the matrix.

use fanout_engine::{WORKFLOW_FOLDER, is_workflow_path};
use fanout_model::{FileSide, Intent, Mode, OpenFile, WorkflowField, WorkflowPreview, pasted_file};
use yew::prelude::*;

use super::INPUTS_PERCENT;
use crate::intake::{LoadPurpose, awaiting, is_awaiting, load};
use crate::results::SETTINGS;
use crate::shell::App;
use crate::ui::{Choice, Icon, icon_button, select, splitter};
use crate::workflow::{WorkflowPanes, WorkflowSettings, use_workflow};

#[derive(Properties, PartialEq)]
pub struct OpenWorkflowProps {
    pub app: App,
    pub path: String,
    pub open: Callback<LoadPurpose>,
}

#[component]
pub fn OpenWorkflow(OpenWorkflowProps { app, path, open }: &OpenWorkflowProps) -> Html {
    let form = app.inputs().form(Mode::Playground);
    let preview = use_memo(
        (app.repository.clone(), WorkflowField::among(form)),
        |(repository, form)| {
            WorkflowPreview::of(repository, path, form)
                .unwrap_or_else(|| WorkflowPreview::alone("", form))
        },
    );
    let settings = WorkflowSettings {
        form: form.clone(),
        onchoose: app.on_choices(
            Mode::Playground,
            [SETTINGS, &[WorkflowField::EVENT]].concat(),
        ),
        ontype: app.on_change(|(name, text): (String, String)| {
            Intent::Type(
                Mode::Playground,
                name,
                Some(text).filter(|text| !text.is_empty()),
            )
        }),
    };
    let panes = use_workflow(preview, settings);
    let split = use_state_eq(|| INPUTS_PERCENT);
    let set_split = split.setter();
    let label = app
        .inputs()
        .file(path)
        .map(origin)
        .filter(|label| !path.ends_with(label));
    let closed = path.clone();
    let close = app.on_change(move |()| Intent::Load(FileSide::Head, vec![(closed.clone(), None)]));
    html! {
        <div class="playground" style={format!("--split:{}%", *split)}>
            <div class="inputs">
                <section class="pane matrix-pane workflow-pane" aria-label="Workflow pane">
                    <header class="pane-header">
                        <h2 class="visually-hidden">{"Workflow"}</h2>
                        {file_picker(app)}
                        <span class="origin muted small truncate spacer" title={label.clone()}>{label}</span>
                        {icon_button(Icon::FOLDER, "Load…", true, open.reform(|()| LoadPurpose::Anything))}
                        {icon_button(Icon::CLOSE, "Close this workflow", false, close)}
                    </header>
                    {editor(app, path, &panes)}
                </section>
                if !is_awaiting(app) { {panes.values()}{panes.problems()} }
            </div>
            {splitter(*split, Callback::from(move |percent| set_split.set(percent)))}
            {if is_awaiting(app) { awaiting(app) } else { panes.results(&app.repository) }}
        </div>
    }
}

/// The samples' date is that of CCCL's vocabulary, which says nothing of a workflow.
fn origin(file: &OpenFile) -> String {
    if file.origin.is_sample() {
        "Sample".into()
    } else {
        file.label()
    }
}

/// Another kind of file that is pasted here is loaded, and so is a whole workflow pasted into the sample.
fn editor(app: &App, path: &str, panes: &WorkflowPanes) -> Html {
    let file = app.inputs().file(path);
    let value = AttrValue::Rc(file.map(|file| file.text.clone()).unwrap_or_default());
    let is_sample = file.is_some_and(|file| file.origin.is_sample());
    let (app, path, before, handle) = (
        app.clone(),
        path.to_owned(),
        value.clone(),
        panes.handle.clone(),
    );
    let onchange = move |text: AttrValue| match pasted_file(&before, &text, None) {
        Some((at, file)) if !is_workflow_path(&at) || is_sample && file.contains("jobs:") => {
            handle.revert();
            load(&app, OpenFile::pasted(file).into(), None);
        }
        Some((_, file)) if file.len() == text.len() => {
            app.change(Intent::PasteOver(path.clone(), file.into()))
        }
        _ => app.change(Intent::Edit(path.clone(), text.as_str().into())),
    };
    panes.editor(&value, onchange.into())
}

/// Chooses among the matrix and the workflows, if there are any.
pub fn file_picker(app: &App) -> Option<Html> {
    let paths = app.inputs().workflow_paths();
    let mut choices: Vec<_> = paths
        .map(|path| {
            Choice::new(
                path.to_owned(),
                path.trim_start_matches(WORKFLOW_FOLDER).to_owned(),
            )
        })
        .collect();
    choices.first()?;
    choices.push(Choice::new("", "CCCL's matrix"));
    let onchange = app.on_change(|path: String| Intent::show_file(&path));
    Some(select(
        "File",
        &choices,
        app.inputs().open_workflow().unwrap_or_default(),
        onchange,
    ))
}

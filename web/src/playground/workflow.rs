//! The playground while it shows one of GitHub's workflows in place of the matrix.

use fanout_engine::{DocumentKind, KnownPath, WORKFLOW_FOLDER};
use fanout_model::{FileSide, Intent, Mode, OpenFile, WorkflowField, path_by_content};
use fanout_syntax::Verdict;
use yew::prelude::*;

use super::INPUTS_PERCENT;
use super::review::use_review;
use crate::editor::Paste;
use crate::intake::{LoadPurpose, awaiting, is_awaiting, load};
use crate::js;
use crate::results::SETTINGS;
use crate::shell::{App, use_reveal};
use crate::ui::{Choice, Icon, Shared, button, icon_button, select, splitter, toast};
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
    let settings = WorkflowSettings {
        form: form.clone(),
        change: app.inputs().change(&app.base),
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
    let mut panes = use_workflow(&app.repository, path, settings);
    let review = use_review(app, open, panes.preview.verdict() == Verdict::Accepted);
    panes.rejection = review.rejection;
    (panes.review, panes.summary) = (Some(review.view), review.summary);
    let with_run = use_memo(
        (panes.view.sheet.clone(), app.run.open.clone()),
        |(_, run)| {
            Some(Shared::new(
                run.as_ref()?
                    .over_workflow(|| panes.new_sheet(), &panes.preview)?,
            ))
        },
    );
    panes.strip = crate::run::workflow_strip(app, with_run.is_some());
    if let Some(sheet) = &*with_run {
        panes.view.sheet = sheet.clone();
    }
    panes.actions = panes.export_menu();
    let offers = use_memo(app.repository.clone(), |_| app.inputs().callee_offers());
    let offer = |(label, intent): &(String, Intent)| {
        let intent = intent.clone();
        button(
            "button compact",
            label,
            app.on_change(move |()| intent.clone()),
        )
    };
    use_reveal(app, &panes.handle);
    let split = use_state_eq(|| INPUTS_PERCENT);
    let set_split = split.setter();
    let label = app
        .inputs()
        .file(path)
        .map(origin)
        .filter(|label| !path.ends_with(label));
    let (closing, close) = match app.inputs().has_repository() {
        true => ("Close this repository", Intent::close_repository()),
        false => (
            "Close this workflow",
            Intent::Load(FileSide::Head, vec![(path.clone(), None)]),
        ),
    };
    let close = app.on_change(move |()| close.clone());
    html! {
        <div class="playground" style={format!("--split:{}%", *split)}>
            <div class="inputs">
                <section class="pane matrix-pane workflow-pane" aria-label="Workflow pane">
                    <header class="pane-header">
                        <h2 class="visually-hidden">{"Workflow"}</h2>
                        {file_picker(app)}
                        <span class="origin muted small truncate spacer" title={label.clone()}>{label}</span>
                        {icon_button(Icon::FOLDER, "Load…", true, open.reform(|()| LoadPurpose::Anything))}
                        {icon_button(Icon::SAVE, "Save", true, save(app, path))}
                        {icon_button(Icon::CLOSE, closing, false, close)}
                    </header>
                    {editor(app, path, &panes)}
                    if !offers.is_empty() { <div class="toolbar">{for offers.iter().map(offer)}</div> }
                </section>
                if !is_awaiting(app) { {panes.values()}{panes.problems()} }
            </div>
            {splitter(*split, Callback::from(move |percent| set_split.set(percent)))}
            {if is_awaiting(app) { awaiting(app) } else { panes.results() }}
        </div>
    }
}

fn save(app: &App, path: &str) -> Callback<()> {
    let (app, path) = (app.clone(), path.to_owned());
    Callback::from(move |()| {
        let name = path.rsplit('/').next().unwrap_or(&path);
        js::download(name, &app.inputs().text_to_save(&path).unwrap_or_default());
        toast(&format!("Saved {name}."));
    })
}

/// The samples' date is that of CCCL's vocabulary, which says nothing of a workflow.
fn origin(file: &OpenFile) -> String {
    if file.origin.is_sample() {
        "Sample".into()
    } else {
        file.origin.version_label() + if file.is_edited() { ", edited" } else { "" }
    }
}

/// Another kind of file that is pasted here is loaded, and so is a whole workflow pasted into the sample.
fn editor(app: &App, path: &str, panes: &WorkflowPanes) -> Html {
    let file = app.inputs().file(path);
    let value = AttrValue::Rc(file.map(|file| file.text.clone()).unwrap_or_default());
    let is_sample = file.is_some_and(|file| file.origin.is_sample());
    let (app, path, edited) = (app.clone(), path.to_owned(), path.to_owned());
    let onchange =
        app.on_change(move |text: AttrValue| Intent::Edit(edited.clone(), (*text).into()));
    let onpaste = move |Paste { text, replaces_all }| {
        let is_loaded = match DocumentKind::is_workflow(&text) {
            true => is_sample && DocumentKind::is_whole_workflow(&text),
            false if path_by_content(&text).is_none() => return false,
            false => true,
        };
        if is_loaded {
            load(&app, OpenFile::pasted(&text).into(), None);
        } else if replaces_all {
            app.change(Intent::PasteOver(path.clone(), text.into()));
        }
        is_loaded || replaces_all
    };
    panes.editor_with_paste(&value, onchange, Some(onpaste.into()))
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
    if !app.inputs().has_repository() || app.inputs().file(KnownPath::MATRIX).is_some() {
        choices.push(Choice::new("", "CCCL's matrix"));
    }
    let onchange = app.on_change(|path: String| Intent::show_file(&path));
    Some(select(
        "File",
        &choices,
        app.inputs().open_workflow().unwrap_or_default(),
        onchange,
    ))
}

//! The editors of a matrix and its entries, joined to the engine.

use std::rc::Rc;

use fanout_engine::{Completions, Hover, Repository};
use fanout_matrix::{ENTRY_ID, JobIndex, Plan, Workspace};
use fanout_model::{Fields, JobSheet, JobsMark};
use fanout_syntax::{SourceId, Span};
use yew::prelude::*;

use super::problems::Problems;
use crate::editor::{Edit, Editor, EditorHandle, EditorProps};
use crate::results::show_line;
use crate::ui::{Shared, button, steady};

#[derive(Clone)]
pub struct Panes {
    pub repository: Rc<Repository>,
    /// The entries of the chosen job, unless the owner sets others.
    pub highlights: Vec<Span>,
    /// How each entry went in a run, if the owner has one.
    pub marks: Shared<Vec<(Span, JobsMark)>>,
    handles: Shared<[EditorHandle; 2]>,
}

#[hook]
pub fn use_panes(repository: &Rc<Repository>, plan: &Shared<Plan>, settings: &Fields) -> Panes {
    let handles = Shared(use_memo((), |()| <[EditorHandle; 2]>::default()));
    let key = settings.get("job").filter(|_| !repository.is_stale());
    let job = key.and_then(|key| JobSheet::of_plan(plan.0.clone()).job_with_link_key(key));
    let job = job.map(|job| plan.job(JobIndex::from_usize(job)));
    let highlights: Vec<_> = job
        .iter()
        .flat_map(|job| job.entries())
        .map(|entry| entry.span())
        .collect();
    let (editors, own_entry) = (handles.clone(), highlights.first().copied());
    use_effect_with(settings.text("job").to_owned(), move |_| {
        if let Some(span) = own_entry {
            editors.iter().for_each(|editor| editor.scroll_to(span));
        }
    });
    Panes {
        repository: repository.clone(),
        highlights,
        marks: Shared::default(),
        handles,
    }
}

impl Panes {
    pub fn handle(&self, source: SourceId) -> &EditorHandle {
        &self.handles[usize::from(source != ENTRY_ID)]
    }

    pub fn editor(
        &self,
        source: SourceId,
        value: &AttrValue,
        onchange: Callback<AttrValue>,
        oncursor: Callback<usize>,
    ) -> Html {
        let moved = oncursor.clone();
        let onchange = onchange.reform(move |edit: Edit| {
            moved.emit(edit.cursor);
            edit.text
        });
        html! { <Editor ..self.editor_props(source, value, onchange, oncursor) /> }
    }

    pub fn editor_props(
        &self,
        source: SourceId,
        value: &AttrValue,
        onchange: Callback<Edit>,
        oncursor: Callback<usize>,
    ) -> EditorProps {
        let (label, placeholder) = match source {
            ENTRY_ID => (
                "Entry",
                "Type or paste an entry to try it, such as {jobs: ['test'], project: 'cub'}",
            ),
            _ => ("Matrix", "Paste a ci/matrix.yaml here"),
        };
        let (completing, hovering) = (self.repository.clone(), self.repository.clone());
        EditorProps {
            label: label.into(),
            value: value.clone(),
            onchange,
            onpaste: None,
            source,
            class: "counted",
            placeholder: placeholder.into(),
            yaml: true,
            diagnostics: Shared(self.repository.checks().notable.clone()),
            lagging: self.repository.lags(),
            highlights: self.highlights.clone(),
            counts: Shared(self.repository.checks().entry_counts().clone()),
            marks: self.marks.clone(),
            oncursor,
            complete: Some(Callback::from(move |offset| {
                Completions::in_matrix(&completing, (source, offset))
            })),
            hover: Some(Callback::from(move |offset| {
                Hover::in_matrix(&hovering, (source, offset))
            })),
            handle: Some(self.handle(source).clone()),
        }
    }

    pub fn onreveal(&self) -> Callback<Span> {
        revealer(&self.handles, self.repository.workspace())
    }

    pub fn problems(&self) -> Html {
        html! { <Problems checks={Shared(self.repository.checks().clone())} editors={self.handles.clone()} /> }
    }
}

pub fn revealer(editors: &Shared<[EditorHandle; 2]>, workspace: &Rc<Workspace>) -> Callback<Span> {
    let (editors, workspace) = (editors.clone(), workspace.clone());
    Callback::from(move |span| {
        if !editors.iter().any(|editor| editor.select(span)) {
            show_line(&workspace, span);
        }
    })
}

/// Shown once the entry differs from `start`. It then vanishes, so it hands the focus to the editor.
pub fn reset_button(entry: &str, start: &str, onentry: &Callback<AttrValue>) -> Html {
    if entry == start {
        return Html::default();
    }
    let start = AttrValue::from(start.to_owned());
    let reset = onentry.reform(move |()| {
        steady::focus_nearby(".cm-content");
        start.clone()
    });
    button("button quiet", "Reset", reset)
}

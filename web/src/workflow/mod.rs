//! One of GitHub's workflows, in the editor and the views that a matrix has. Any mode can show one.

mod events;
mod export;
mod idle_paths;
mod summary;
mod values;

use std::rc::Rc;

use fanout_engine::{Change, Repository, Text};
use fanout_engine::{Completions, Hover};
use fanout_model::{Fields, JobSheet, Supposition, WorkflowField, WorkflowPreview};
use fanout_syntax::{Fix, Span};
use yew::prelude::*;

use crate::editor::{Edit, Editor, EditorHandle, Paste};
use crate::results::{PaneParts, ViewProps, results_pane, show_source_line};
use crate::ui::{Choice, Shared, button};
use crate::workbench::problem_list;

/// Where a workflow's event, values and view are kept.
#[derive(Clone)]
pub struct WorkflowSettings {
    pub form: Fields,
    /// The change whose paths, branch and message the events take.
    pub change: Change,
    /// Is given the form with another event or view.
    pub onchoose: Callback<Fields>,
    /// Is given a field's name, and what was typed in it.
    pub ontype: Callback<(String, String)>,
}

pub struct WorkflowPanes {
    pub preview: Shared<WorkflowPreview>,
    pub handle: EditorHandle,
    pub settings: WorkflowSettings,
    /// The Review view, and a note for its tab.
    pub review: Option<(Html, Option<String>)>,
    /// Stands beside the tabs.
    pub actions: Html,
    /// Stands under the summary.
    pub strip: Html,
    /// Stands in place of the summary of the event.
    pub summary: Option<Html>,
    /// Stands in place of an acceptance, when CI would reject something else.
    pub rejection: Option<Html>,
    /// While the text cannot be read, this is of the last one that could.
    shown: Shared<WorkflowPreview>,
    supposed: Option<Rc<Supposition>>,
    pub view: ViewProps,
    oncursor: Callback<usize>,
}

/// A workflow that belongs to no repository, and keeps its own settings, which begin as `first`.
#[hook]
pub fn use_lone_workflow(text: &AttrValue, first: Fields) -> WorkflowPanes {
    use_workflow_beside(Repository::default, text, first)
}

/// The same, under the rules that `rules` gives.
#[hook]
pub fn use_workflow_beside(
    rules: impl FnOnce() -> Repository,
    text: &AttrValue,
    first: Fields,
) -> WorkflowPanes {
    let form = use_state(|| first);
    const PATH: &str = WorkflowPreview::LONE_PATH;
    let held = use_mut_ref(|| rules().with(PATH, Text::yours(PATH, text.as_str())));
    held.borrow_mut().edit(PATH, text.as_str());
    let repository = held.borrow().clone();
    let (set, before) = (form.setter(), (*form).clone());
    let onchoose = Callback::from(move |changed| set.set(changed));
    let typed = move |(name, text): (String, String)| before.clone().with_unless(&name, &text, "");
    let settings = WorkflowSettings {
        form: (*form).clone(),
        change: Change::default(),
        ontype: onchoose.reform(typed),
        onchoose,
    };
    use_workflow(&repository, PATH, settings)
}

#[hook]
pub fn use_workflow(
    repository: &Repository,
    path: &str,
    settings: WorkflowSettings,
) -> WorkflowPanes {
    let form = WorkflowField::among(&settings.form);
    let previews = use_memo(
        (repository.clone(), settings.change.clone(), form),
        |(repository, change, form)| {
            let preview_in = |repository: &Repository| {
                let preview = WorkflowPreview::of(repository, change, path, form);
                Shared::new(preview.unwrap_or_else(|| WorkflowPreview::alone("", form)))
            };
            let (current, earlier) = (preview_in(repository), repository.with_last_readable(path));
            (
                earlier.as_ref().map_or(current.clone(), preview_in),
                current,
            )
        },
    );
    let (shown, preview) = (*previews).clone();
    let handle = (*use_memo((), |()| EditorHandle::default())).clone();
    let failing = (
        shown.clone(),
        settings.form.text(WorkflowField::FAILS).to_owned(),
    );
    let supposed = use_memo(failing.clone(), |(shown, id)| {
        shown.suppose_failure(id).map(Rc::new)
    });
    let supposed = (*supposed).clone();
    let sheet = Shared(use_memo(failing, |(shown, _)| {
        shown.0.sheet_supposing(supposed.clone())
    }));
    let cursor = use_state_eq(|| None::<usize>);
    let is_current = shown == preview;
    let lit = cursor
        .filter(|_| is_current)
        .map(|offset| shown.rows_at(offset));
    let (leaving, moving) = (cursor.setter(), cursor.setter());
    let view = ViewProps {
        sheet,
        settings: settings.form.clone(),
        // A chosen job takes over the highlights from the cursor.
        onsettings: settings.onchoose.reform(move |changed| {
            leaving.set(None);
            changed
        }),
        lit: Shared::new(lit.unwrap_or_default()),
        is_broken: !is_current,
        onreveal: revealer(&shown, is_current.then_some(&handle)),
        explains_missing: false,
    };
    let oncursor = Callback::from(move |offset| moving.set(Some(offset)));
    let panes = WorkflowPanes {
        preview,
        handle,
        settings,
        review: None,
        summary: None,
        rejection: None,
        actions: Html::default(),
        strip: Html::default(),
        shown,
        supposed,
        view,
        oncursor,
    };
    let (editor, key) = (panes.handle.clone(), panes.chosen_key());
    use_effect_with(panes.settings.form.text("job").to_owned(), move |_| {
        key.into_iter().for_each(|span| editor.scroll_to(span));
    });
    panes
}

fn revealer(preview: &Shared<WorkflowPreview>, editor: Option<&EditorHandle>) -> Callback<Span> {
    let (preview, editor) = (preview.clone(), editor.cloned());
    Callback::from(move |span: Span| {
        if !editor.as_ref().is_some_and(|editor| editor.select(span)) {
            show_source_line(
                preview.folder.source(span.source),
                &preview.locate(span),
                span,
            );
        }
    })
}

impl WorkflowPanes {
    fn is_stale(&self) -> bool {
        self.shown != self.preview
    }

    /// The sheet on show, made anew so that columns can be added.
    pub fn new_sheet(&self) -> JobSheet {
        self.shown.0.sheet_supposing(self.supposed.clone())
    }

    fn chosen_key(&self) -> Option<Span> {
        self.preview
            .key_of(self.view.chosen().filter(|_| !self.is_stale())?)
    }

    pub fn editor(&self, value: &AttrValue, onchange: Callback<AttrValue>) -> Html {
        self.editor_with_paste(value, onchange, None)
    }

    pub fn editor_with_paste(
        &self,
        value: &AttrValue,
        onchange: Callback<AttrValue>,
        onpaste: Option<Callback<Paste, bool>>,
    ) -> Html {
        let moved = self.oncursor.clone();
        let onchange = onchange.reform(move |edit: Edit| {
            moved.emit(edit.cursor);
            edit.text
        });
        let (repository, source) = (self.preview.repository.clone(), self.preview.source_id());
        let complete =
            Callback::from(move |offset| Completions::in_workflow(&repository, (source, offset)));
        let repository = self.preview.repository.clone();
        let hover = Callback::from(move |offset| Hover::in_workflow(&repository, (source, offset)));
        html! {
            <Editor label="Workflow" {complete} {hover} value={value.clone()} {onchange} {onpaste} class="counted whole-file"
                placeholder="Paste a GitHub workflow here" source={self.preview.source_id()}
                diagnostics={Shared(self.preview.diagnostics.clone())} counts={Shared::new(self.preview.leg_counts())}
                highlights={Vec::from_iter(self.chosen_key())} oncursor={self.oncursor.clone()} handle={self.handle.clone()} />
        }
    }

    pub fn values(&self) -> Html {
        values::values(&self.shown, &self.settings)
    }

    pub fn problems(&self) -> Html {
        let (onreveal, editor) = (
            revealer(&self.preview, Some(&self.handle)),
            self.handle.clone(),
        );
        let place = |span| {
            button(
                "link-button place",
                &self.preview.locate(span),
                onreveal.reform(move |()| span),
            )
        };
        problem_list(
            &self.preview.diagnostics,
            &place,
            &Callback::from(move |fix: Fix| editor.apply(&fix)),
        )
    }

    pub fn results(&self) -> Html {
        let review = self.review.as_ref();
        let review_tab =
            review.map(|(_, note)| Choice::new("diff", "Review").with_note(note.clone()));
        let parts = PaneParts {
            summary: html! { <>{(self.summary.clone()).unwrap_or_else(|| summary::summary(self))}{self.strip.clone()}</> },
            more_views: [Choice::new("events", "Events")]
                .into_iter()
                .chain(review_tab)
                .collect(),
            actions: self.actions.clone(),
            is_stale: self.is_stale(),
            ..PaneParts::default()
        };
        results_pane(&self.view, parts, |name| match (name, review) {
            ("diff", Some((review, _))) => review.clone(),
            _ => html! {
                <events::Events preview={self.shown.clone()} view={self.view.clone()} />
            },
        })
    }
}

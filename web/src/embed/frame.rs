//! What an embedded frame shows: an editor, and its jobs or its steps.

use fanout_engine::DocumentKind;
use fanout_engine::{Provenance, Text, TextCursor};
use fanout_matrix::ENTRY_ID;
use fanout_model::Fields;
use fanout_syntax::Severity;
use web_sys::Element;
use yew::prelude::*;

use super::workflow::WorkflowFrame;
use super::{Opening, protocol};
use crate::editor::Editor;
use crate::learn::{STEP, WALK, use_walk};
use crate::results::{Results, SETTINGS};
use crate::shell::{Mode, link_to};
use crate::ui::{Shared, Toast, Tone, notice, prose, steady, use_size};
use crate::workbench::{reset_button, use_entry_repository, use_panes};

const STEPS_VIEW: &str = "steps";

#[derive(Properties, PartialEq)]
pub struct FrameProps {
    pub opening: Opening,
}

#[component]
pub fn Frame(FrameProps { opening }: &FrameProps) -> Html {
    let root = use_node_ref();
    let height = use_size(&root).map(|(_, height)| height);
    let drawn = root.clone();
    use_effect(move || {
        // A frame out of sight is told of no size, and would grow only once the reader looks at it.
        let measured = || Some(drawn.cast::<Element>()?.get_bounding_client_rect().height());
        height
            .or_else(measured)
            .into_iter()
            .for_each(protocol::post_height);
    });
    html! {
        <main ref={root} class="embed pane">
            if let Some(error) = &opening.error {
                // Without its matrix, any count, problem or link would be the sample's.
                <header class="pane-header"><h1>{"Try it"}</h1></header>
                <Editor label="Entry" value={&opening.entry} onchange={Callback::noop()} />
                {notice(Tone::Error, error.into())}
            } else {
                <Editing opening={opening.clone()} />
            }
            <Toast />
        </main>
    }
}

/// Holds the text, and shows it as entries or as a workflow, whichever it is.
#[component]
fn Editing(FrameProps { opening }: &FrameProps) -> Html {
    let fetched = opening.matrix.as_ref().map(|(_, text)| text);
    let fetched =
        fetched.filter(|text| opening.entry.is_empty() && DocumentKind::is_workflow(text));
    let start = fetched.unwrap_or(&opening.entry).clone();
    let state = use_state(|| (start.clone(), DocumentKind::is_workflow(&start)));
    let ((text, was_workflow), set, first) = ((*state).clone(), state.setter(), start.clone());
    let ontext = Callback::from(move |text: AttrValue| {
        // A workflow stays one while it is emptied or half typed.
        let is_workflow = DocumentKind::is_workflow(&text) || was_workflow && text != first;
        if is_workflow != was_workflow {
            steady::focus_when_drawn(if is_workflow {
                ".whole-file .cm-content"
            } else {
                ".editor:not(.whole-file) .cm-content"
            });
        }
        set.set((text, is_workflow));
    });
    if was_workflow {
        let reset = reset_button(&text, &start, &ontext);
        html! { <WorkflowFrame {text} {ontext} view={opening.view.clone()} {reset} /> }
    } else {
        html! { <EntryFrame opening={opening.clone()} entry={text} onentry={ontext} /> }
    }
}

#[derive(Properties, PartialEq)]
struct EntryFrameProps {
    opening: Opening,
    entry: AttrValue,
    onentry: Callback<AttrValue>,
}

#[component]
fn EntryFrame(
    EntryFrameProps {
        opening,
        entry,
        onentry,
    }: &EntryFrameProps,
) -> Html {
    let cursor = use_state(|| None::<TextCursor>);
    let settings = use_state(|| Fields::default().with_unless("view", &opening.view, ""));
    let file = use_memo((), |()| {
        let (address, text) = opening.matrix.clone()?;
        Some(Text::new(&address, text.as_str(), Provenance::Fetched))
    });
    let repository = use_entry_repository((*file).clone(), entry.clone());
    let (workflow, lit) = repository
        .under(*cursor)
        .unwrap_or_else(|| (repository.workflow(""), Vec::new()));
    let plan = Shared(repository.plan(&workflow));
    let mut panes = use_panes(&repository, &plan, &settings);
    let walk = use_walk(&plan, *cursor, &settings);
    let link = use_memo((entry.clone(), (*settings).clone()), |(entry, settings)| {
        full_page(opening, entry, settings)
    });

    let set_cursor = cursor.setter();
    let oncursor = Callback::from(move |offset| set_cursor.set(Some((ENTRY_ID, offset))));
    let (set_settings, set_cursor) = (settings.setter(), cursor.setter());
    let onsettings = Callback::from(move |changed| {
        set_cursor.set(None);
        set_settings.set(changed);
    });
    let is_the_matrixs = plan.entries.iter().any(|one| one.span().source != ENTRY_ID);
    let whose = is_the_matrixs.then(|| {
        let text =
            format!("With no entry, these are the jobs of the matrix's `{workflow}` workflow.");
        notice(Tone::Info, prose(&text))
    });
    let results = if opening.view == STEPS_VIEW {
        walk.light(&mut panes);
        walk.view(&panes, &settings, &onsettings)
    } else {
        html! {
            <Results {plan} settings={(*settings).clone()} {onsettings} warnings={repository.checks().count(Severity::Warning)}
                stale={repository.is_stale()} lit={Shared::new(lit)} onreveal={panes.onreveal()} />
        }
    };
    let address = opening.matrix.as_ref().map(|(address, _)| address);
    let against = address.and_then(|address| address.rsplit('/').next());
    html! {
        <>
            <header class="pane-header">
                <h1>{"Try it"}</h1>
                <span class="muted small truncate spacer">{"against "}{against.unwrap_or("the sample")}</span>
                {reset_button(entry, &opening.entry, onentry)}
                <a class="button quiet" href={(*link).clone()} target="_blank" rel="noopener">{"Open in Fanout ↗"}</a>
            </header>
            {panes.editor(ENTRY_ID, entry, onentry.clone(), oncursor)}
            {panes.problems()}
            {whose.unwrap_or_default()}
            {results}
        </>
    }
}

/// The steps open in Learn, and any other view in the playground.
fn full_page(opening: &Opening, entry: &str, settings: &Fields) -> Option<String> {
    let matrix = opening.matrix.as_ref();
    let matrix =
        matrix.map(|(address, text)| Fields::default().with("name", address).with("loaded", text));
    if opening.view == STEPS_VIEW {
        let fields = matrix.unwrap_or_default().with(WALK, entry);
        return link_to(Mode::Learn, fields.with_those(settings, &[STEP])).ok();
    }
    let fields = match matrix {
        Some(fields) => fields.with("entry", entry),
        None => crate::playground::against_sample(entry),
    };
    link_to(Mode::Playground, fields.with_those(settings, SETTINGS)).ok()
}

//! An embedded frame whose text is entries of CCCL's matrix, with their jobs or their steps.

use fanout_engine::{Provenance, Text, TextCursor};
use fanout_matrix::{ENTRY_ID, SAMPLE};
use fanout_model::{Fields, as_edited, fingerprint};
use fanout_syntax::Severity;
use yew::prelude::*;

use super::frame::Editing;
use super::protocol::Opening;
use crate::learn::{STEP, WALK, use_walk};
use crate::results::{EMBED_VIEWS, Results, SETTINGS};
use crate::shell::{Mode, link_to};
use crate::ui::{Shared, Tone, notice, prose};
use crate::workbench::{use_entry_repository, use_panes};

const STEPS_VIEW: &str = "steps";

pub fn draw_entry(editing: Editing) -> Html {
    html! { <EntryFrame ..editing /> }
}

#[component]
fn EntryFrame(editing: &Editing) -> Html {
    let (opening, entry) = (&editing.opening, &editing.text);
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
            <Results views={&EMBED_VIEWS} {plan} settings={(*settings).clone()} {onsettings} warnings={repository.checks().count(Severity::Warning)}
                stale={repository.is_stale()} lit={Shared::new(lit)} onreveal={panes.onreveal()} />
        }
    };
    let address = opening.matrix.as_ref().map(|(address, _)| address);
    let subject = match address.and_then(|address| address.rsplit('/').next()) {
        Some(name) if repository.workspace().uses_sample() => {
            format!("against the sample, since {name} has no definitions")
        }
        name => format!("against {}", name.unwrap_or("the sample")),
    };
    html! {
        <>
            {editing.header(&subject, (*link).clone())}
            {panes.editor(ENTRY_ID, entry, editing.ontext.clone(), oncursor)}
            {panes.problems()}
            {whose.unwrap_or_default()}
            {editing.missing_view("An entry", &["events"])}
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
    let sample = || Fields::default().with("sample", fingerprint(&as_edited(SAMPLE)));
    let fields = matrix.unwrap_or_else(sample).with("entry", entry);
    link_to(Mode::Playground, fields.with_those(settings, SETTINGS)).ok()
}

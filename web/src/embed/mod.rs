//! The compact page inside `<fanout-playground>`. It stores nothing.

mod protocol;

use fanout_engine::Fields;
use fanout_engine::TextCursor;
use fanout_engine::matrix::ENTRY_ID;
use fanout_engine::syntax::Severity;
use yew::prelude::*;

use crate::editor::as_edited;
use crate::results::{Results, SETTINGS};
use crate::shell::{Mode, link_to, theme};
use crate::ui::{Shared, Toast, Tone, notice, use_size, use_window_event};
use crate::workbench::{use_engine, use_panes};
use protocol::Message;

/// What the host asked for.
#[derive(Clone, PartialEq)]
struct Opening {
    entry: AttrValue,
    /// Its address and its text.
    matrix: Option<(String, AttrValue)>,
    error: Option<String>,
    view: String,
    /// Counts the requests, so that each starts afresh.
    number: u32,
}

#[component]
pub fn Embed() -> Html {
    let opening = use_state(|| None::<Opening>);
    let (set, number) = (
        opening.setter(),
        opening.as_ref().map_or(0, |opening| opening.number + 1),
    );
    use_window_event(
        "message",
        Callback::from(move |event| {
            let Some(message) = Message::from_host(&event) else {
                return;
            };
            message
                .text("theme")
                .iter()
                .for_each(|name| theme::apply(name));
            if message.text("type").as_deref() == Some("open") {
                let address = message
                    .text("matrixUrl")
                    .unwrap_or_else(|| "matrix.yaml".into());
                set.set(Some(Opening {
                    entry: as_edited(&message.text("entry").unwrap_or_default()).into(),
                    matrix: message
                        .text("matrixText")
                        .map(|text| (address, as_edited(&text).into())),
                    error: message.text("matrixError"),
                    view: message.text("view").unwrap_or_default(),
                    number,
                }));
            }
        }),
    );
    use_effect_with((), |()| protocol::post_ready());
    let frame = opening
        .as_ref()
        .map(|opening| html! { <Frame key={opening.number} opening={opening.clone()} /> });
    html! { <>{for frame}</> }
}

#[derive(Properties, PartialEq)]
struct FrameProps {
    opening: Opening,
}

#[component]
fn Frame(FrameProps { opening }: &FrameProps) -> Html {
    let entry = use_state(|| opening.entry.clone());
    let cursor = use_state(|| None::<TextCursor>);
    let settings = use_state(|| Fields::default().with_unless("view", &opening.view, ""));
    let root = use_node_ref();
    let height = use_size(&root).map(|(_, height)| height);
    use_effect(move || height.into_iter().for_each(protocol::post_height));

    let engine = use_engine(
        opening.matrix.clone().map(|(name, text)| {
            (
                fanout_engine::Text::new(&name, text.as_str(), fanout_engine::Provenance::Fetched),
                text,
            )
        }),
        (*entry).clone(),
    );
    let (workflow, lit) = engine
        .under(*cursor)
        .unwrap_or_else(|| (engine.workflow(""), Vec::new()));
    let plan = Shared(engine.plan(&workflow));
    let mut panes = use_panes(&engine, &plan, &settings);
    let walk = crate::learn::use_walk(&plan, *cursor, &settings);
    let shows_steps = opening.view == "steps";
    if shows_steps {
        walk.light(&mut panes);
    }
    let (set_entry, set_cursor, set_settings) =
        (entry.setter(), cursor.setter(), settings.setter());
    let oncursor = Callback::from(move |offset| set_cursor.set(Some((ENTRY_ID, offset))));
    let editor = panes.editor(
        ENTRY_ID,
        &entry,
        Callback::from(move |text| set_entry.set(text)),
        oncursor,
    );
    let link = use_memo(
        ((*entry).clone(), (*settings).clone()),
        |(entry, settings)| full_page(opening, entry, settings),
    );
    let set_cursor = cursor.setter();
    let onsettings = Callback::from(move |changed| {
        set_cursor.set(None);
        set_settings.set(changed);
    });
    let results = match &opening.error {
        Some(error) => notice(Tone::Error, error.into()),
        None if shows_steps => walk.view(&panes, &settings, &onsettings),
        None => html! {
            <Results {plan} settings={(*settings).clone()} {onsettings} warnings={engine.checks().count(Severity::Warning)}
                stale={engine.is_stale()} lit={Shared::new(lit)} onreveal={panes.onreveal()} />
        },
    };
    let against = opening
        .matrix
        .as_ref()
        .map_or("the sample", |(address, _)| {
            address.rsplit('/').next().unwrap_or_default()
        });
    html! {
        <main ref={root} class="embed pane">
            <header class="pane-header">
                <h1>{"Try it"}</h1>
                <span class="muted small truncate spacer">{opening.error.is_none().then(|| format!("against {against}"))}</span>
                <a class="button quiet" href={(*link).clone()} target="_blank" rel="noopener">{"Open in Fanout ↗"}</a>
            </header>
            {editor}
            {opening.error.is_none().then(|| panes.problems())}
            {results}
            <Toast />
        </main>
    }
}

fn full_page(opening: &Opening, entry: &str, settings: &Fields) -> Option<String> {
    let fields = match &opening.matrix {
        Some((address, text)) => Fields::default()
            .with("entry", entry)
            .with("name", address)
            .with("loaded", text),
        None => crate::playground::against_sample(entry),
    };
    link_to(Mode::Playground, fields.with_those(settings, SETTINGS)).ok()
}

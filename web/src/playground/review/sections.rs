//! A part of the review, and its rows, each of which unfolds to its jobs.

use fanout_engine::{KnownPath, Repository, Review, ReviewRow, ReviewSection, is_workflow_path};
use fanout_syntax::{Source, Span, thousands};
use yew::prelude::*;

use super::jobs::job_lines;
use crate::ui::{Icon, Shared, button, copy, icon, prose};

/// Few, so that the changed workflows are in sight too.
const PROJECTS_SHOWN: usize = 4;

/// `graph` is the dependency graph with its buttons, if the projects that build are known.
pub fn section(
    review: &Review,
    section: &ReviewSection,
    graph: Option<&Html>,
    head: &Repository,
    onreveal: &Callback<Span>,
) -> Html {
    let is_run = section.id == "pull-request";
    let row = |row: &ReviewRow| {
        let workflow = review
            .matrix
            .as_ref()
            .filter(|_| section.id == "workflows")
            .and_then(|matrix| matrix.workflow(&row.label));
        let pools = workflow
            .into_iter()
            .flat_map(|workflow| &workflow.diff.pools);
        let pools = pools.map(|pool| {
            format!(
                "{}: {} to {} ({})",
                pool.runner,
                thousands(pool.before),
                thousands(pool.after),
                pool.delta()
            )
        });
        let onplace = place_named(head, &row.label).map(|span| onreveal.reform(move |()| span));
        html! { <Row row={Shared::new(row.clone())} pools={pools.collect::<Vec<_>>()} {onplace} /> }
    };
    // With every project taken to build, the rows would only repeat the table of jobs.
    let has_rows = !is_run || graph.is_some();
    let rows: Vec<_> = section.rows.iter().filter(|_| has_rows).map(row).collect();
    let snippet = section.snippet.clone().map(|yaml| {
        let copied = yaml.clone();
        let onclick = Callback::from(move |()| copy(copied.clone(), crate::results::OVERRIDE_COPIED.into()));
        html! {
            <>
                <pre class="review-override" tabindex="0" role="group" aria-label="The override">{yaml}</pre>
                <div>{button("button compact", "Copy as override", onclick)}</div>
            </>
        }
    });
    html! {
        <section key={section.id} class={classes!("review-section", section.id)} aria-label={section.title.clone()}>
            <h3 class="eyebrow">{&section.title}</h3>
            <p>{prose(&section.summary)}</p>
            if !rows.is_empty() { <FirstRows {rows} first={if is_run { PROJECTS_SHOWN } else { section.first_rows().0.len() }} /> }
            {snippet.unwrap_or_default()}
            {for graph.filter(|_| is_run).cloned()}
        </section>
    }
}

/// The line that a finding's label names as `FILE:LINE:COLUMN`.
fn place_named(head: &Repository, label: &str) -> Option<Span> {
    let (name, line) = label.rsplit_once(':')?.0.rsplit_once(':')?;
    let mut texts = head.texts_under("");
    let (path, text) = texts.find(|(path, text)| *path == name || &*text.name == name)?;
    let has_editor = path == KnownPath::MATRIX || is_workflow_path(path);
    let id = head.source_id(path).filter(|_| has_editor)?;
    Source::new(id, name, &*text.content).line(line.parse().ok()?)
}

#[derive(Properties, PartialEq)]
struct FirstRowsProps {
    rows: Vec<Html>,
    /// How many are shown until the rest is asked for.
    first: usize,
}

#[component]
fn FirstRows(FirstRowsProps { rows, first }: &FirstRowsProps) -> Html {
    let shows_all = use_state_eq(|| false);
    let can_fold = rows.len() > first + 1;
    let (shown, label) = match *shows_all || !can_fold {
        true => (rows.len(), "Show fewer".to_owned()),
        false => (
            *first,
            format!("Show {} more", thousands(rows.len() - first)),
        ),
    };
    let toggle = Callback::from(move |()| shows_all.set(!*shows_all));
    html! {
        <>
            <ul class="plain-list review-rows">{for rows.iter().take(shown).cloned()}</ul>
            if can_fold { <div>{button("link-button", &label, toggle)}</div> }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct RowProps {
    row: Shared<ReviewRow>,
    /// The runner pools whose count differs.
    pools: Vec<String>,
    /// Goes to the line that the label names.
    onplace: Option<Callback<()>>,
}

#[component]
fn Row(
    RowProps {
        row,
        pools,
        onplace,
    }: &RowProps,
) -> Html {
    let unfolded = use_state_eq(|| false);
    let can_unfold = row.job_count() > 0 || row.first_details().1.is_some();
    let is_open = *unfolded && can_unfold;
    let (details, more) = if is_open {
        (&row.details[..], None)
    } else {
        row.first_details()
    };
    let lines = details
        .iter()
        .chain(&more)
        .chain(pools.iter().filter(|_| is_open));
    html! {
        <li class="review-row">
            if can_unfold {
                <button type="button" class="review-label" aria-expanded={is_open.to_string()} onclick={move |_| unfolded.set(!is_open)}>
                    {icon(Icon::UNFOLD)}<span>{&row.label}</span>
                </button>
            } else if let Some(onplace) = onplace {
                <span class="review-label">{button("link-button", &row.label, onplace.clone())}</span>
            } else {
                <span class="review-label"><span>{&row.label}</span></span>
            }
            <div>
                <p>{prose(&row.text)}</p>
                {for lines.map(|line| html! { <p class="muted">{prose(line)}</p> })}
            </div>
            if is_open && row.job_count() > 0 { {job_lines(row)} }
        </li>
    }
}

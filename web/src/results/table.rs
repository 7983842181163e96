//! The job table, of any length. Many jobs open as an overview whose sections unfold.

use std::collections::BTreeMap;

use fanout_engine::syntax::counted;
use fanout_engine::{JobSection, SheetRow};
use yew::prelude::*;

use super::ViewProps;
use super::header::{header, tracks};
use super::row::{ACTIVE_ROW_ID, Rows};
use crate::ui::{Shared, Windowed, button, empty, use_narrow};

/// These two are the least heights that jobs.css gives.
const ROW_HEIGHT: usize = 28;
const TALL_ROW_HEIGHT: usize = 46;

const PAGE_ROWS: usize = 12;

/// What the reader has done to the headings, each known by its title.
#[derive(Clone, Default, PartialEq)]
pub struct Folding {
    is_open: BTreeMap<String, bool>,
    /// The keyboard is on this heading, and not on the chosen job.
    active: Option<String>,
}

impl Folding {
    pub fn with(&self, section: &JobSection, is_open: bool) -> Self {
        let mut next = self.clone();
        next.is_open.insert(section.title.clone(), is_open);
        next.active = Some(section.title.clone());
        next
    }
}

/// Needs only `sheet`; fills a flex column.
#[component]
pub fn JobList(view: &ViewProps) -> Html {
    let (sheet, query, chosen) = (&view.sheet, view.query(), view.chosen());
    let sections = Shared(use_memo(
        (sheet.clone(), query.clone()),
        |(sheet, query)| sheet.sections(query),
    ));
    let folding = use_state_eq(Folding::default);
    // A chosen job's section opens, and stays open when its details close.
    let (folded, listed) = (folding.clone(), sections.clone());
    use_effect_with(chosen.map(|job| sheet.source.key(job)), move |_| {
        let holds = |section: &&JobSection| chosen.is_some_and(|job| section.jobs.contains(&job));
        if let Some(section) = listed.iter().find(holds) {
            folded.set(Folding {
                active: None,
                ..folded.with(section, true)
            });
        }
    });
    let inputs = (
        sections.clone(),
        folding.is_open.clone(),
        (*view.lit).clone(),
    );
    let table = Shared(use_memo(inputs, |(sections, is_open, lit)| {
        sheet.rows(&query, sections, |section| {
            let is_lit = lit.len() < sheet.count()
                && section
                    .jobs
                    .iter()
                    .any(|job| lit.binary_search(job).is_ok());
            is_open
                .get(&section.title)
                .copied()
                .or(is_lit.then_some(true))
        })
    }));
    let is_tall = use_narrow();
    if sheet.count() == 0 {
        return view.no_jobs();
    }
    if sections.is_empty() {
        return no_match(view);
    }

    let row_of = |job: Option<usize>| {
        let place = |wanted| table.rows.iter().position(|row| *row == wanted);
        place(SheetRow::Job(job?)).or_else(|| place(SheetRow::Context(job?)))
    };
    let active_heading = folding.active.as_ref().and_then(|title| {
        table.rows.iter().position(
            |row| matches!(*row, SheetRow::Heading { section, .. } if sections[section].title == *title),
        )
    });
    let active = active_heading.or(row_of(chosen));
    let reveal = active_heading.or(row_of(view.wanted(chosen)));
    let rows = Shared::new(Rows {
        view: view.clone(),
        fullest: sections
            .iter()
            .map(|section| section.jobs.len())
            .max()
            .unwrap_or(1),
        sections,
        table: table.clone(),
        folding,
        chosen,
        active,
    });
    let (drawn, keyed) = (rows.clone(), rows.clone());
    let grouped_by = sheet.grouping(&query).map_or("", |column| &column.title);
    let notes = footnotes(&rows);
    html! {
        <>
            <Windowed role="grid" label="Jobs" class={if is_tall { "job-table tall" } else { "job-table" }}
                key={grouped_by} style={AttrValue::from(tracks(&rows))} header={(!is_tall).then(|| header(&rows, grouped_by))}
                row_height={if is_tall { TALL_ROW_HEIGHT } else { ROW_HEIGHT }} count={table.rows.len()}
                row={move |at| drawn.draw(at)} {reveal} active={active.map(|row| (row, AttrValue::from(ACTIVE_ROW_ID)))}
                onkeydown={move |event| on_key(&event, &keyed)} />
            if !notes.is_empty() { <div class="footnote">{for notes}</div> }
        </>
    }
}

fn no_match(view: &ViewProps) -> Html {
    let filter = view.settings.text("filter");
    let ask = view.opener("dropped", "question", filter);
    html! {
        <div class="no-match">
            {empty("No job matches the filter", "Every word must appear in a job.")}
            if view.explains_missing { {button("button", "Ask why it is missing", ask)} }
        </div>
    }
}

fn footnotes(
    Rows {
        view,
        sections,
        table,
        chosen,
        ..
    }: &Rows,
) -> Vec<Html> {
    let advice = view
        .sheet
        .match_count(sections)
        .or_else(|| match view.lit.len() {
            lit if lit > 0 && lit < view.sheet.count() => Some(format!(
                "The entry at the cursor gives the {} marked.",
                counted(lit, "job")
            )),
            _ if table.columns.is_empty() => Some("Unfold a group to see its jobs.".into()),
            _ if chosen.is_none() => Some("Choose a job to see why it runs.".into()),
            _ => None,
        });
    let advice = advice.map(|advice| html! { <p class="advice">{advice}</p> });
    let legend = table.has_usual_defaults.then(|| {
        html! { <p>{"* The usual default: the entry gives none, and some scripts choose otherwise."}</p> }
    });
    advice.into_iter().chain(legend).collect()
}

fn on_key(event: &KeyboardEvent, rows: &Rows) {
    let (list, folding) = (&rows.table.rows, &rows.folding);
    let (key, last) = (event.key(), list.len() - 1);
    let after = |count| rows.active.map_or(0, |at| last.min(at + count));
    let before = |count| rows.active.map_or(0, |at| at.saturating_sub(count));
    let is_stop = |&at: &usize| !matches!(list[at], SheetRow::Context(_));
    let next = match (key.as_str(), rows.active.map(|at| list[at])) {
        (
            "Enter" | " " | "ArrowLeft" | "ArrowRight",
            Some(SheetRow::Heading { section, is_open }),
        ) => {
            let opens = key == "ArrowRight" || (key != "ArrowLeft" && !is_open);
            event.prevent_default();
            return folding.set(folding.with(&rows.sections[section], opens));
        }
        ("ArrowDown", _) => (after(1)..=last).find(is_stop),
        ("PageDown", _) => (after(PAGE_ROWS)..=last).find(is_stop),
        ("ArrowUp", _) => (0..=before(1)).rfind(is_stop),
        ("PageUp", _) => (before(PAGE_ROWS)..=last).find(is_stop),
        ("Home", _) => (0..=last).find(is_stop),
        ("End", _) => Some(last),
        ("Escape", _) => return rows.view.choose(None),
        _ => return,
    };
    event.prevent_default();
    let Some(row) = next.map(|at| list[at]) else {
        return;
    };
    let mut moved = (**folding).clone();
    moved.active = match row {
        SheetRow::Heading { section, .. } => Some(rows.sections[section].title.clone()),
        _ => None,
    };
    folding.set(moved);
    if let Some(job) = row.job() {
        rows.view.choose(Some(job));
    }
}

//! The job table, of any length. Many jobs open as an overview whose sections unfold.

use fanout_model::SheetRow;
use fanout_syntax::counted;
use yew::prelude::*;

use super::ViewProps;
use super::folding::{use_folding, use_lit_groups};
use super::header::{LongestTexts, header};
use super::row::{ACTIVE_ROW_ID, Rows};
use super::table_keys::on_key;
use crate::ui::{Shared, Windowed, button, empty, use_narrow};

/// These two are the least heights that jobs.css gives.
const ROW_HEIGHT: usize = 28;
const TALL_ROW_HEIGHT: usize = 46;
/// What the columns of CCCL's jobs need, in pixels. With less, each job takes two lines.
const UNGROUPED_WIDTH: i32 = 715;
const UNGROUPED_RUN_WIDTH: i32 = 900;
const GROUPED_WIDTH: i32 = 615;

/// Needs only `sheet`; fills a flex column.
#[component]
pub fn JobList(view: &ViewProps) -> Html {
    let (sheet, query, chosen) = (&view.sheet, view.query(), view.chosen());
    let sections = Shared(use_memo(
        (sheet.clone(), query.clone()),
        |(sheet, query)| sheet.sections(query),
    ));
    let folding = use_folding(view, &sections, chosen);
    let lit_groups = use_lit_groups(view, &sections);
    let inputs = (sections.clone(), folding.is_open.clone(), lit_groups);
    let table = Shared(use_memo(inputs, |(sections, is_open, lit_groups)| {
        sheet.rows(&query, sections, |section| {
            let asked = is_open.get(&section.title).copied();
            asked.or(lit_groups.contains(&section.title).then_some(true))
        })
    }));
    let exact = (!table.is_long()).then(|| table.clone());
    let longest = use_memo((query.clone(), folding.is_open.clone(), exact), |_| {
        LongestTexts::default()
    });
    for &place in &table.columns {
        longest.start(&sheet.columns[place], &table);
    }
    let is_tall = use_narrow(match sheet.grouping(&query) {
        Some(_) => GROUPED_WIDTH,
        None if sheet.count() > 0 && sheet.status(0).is_some() => UNGROUPED_RUN_WIDTH,
        None => UNGROUPED_WIDTH,
    });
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
        longest,
        folding,
        chosen,
        active,
    });
    let (drawn, pinned, keyed) = (rows.clone(), rows.clone(), rows.clone());
    let grouped_by = sheet.grouping(&query).map_or("", |column| &column.title);
    let (headed, title) = (rows.clone(), grouped_by.to_owned());
    let header = Callback::from(move |()| header(&headed, &title));
    let notes = footnotes(&rows);
    html! {
        <>
            <Windowed role="grid" label="Jobs" class={if is_tall { "job-table tall" } else { "job-table" }}
                key={grouped_by} header={(!is_tall).then_some(header)}
                row_height={if is_tall { TALL_ROW_HEIGHT } else { ROW_HEIGHT }} count={table.rows.len()}
                row={move |at| drawn.draw(at)} pinned={move |at| pinned.heading_above(at)} {reveal} order={query.sort.clone()} active={active.map(|row| (row, AttrValue::from(ACTIVE_ROW_ID)))}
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

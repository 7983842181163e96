//! The job table, of any length.

use fanout_engine::matrix::{Column, JobIndex};
use fanout_engine::syntax::{counted, thousands};
use fanout_engine::{JobTable, TableQuery, TableRow};
use yew::prelude::*;

use super::row::{CHOSEN_ROW_ID, Rows};
use super::widths::{Widths, measured_as};
use super::{ViewProps, no_jobs};
use crate::ui::{Shared, Windowed, button, empty, use_narrow};

const ROW_HEIGHT: usize = 28;
/// In a narrow window, a job takes two lines.
const TALL_ROW_HEIGHT: usize = 46;

const PAGE_ROWS: isize = 12;

/// Needs only `plan`; fills a flex column.
#[component]
pub fn JobList(view: &ViewProps) -> Html {
    let query = TableQuery {
        filter: view.settings.text("filter").to_owned(),
        sort: view.column("sort"),
        descending: view.settings.text("sort").starts_with('-'),
        group: view.column("group"),
    };
    let table = Shared(use_memo((view.plan.clone(), query), |(plan, query)| {
        JobTable::new(plan, query)
    }));

    let is_tall = use_narrow();
    let widths = use_memo(measured_as(&view.plan), |_| Widths::of(&view.plan));
    let width = use_state_eq(|| 0);
    let filter = view.settings.text("filter");
    if view.plan.job_count() == 0 {
        return no_jobs(&view.plan);
    }
    if table.rows.is_empty() {
        let ask = button(
            "button",
            "Ask why it is missing",
            view.opener("dropped", "question", filter),
        );
        return html! { <div class="no-match">{empty("No job matches the filter", "Every word must appear in a job.")}{ask}</div> };
    }

    let chosen = view.chosen();
    let (reveal, count) = (row_of(&table, view.wanted(chosen)), table.rows.len());
    let chosen_row = row_of(&table, chosen);
    let active = chosen_row.map(|row| (row, AttrValue::from(CHOSEN_ROW_ID)));
    let rows = Rows {
        table: table.clone(),
        view: view.clone(),
        chosen,
        chosen_row,
        room: widths.room(*width),
    };
    let row = Callback::from(move |at| rows.draw(at));
    let (rows, keyed) = (table.clone(), view.clone());
    let onkeydown = Callback::from(move |event| on_key(&event, &rows, &keyed));

    html! {
        <div class="jobs" style={widths.style()}>
            <Windowed role="grid" label="Jobs" class={if is_tall { "job-table tall" } else { "job-table" }}
                row_height={if is_tall { TALL_ROW_HEIGHT } else { ROW_HEIGHT }} header={(!is_tall).then(|| header(view))}
                {count} {row} {reveal} {active} {onkeydown} onwidth={move |measured| width.set(measured)} />
            if let Some(note) = footnote(&table, view) { <p class="footnote">{note}</p> }
        </div>
    }
}

fn footnote(table: &JobTable, view: &ViewProps) -> Option<String> {
    let all = view.plan.job_count();
    match view.lit.len() {
        _ if table.matches < all => Some(format!(
            "{} of {} match.",
            thousands(table.matches),
            counted(all, "job")
        )),
        lit if lit > 0 && lit < all => Some(format!(
            "The entry at the cursor gives the {} marked.",
            counted(lit, "job")
        )),
        _ if view.has_details && view.settings.get("job").is_none() => Some(
            "Choose a job to see why it runs, what it builds, and how to run it locally.".into(),
        ),
        _ => None,
    }
}

fn job_in(row: &TableRow) -> Option<JobIndex> {
    match *row {
        TableRow::Job {
            index,
            is_context: false,
        } => Some(index),
        _ => None,
    }
}

fn row_of(table: &JobTable, job: Option<JobIndex>) -> Option<usize> {
    let job = job?;
    let as_context = || {
        table
            .rows
            .iter()
            .position(|row| matches!(row, TableRow::Job { index, .. } if *index == job))
    };
    table
        .rows
        .iter()
        .position(|row| job_in(row) == Some(job))
        .or_else(as_context)
}

fn on_key(event: &KeyboardEvent, table: &JobTable, view: &ViewProps) {
    let last = table.rows.len() as isize - 1;
    let at = row_of(table, view.chosen()).map_or(-1, |row| row as isize);
    let (from, step) = match event.key().as_str() {
        "ArrowDown" => (at + 1, 1),
        "ArrowUp" => (at - 1, -1),
        "PageDown" => ((at + PAGE_ROWS).min(last), 1),
        "PageUp" => ((at - PAGE_ROWS).max(0), 1),
        "Home" => (0, 1),
        "End" => (last, -1),
        "Escape" => return view.choose(None),
        _ => return,
    };
    event.prevent_default();
    let mut rows =
        (0..).map_while(|steps| table.rows.get(usize::try_from(from + steps * step).ok()?));
    if let Some(job) = rows.find_map(job_in) {
        view.choose(Some(job));
    }
}

fn header(view: &ViewProps) -> Html {
    let sort = view.settings.text("sort");
    let cells = Column::TABLE.map(|column| {
        let name = column.name();
        let (order, next) = match view.column("sort") {
            Some(_) if sort == name => (Some("ascending"), format!("-{name}")),
            Some(sorted) if sorted == column => (Some("descending"), String::new()),
            _ => (None, name.to_owned()),
        };
        let onclick = view.setter("sort", "").reform(move |()| next.clone());
        let title = column.title().trim_end_matches(" compiler");
        html! { <div role="columnheader" aria-sort={order}>{button("", title, onclick)}</div> }
    });
    html! { <div class="job-row head" role="row" aria-rowindex="1">{for cells}</div> }
}

//! Jobs counted along two axes. Choosing a cell says what is in it, or why nothing is.

use fanout_matrix::{Column, Plan};
use fanout_model::{Coverage, JobsMark, RunDisplay};
use fanout_syntax::{counted, thousands};
use web_sys::Element;
use yew::prelude::*;

use super::answer::{answer, answer_box};
use super::{ViewProps, mark_class};
use crate::js;
use crate::ui::{Choice, select};

const AXES: [(&str, &str, Column); 2] = [
    ("Rows", "rows", Column::Host),
    ("Columns", "columns", Column::Toolkit),
];
const MOST_ROWS: usize = 80;
const MOST_COLUMNS: usize = 30;
/// How strongly the fullest cell is tinted, in percent. More would cost the text its contrast.
const DEEPEST_TINT: usize = 30;

/// `actions` stand in the toolbar.
pub fn coverage(plan: &Plan, view: &ViewProps, run: Option<&RunDisplay>, actions: Html) -> Html {
    let axes =
        AXES.map(|(_, setting, usual)| Column::named(view.settings.text(setting)).unwrap_or(usual));
    let grid = Coverage::new(plan, axes[0], axes[1]);
    if grid.rows.is_empty() {
        return view.no_jobs();
    }
    let choices = Column::AXES.map(|axis| Choice::new(axis.name(), axis.title()));
    let pickers = AXES
        .iter()
        .zip(axes)
        .map(|(&(label, setting, usual), axis)| {
            select(
                label,
                &choices,
                axis.name(),
                view.setter(setting, usual.name()),
            )
        });
    let chosen = view
        .settings
        .text("cell")
        .split_once('\n')
        .and_then(|(row, column)| {
            let find = |texts: &[String], wanted| texts.iter().position(|text| text == wanted);
            find(&grid.rows, row).zip(find(&grid.columns, column))
        });
    let is_cut = grid.rows.len() > MOST_ROWS || grid.columns.len() > MOST_COLUMNS;
    let cut = format!("Only the first {MOST_ROWS} rows and {MOST_COLUMNS} columns are drawn.");
    html! {
        <>
            <div class="toolbar">{for pickers}{actions}if is_cut { {cut} }</div>
            <div class="scroll">{table(&grid, chosen, view, run)}</div>
            {answer_box(match chosen {
                Some((row, column)) => answer(&grid.why(plan, row, column), view),
                None => html! { <p class="footnote">{"Choose a cell for the entries that fill it, or for why it is empty."}</p> },
            })}
        </>
    }
}

fn table(
    grid: &Coverage,
    chosen: Option<(usize, usize)>,
    view: &ViewProps,
    run: Option<&RunDisplay>,
) -> Html {
    let marks = run.map(|run| run.cell_marks(grid)).unwrap_or_default();
    let [row_axis, column_axis] = grid.axes;
    let columns = &grid.columns[..grid.columns.len().min(MOST_COLUMNS)];
    let heading = |scope: &'static str, text: &str| html! { <th {scope}>{text}</th> };
    let rows = grid
        .rows
        .iter()
        .take(MOST_ROWS)
        .enumerate()
        .map(|(row, text)| {
            let cells = (0..columns.len())
                .map(|column| cell(grid, (row, column), chosen, view, marks.get(&(row, column))));
            html! { <tr>{heading("row", row_axis.label(text))}{for cells}</tr> }
        });
    let width = columns.len() as i32;
    let onkeydown = move |event: KeyboardEvent| {
        let keys = [
            ("ArrowLeft", -1),
            ("ArrowRight", 1),
            ("ArrowUp", -width),
            ("ArrowDown", width),
        ];
        if let Some((_, step)) = keys.into_iter().find(|(key, _)| event.key() == *key)
            && let Ok(Some(table)) = event.target_unchecked_into::<Element>().closest("table")
        {
            event.prevent_default();
            js::move_focus(&table, "button", step);
        }
    };
    let heads = columns
        .iter()
        .map(|text| heading("col", column_axis.label(text)));
    html! {
        <table class="coverage" {onkeydown}>
            <thead><tr>{heading("col", row_axis.title())}{for heads}</tr></thead>
            <tbody>{for rows}</tbody>
        </table>
    }
}

fn cell(
    grid: &Coverage,
    at: (usize, usize),
    chosen: Option<(usize, usize)>,
    view: &ViewProps,
    mark: Option<&JobsMark>,
) -> Html {
    let cell = grid.cell(at.0, at.1);
    let key = format!("{}\n{}", grid.rows[at.0], grid.columns[at.1]);
    let onclick = view.setter("cell", "").reform(move |_| key.clone());
    let (class, text) = match cell.gap() {
        None => ("filled", thousands(cell.jobs)),
        Some(gap) if cell.excluded + cell.filtered > 0 => ("removed", gap.to_owned()),
        Some(gap) => ("", gap.to_owned()),
    };
    let style = format!("--tint:{}%", DEEPEST_TINT * cell.jobs / grid.fullest.max(1));
    let class = classes!(class, mark.map(|mark| classes!("marked", mark_class(mark))));
    let title = mark.map_or_else(
        || counted(cell.jobs, "job"),
        |mark| mark.description.clone(),
    );
    let note = mark.map(|mark| mark.trouble().unwrap_or_else(|| mark.label()));
    let is_entry_point = chosen.unwrap_or_default() == at;
    html! {
        <td>
            <button type="button" {class} {style} {onclick} {title}
                tabindex={if is_entry_point { "0" } else { "-1" }} aria-pressed={(chosen == Some(at)).to_string()}>
                {text}
                if cell.gpu_jobs > 0 { <small>{format!(" ({} GPU)", thousands(cell.gpu_jobs))}</small> }
                if let Some(note) = note { <small class="cell-mark">{" "}{note}</small> }
            </button>
        </td>
    }
}

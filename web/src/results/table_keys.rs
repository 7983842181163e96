//! The keyboard in the job table: arrows move through jobs and headings, and fold a heading.

use fanout_model::SheetRow;
use yew::prelude::*;

use super::row::Rows;

const PAGE_ROWS: usize = 12;

pub fn on_key(event: &KeyboardEvent, rows: &Rows) {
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

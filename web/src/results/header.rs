//! The job table's header, which sorts by a column. The browser sizes its columns, and the rows follow.

use std::cell::RefCell;
use std::ops::Range;

use fanout_model::{ColumnStyle, SheetColumn};
use rustc_hash::FxHashMap;
use yew::prelude::*;

use super::cells::{breakable, style_class};
use super::row::Rows;
use crate::js;
use crate::ui::button;

/// By a column's name, the longest text that it has had. In a long table that is only found bit by
/// bit, and a column that followed every find down as well as up would move with each key and scroll.
pub type LongestTexts = RefCell<FxHashMap<String, String>>;

/// The columns that have a place of their own, each with a text as long as any in the drawn rows.
fn placed<'a>(
    rows: &'a Rows,
    drawn: Range<usize>,
    known: &LongestTexts,
) -> Vec<(&'a SheetColumn, String)> {
    let jobs = rows.table.rows[drawn].iter().filter_map(|row| row.job());
    let (mut known, mut placed) = (known.borrow_mut(), Vec::new());
    for (place, sampled) in &rows.table.columns {
        let column = &rows.view.sheet.columns[*place];
        if column.style == ColumnStyle::AfterName {
            continue;
        }
        let longest = known.entry(column.name.clone()).or_default();
        let texts = jobs.clone().map(|job| column.cell(job).text);
        for text in texts.chain([sampled.clone()]) {
            if text.len() > longest.len() {
                *longest = text;
            }
        }
        placed.push((column, longest.clone()));
    }
    placed
}

/// Names take what the other columns leave, so they are the first to wrap.
fn track(style: ColumnStyle) -> &'static str {
    match style {
        ColumnStyle::Name => " minmax(min-content,1fr)",
        ColumnStyle::Long => " fit-content(max(7.5em,100cqi - 54em))",
        _ => " minmax(min-content,max-content)",
    }
}

/// While every group is folded, it names what the groups are.
pub fn header(rows: &Rows, drawn: Range<usize>, known: &LongestTexts, grouped_by: &str) -> Html {
    let (sort, columns) = (rows.view.settings.text("sort"), placed(rows, drawn, known));
    let cells = columns.iter().map(|(column, longest)| {
        let name = &column.name;
        let (order, next) = match sort.strip_prefix('-') {
            _ if sort == name => (Some("ascending"), format!("-{name}")),
            Some(reversed) if reversed == name => (Some("descending"), String::new()),
            _ => (None, name.clone()),
        };
        let onclick = rows.view.setter("sort", "").reform(move |()| next.clone());
        html! {
            <div role="columnheader" class={style_class(column.style)} aria-sort={order}>
                {button("", &column.short_title, onclick)}
                <div class="width-keeper" aria-hidden="true">{breakable(longest, column.style)}</div>
            </div>
        }
    });
    let tracks: String = columns.iter().map(|(one, _)| track(one.style)).collect();
    html! {
        <LeadingRow {tracks}>
            {for cells}
            if columns.is_empty() { <div role="columnheader" class="of-groups">{grouped_by}</div> }
        </LeadingRow>
    }
}

#[derive(Properties, PartialEq)]
struct LeadingRowProps {
    tracks: String,
    children: Html,
}

/// The row whose columns the others take.
#[component]
fn LeadingRow(LeadingRowProps { tracks, children }: &LeadingRowProps) -> Html {
    let row = use_node_ref();
    use_effect_with((row.clone(), tracks.clone()), |(row, _)| {
        let stop = row.cast().map(|row| js::share_columns(&row));
        move || drop(stop.map(|stop| stop.call0(&stop)))
    });
    let style = (!tracks.is_empty()).then(|| format!("grid-template-columns:{tracks}"));
    html! { <div ref={row} class="job-row head" role="row" aria-rowindex="1" {style}>{children.clone()}</div> }
}

//! The job table's columns, which the browser sizes, and the header that sorts by them.

use fanout_engine::{ColumnStyle, SheetColumn};
use yew::prelude::*;

use super::cells::{breakable, style_class};
use super::row::Rows;
use crate::ui::button;

/// The columns that have a place of their own, each with a long text of its own.
fn placed(rows: &Rows) -> impl Iterator<Item = (&SheetColumn, &str)> {
    let columns = rows.table.columns.iter();
    columns
        .map(|(place, longest)| (&rows.view.sheet.columns[*place], &**longest))
        .filter(|(column, _)| column.style != ColumnStyle::AfterName)
}

/// Names take what the other columns leave, so they are the first to wrap.
pub fn tracks(rows: &Rows) -> String {
    if rows.table.columns.is_empty() {
        return String::new();
    }
    let tracks = placed(rows).map(|(column, _)| match column.style {
        ColumnStyle::Name => " minmax(min-content,1fr)",
        ColumnStyle::Long => " fit-content(max(7.5em,100cqi - 54em))",
        _ => " minmax(min-content,max-content)",
    });
    ["grid-template-columns:"]
        .into_iter()
        .chain(tracks)
        .collect()
}

/// While every group is folded, it names what the groups are.
pub fn header(rows: &Rows, grouped_by: &str) -> Html {
    let sort = rows.view.settings.text("sort");
    let cells = placed(rows).map(|(column, longest)| {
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
    html! {
        <div class="job-row head" role="row" aria-rowindex="1">
            {for cells}
            if rows.table.columns.is_empty() { <div role="columnheader" class="of-groups">{grouped_by}</div> }
        </div>
    }
}

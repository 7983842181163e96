//! The job table's header, which sorts by a column. The browser sizes its columns, and the rows follow.

use std::cell::RefCell;

use fanout_model::{ColumnStyle, Fields, SheetColumn, SheetRows};
use rustc_hash::FxHashMap;
use yew::prelude::*;

use super::cells::{breakable, style_class};
use super::row::Rows;
use super::view::setter;
use crate::js;
use crate::ui::button;

/// In bytes. More than this after a name would take many lines of a column that only fits the name.
const LONG_AFTER_NAME: usize = 40;

/// By a column's name, the longest text that it has had. In a long table that is only found bit by
/// bit, and a column that followed every find down as well as up would move with each key and scroll.
#[derive(Default)]
pub struct LongestTexts(RefCell<FxHashMap<String, String>>);

impl LongestTexts {
    /// Starts a column that is new from a sample of the table's jobs.
    pub fn start(&self, column: &SheetColumn, table: &SheetRows) {
        if self.0.borrow().contains_key(&column.name) {
            return;
        }
        (self.0.borrow_mut()).insert(column.name.clone(), String::new());
        for job in table.sample() {
            self.note(column, &column.cell(job).text);
        }
    }

    pub fn note(&self, column: &SheetColumn, text: &str) {
        if let Some(longest) = self.0.borrow_mut().get_mut(&column.name)
            && text.len() > longest.len()
        {
            *longest = text.into();
        }
    }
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
pub fn header(rows: &Rows, grouped_by: &str) -> Html {
    let (known, mut columns, mut is_crowded) = (rows.longest.0.borrow(), Vec::new(), false);
    for &place in &rows.table.columns {
        let column = &rows.view.sheet.columns[place];
        let longest = known.get(&column.name).cloned().unwrap_or_default();
        match column.style {
            ColumnStyle::AfterName => is_crowded |= longest.len() > LONG_AFTER_NAME,
            style => columns.push(HeadedColumn {
                name: column.name.clone(),
                title: column.short_title.clone(),
                style,
                longest,
            }),
        }
    }
    let (settings, onsettings) = (rows.view.settings.clone(), &rows.view.onsettings);
    html! { <Header {columns} {is_crowded} grouped_by={grouped_by.to_owned()} {settings} {onsettings} /> }
}

#[derive(PartialEq)]
struct HeadedColumn {
    name: String,
    title: String,
    style: ColumnStyle,
    longest: String,
}

#[derive(Properties, PartialEq)]
struct HeaderProps {
    columns: Vec<HeadedColumn>,
    /// Long text follows the names.
    is_crowded: bool,
    grouped_by: String,
    settings: Fields,
    onsettings: Callback<Fields>,
}

/// The row whose columns the others take.
#[component]
fn Header(props: &HeaderProps) -> Html {
    let (columns, sort) = (&props.columns, props.settings.text("sort"));
    let tracks: String = columns.iter().map(|column| track(column.style)).collect();
    let row = use_node_ref();
    use_effect_with((row.clone(), tracks.clone()), |(row, _)| {
        let stop = row.cast().map(|row| js::share_columns(&row));
        move || drop(stop.map(|stop| stop.call0(&stop)))
    });
    let onsort = setter(&props.settings, &props.onsettings, "sort", "");
    let cells = columns.iter().map(|column| {
        let name = &column.name;
        let (order, next) = match sort.strip_prefix('-') {
            _ if sort == name => (Some("ascending"), format!("-{name}")),
            Some(reversed) if reversed == name => (Some("descending"), String::new()),
            _ => (None, name.clone()),
        };
        html! {
            <div role="columnheader" class={style_class(column.style)} aria-sort={order}>
                {button("", &column.title, onsort.reform(move |()| next.clone()))}
                <div class="width-keeper" aria-hidden="true">{breakable(&column.longest, column.style)}</div>
            </div>
        }
    });
    let style = (!tracks.is_empty()).then(|| format!("grid-template-columns:{tracks}"));
    html! {
        <div ref={row} class={classes!("job-row", "head", props.is_crowded.then_some("crowded"))} role="row" aria-rowindex="1" {style}>
            {for cells}
            if columns.is_empty() { <div role="columnheader" class="of-groups">{&props.grouped_by}</div> }
        </div>
    }
}

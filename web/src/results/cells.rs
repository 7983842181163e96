//! The cells of a job's row.

use fanout_model::{ColumnStyle, JobStatus, SheetCell};
use yew::prelude::*;

use super::parts::status_badge;

#[derive(PartialEq)]
pub struct DrawnCell {
    pub column: String,
    pub prefix: &'static str,
    pub style: ColumnStyle,
    pub cell: SheetCell,
}

#[derive(Properties, PartialEq)]
pub struct CellsProps {
    pub cells: Vec<DrawnCell>,
    pub status: Option<JobStatus>,
}

/// Text alone, with the icons left to the styles.
#[component]
pub fn Cells(CellsProps { cells, status }: &CellsProps) -> Html {
    let follows_name = |drawn: &&DrawnCell| drawn.style == ColumnStyle::AfterName;
    let after_name = cells.iter().filter(follows_name);
    let after_name = after_name.filter(|drawn| !drawn.cell.text.is_empty());
    let after_name: Html = after_name
        .map(|drawn| html! { <>{" "}<span class="after-name" data-column={drawn.column.clone()}>{&drawn.cell.text}</span></> })
        .collect();
    let draw = |DrawnCell {
                    column,
                    prefix,
                    style,
                    cell,
                }: &DrawnCell| {
        let content = match (style, status) {
            _ if cell.text.is_empty() => Html::default(),
            (ColumnStyle::Status, Some(status)) => status_badge(*status, None),
            (ColumnStyle::Name, _) => {
                html! { <><b>{breakable(&cell.text, *style)}</b>{after_name.clone()}</> }
            }
            _ => breakable(&cell.text, *style),
        };
        html! {
            <div class={classes!(style_class(*style), cell.is_usual_default.then_some("usual"))} role="gridcell"
                title={cell.is_usual_default.then_some("The usual default")}
                data-column={column.clone()} data-prefix={(!prefix.is_empty()).then_some(*prefix)}>
                {content}
            </div>
        }
    };
    cells
        .iter()
        .filter(|drawn| !follows_name(drawn))
        .map(draw)
        .collect()
}

/// Lets a list wrap after every third value, and a long name after every second `_`.
pub fn breakable(text: &str, style: ColumnStyle) -> Html {
    let (separator, run) = match style {
        ColumnStyle::List => (';', 3),
        ColumnStyle::Name => ('_', 2),
        _ => return text.into(),
    };
    let parts: Vec<_> = text.split_inclusive(separator).collect();
    let runs = parts.chunks(run).enumerate();
    runs.map(|(place, run)| html! { <>if place > 0 { <wbr /> }{run.concat()}</> })
        .collect()
}

pub fn style_class(style: ColumnStyle) -> &'static str {
    match style {
        ColumnStyle::Name => "as-name",
        ColumnStyle::Long => "as-long",
        ColumnStyle::List => "as-list",
        ColumnStyle::Runner => "as-runner",
        ColumnStyle::Number => "as-number",
        ColumnStyle::Status => "as-status",
        _ => "as-short",
    }
}

//! Filters, groups and sorts the job table.

use fanout_model::{ColumnStyle, SheetColumn, UNGROUPED};
use yew::prelude::*;

use super::ViewProps;
use crate::ui::steady;
use crate::ui::{Choice, button, select, text_input};

pub fn toolbar(view: &ViewProps, actions: Html) -> Html {
    let (sheet, query) = (&view.sheet, view.query());
    let choices = |first: Choice, is_offered: fn(&SheetColumn) -> bool| -> Vec<_> {
        let offered = sheet.columns.iter().filter(|column| is_offered(column));
        let offered = offered.map(|column| Choice::new(column.name.clone(), column.title.clone()));
        [first].into_iter().chain(offered).collect()
    };
    let groups = choices(Choice::new(UNGROUPED, "None"), |column| {
        column.style != ColumnStyle::Number
    });
    let sorts = choices(Choice::new("", "CI's order"), |column| {
        column.style != ColumnStyle::Hidden
    });
    let group = sheet
        .grouping(&query)
        .map_or(UNGROUPED, |column| &column.name);
    let hint = match sheet.filter_example {
        "" => "Filter".into(),
        example => format!("Filter, such as: {example}"),
    };
    let set_filter = view.setter("filter", "");
    let clear = Callback::from(move |()| {
        steady::focus_nearby(".of-jobs > input");
        set_filter.emit(String::new());
    });
    html! {
        <div class="toolbar of-jobs">
            {text_input("Filter jobs", &hint, &query.filter, view.setter("filter", ""))}
            if !query.filter.is_empty() { {button("button compact quiet", "Clear", clear)} }
            {select("Group", &groups, group, view.setter("group", ""))}
            {select("Sort", &sorts, query.sort.trim_start_matches('-'), view.setter("sort", ""))}
            {actions}
        </div>
    }
}

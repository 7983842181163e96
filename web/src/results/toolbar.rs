//! Filters, groups and sorts the job table. It takes no plan, so an edit does not redraw it.

use fanout_engine::Fields;
use fanout_engine::matrix::Column;
use yew::prelude::*;

use super::view::{column, setter};
use crate::ui::{Choice, select, text_input};

#[derive(Properties, PartialEq)]
pub struct ToolbarProps {
    pub settings: Fields,
    pub onsettings: Callback<Fields>,
}

#[component]
pub fn Toolbar(
    ToolbarProps {
        settings,
        onsettings,
    }: &ToolbarProps,
) -> Html {
    let set = |setting| setter(settings, onsettings, setting, "");
    let choose = |label, setting, none, columns: &[Column]| {
        let choices = columns
            .iter()
            .map(|column| Choice::new(column.name(), column.title()));
        let choices: Vec<_> = [Choice::new("", none)].into_iter().chain(choices).collect();
        let chosen = column(settings, setting).map_or("", Column::name);
        select(label, &choices, chosen, set(setting))
    };
    html! {
        <div class="toolbar of-jobs">
            {text_input("Filter jobs", "Filter, such as: cub gpu:h100 !msvc", settings.text("filter"), set("filter"))}
            {choose("Group", "group", "None", Column::ALL)}
            {choose("Sort", "sort", "CI's order", &Column::TABLE)}
        </div>
    }
}

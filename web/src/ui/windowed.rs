use web_sys::Element;
use yew::prelude::*;

use super::use_size;

/// Rows drawn beyond each edge, so that scrolling shows no gap.
const OVERSCAN: usize = 2;

const UNMEASURED_SIZE: (f64, f64) = (0.0, 900.0);

#[derive(Properties, PartialEq)]
pub struct WindowedProps {
    pub count: usize,
    /// In pixels. Every row has this height, and so has the header.
    pub row_height: usize,
    pub row: Callback<usize, Html>,
    pub label: AttrValue,
    #[prop_or("list")]
    pub role: &'static str,
    #[prop_or_default]
    pub class: &'static str,
    /// Stays at the top.
    #[prop_or_default]
    pub header: Option<Html>,
    /// A row to scroll to whenever this changes.
    #[prop_or_default]
    pub reveal: Option<usize>,
    /// The row that the keyboard is on, and its id.
    #[prop_or_default]
    pub active: Option<(usize, AttrValue)>,
    #[prop_or_default]
    pub onkeydown: Callback<KeyboardEvent>,
    /// Is told the width in pixels, whenever that changes.
    #[prop_or_default]
    pub onwidth: Callback<usize>,
}

/// A list of any length that renders only the rows in sight. It fills a flex column.
#[component]
pub fn Windowed(props: &WindowedProps) -> Html {
    let node = use_node_ref();
    let (width, height) = use_size(&node).unwrap_or(UNMEASURED_SIZE);
    let (height, onwidth) = (height as usize, props.onwidth.clone());
    use_effect_with(width as usize, move |&width| onwidth.emit(width));
    let top_row = use_state_eq(|| 0);
    let (row_height, header_rows) = (props.row_height, usize::from(props.header.is_some()));
    let in_sight = height / row_height + 1;
    // Asking the element instead would force a layout.
    let surely_seen = *top_row + 1..(*top_row + in_sight).saturating_sub(header_rows + 1);
    let scroller = node.clone();
    use_effect_with((props.reveal, height), move |(row, _)| {
        if let Some((row, element)) = row
            .filter(|row| !surely_seen.contains(row))
            .zip(scroller.cast::<Element>())
        {
            let latest = (row * row_height) as i32;
            let earliest = ((row + header_rows + 1) * row_height) as i32 - element.client_height();
            let (now, margin) = (element.scroll_top(), 2 * row_height as i32);
            let nearest = now.max(earliest).min(latest);
            // After a jump, the rows that follow are wanted too.
            element.set_scroll_top(if (nearest - now).abs() > 2 * margin {
                earliest.max(latest - margin)
            } else {
                nearest
            });
        }
    });

    let first = (*top_row)
        .min(props.count.saturating_sub(in_sight))
        .saturating_sub(OVERSCAN);
    let end = props.count.min(first + in_sight + 2 * OVERSCAN);
    let onscroll = move |event: Event| {
        let element: Element = event.target_unchecked_into();
        top_row.set(element.scroll_top().max(0) as usize / row_height);
    };
    let active = props
        .active
        .clone()
        .filter(|(row, _)| (first..end).contains(row));
    let fit = format!(
        "--content-height:{}px",
        (props.count + header_rows) * row_height
    );
    let is_table = props.role.ends_with("grid") || props.role == "table";
    let style = format!(
        "height:{}px;padding-top:{}px",
        props.count * row_height,
        first * row_height
    );
    html! {
        <div ref={node} class={classes!("windowed", props.class)} role={props.role} tabindex="0"
            aria-label={&props.label} aria-activedescendant={active.map(|(_, id)| id)} style={fit}
            aria-rowcount={is_table.then(|| (props.count + header_rows).to_string())}
            {onscroll} onkeydown={&props.onkeydown}>
            {props.header.clone().unwrap_or_default()}
            <div role={if is_table { "rowgroup" } else { "none" }} {style}>
                {for (first..end).map(|index| props.row.emit(index))}
            </div>
        </div>
    }
}

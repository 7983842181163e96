use std::cell::{Cell, RefCell};
use std::ops::Range;

use web_sys::Element;
use yew::prelude::*;
use yew::virtual_dom::Key;

use super::row_heights::RowHeights;
use super::row_scrolling::{OVERSCAN, measure, scroll_to, use_steady_scroll};
use super::use_size;

/// How far below the drawn rows one may be pushed and still stay drawn.
const MOST_KEPT: usize = 8;

const UNMEASURED_SIZE: (f64, f64) = (0.0, 900.0);

#[derive(Properties, PartialEq)]
pub struct WindowedProps {
    pub count: usize,
    /// The least height of a row, in pixels. A row whose text wraps may be taller.
    pub row_height: usize,
    /// Gives one element for each row.
    pub row: Callback<usize, Html>,
    pub label: AttrValue,
    #[prop_or("list")]
    pub role: &'static str,
    #[prop_or_default]
    pub class: &'static str,
    #[prop_or_default]
    pub style: Option<AttrValue>,
    /// Stays above the rows, and is drawn after them.
    #[prop_or_default]
    pub header: Option<Callback<(), Html>>,
    /// Is given the top row, and may give a copy of an earlier row to lay over it.
    #[prop_or_default]
    pub pinned: Option<Callback<usize, Option<Html>>>,
    /// A row to scroll to whenever this changes.
    #[prop_or_default]
    pub reveal: Option<usize>,
    /// Names the rows' order. A new one reveals that row again, since others may push it aside.
    #[prop_or_default]
    pub order: AttrValue,
    /// The row that the keyboard is on, and its id.
    #[prop_or_default]
    pub active: Option<(usize, AttrValue)>,
    #[prop_or_default]
    pub onkeydown: Callback<KeyboardEvent>,
}

/// A list of any length that renders only the rows in sight. It fills a flex column.
#[component]
pub fn Windowed(props: &WindowedProps) -> Html {
    let (scroller, body) = (use_node_ref(), use_node_ref());
    let (width, height) = use_size(&scroller).unwrap_or(UNMEASURED_SIZE);
    let heights = use_memo((props.row_height, width as usize), |&(usual, _)| {
        RefCell::new(RowHeights::new(usual as f64))
    });
    let top_row = use_state_eq(|| 0);
    let in_sight = height as usize / props.row_height + 1;
    let first = (*top_row)
        .min(props.count.saturating_sub(in_sight))
        .saturating_sub(OVERSCAN);
    let elements = use_rows(props, first..first + in_sight + 2 * OVERSCAN);
    let drawn = first..first + elements.len();

    // A far row is reached in two steps: to where it should be, and once it is drawn, to where it is.
    let wanted = use_memo(
        (props.reveal, height as usize, props.order.clone()),
        |&(row, ..)| Cell::new(row),
    );
    let (nodes, rows, known) = (
        (scroller.clone(), body.clone()),
        drawn.clone(),
        heights.clone(),
    );
    use_effect(move || {
        if let (Some(row), Some(scroller), Some(body)) =
            (wanted.get(), nodes.0.cast(), nodes.1.cast())
            && scroll_to(row, &scroller, &body, rows, &known.borrow())
        {
            wanted.set(None);
        }
    });

    let is_at_end = use_memo((), |()| Cell::new(false));
    use_steady_scroll(&scroller, &body, drawn.clone(), &heights, &is_at_end);

    let pinned = props
        .pinned
        .as_ref()
        .and_then(|pinned| pinned.emit(*top_row));
    let (rows, known) = (body.clone(), heights.clone());
    let onscroll = move |event: Event| {
        let mut known = known.borrow_mut();
        // Rows are measured before they leave, so that what replaces them is exactly as tall.
        if let Some(body) = rows.cast() {
            measure(&body, first..usize::MAX, &mut known);
        }
        let scroller = event.target_unchecked_into::<Element>();
        let top = scroller.scroll_top();
        is_at_end.set(top + scroller.client_height() + 1 >= scroller.scroll_height());
        let row = known.row_at(top.into());
        drop(known);
        top_row.set(row);
    };
    let active = props.active.clone().filter(|(row, _)| drawn.contains(row));
    let is_table = props.role.ends_with("grid") || props.role == "table";
    let top_of = |row| heights.borrow().top_of(row);
    let padding = format!(
        "padding-block:{}px {}px",
        top_of(drawn.start),
        top_of(props.count) - top_of(drawn.end)
    );
    let row_count = props.count + usize::from(props.header.is_some());
    html! {
        <div ref={scroller} class={classes!("windowed", props.class)} style={&props.style} role={props.role}
            tabindex="0" aria-label={&props.label} aria-activedescendant={active.map(|(_, id)| id)}
            aria-rowcount={is_table.then(|| row_count.to_string())} {onscroll} onkeydown={&props.onkeydown}>
            {props.header.as_ref().map(|header| header.emit(())).unwrap_or_default()}
            if let Some(pinned) = pinned { <div class="windowed-pinned" aria-hidden="true">{pinned}</div> }
            <div ref={body} class="windowed-rows" role={if is_table { "rowgroup" } else { "none" }} style={padding}>
                {for elements}
            </div>
        </div>
    }
}

/// The `needed` rows, and those that an edit has just pushed out, since the next key often brings them back.
#[hook]
fn use_rows(props: &WindowedProps, needed: Range<usize>) -> Vec<Html> {
    let last_key = use_mut_ref(|| None::<Key>);
    let earlier = last_key.take();
    let (mut rows, mut is_found) = (Vec::new(), earlier.is_none());
    for index in needed.start..props.count.min(needed.end + MOST_KEPT) {
        if is_found && index >= needed.end {
            break;
        }
        let row = props.row.emit(index);
        is_found |= row.key() == earlier.as_ref();
        rows.push(row);
    }
    if !is_found {
        rows.truncate(needed.len());
    }
    last_key.replace(rows.last().and_then(Html::key).cloned());
    rows
}

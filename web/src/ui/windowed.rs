use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;
use yew::virtual_dom::Key;

use super::row_heights::RowHeights;
use super::use_size;

/// Rows drawn beyond each edge, so that scrolling shows no gap.
const OVERSCAN: usize = 2;
/// How far below those a row may be pushed and still stay drawn.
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
    let wanted = use_memo((props.reveal, height as usize), |&(row, _)| Cell::new(row));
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

/// Rows are taken to be of the usual height until they are drawn. Taller ones that scroll in must
/// neither push aside those in sight, nor leave a reader who went to the end short of it.
#[hook]
fn use_steady_scroll(
    scroller: &NodeRef,
    body: &NodeRef,
    drawn: Range<usize>,
    heights: &Rc<RefCell<RowHeights>>,
    is_at_end: &Rc<Cell<bool>>,
) {
    let earlier_first = use_mut_ref(|| 0).replace(drawn.start);
    let (scroller, body) = (scroller.clone(), body.clone());
    let (heights, is_at_end) = (heights.clone(), is_at_end.clone());
    use_effect_with(drawn.start, move |&first| {
        let Some((scroller, body)) = scroller.cast::<Element>().zip(body.cast()) else {
            return;
        };
        if is_at_end.take() && first > earlier_first {
            scroller.set_scroll_top(scroller.scroll_height());
        } else if drawn.contains(&earlier_first) {
            let mut heights = heights.borrow_mut();
            let assumed = heights.top_of(earlier_first);
            measure(&body, first..earlier_first, &mut heights);
            let shift = (heights.top_of(earlier_first) - assumed).round() as i32;
            if shift != 0 {
                scroller.set_scroll_top(scroller.scroll_top() + shift);
            }
        }
    });
}

/// `rows` starts at the first that is drawn.
fn measure(body: &Element, rows: Range<usize>, heights: &mut RowHeights) {
    for (row, element) in rows.zip(children(body)) {
        heights.record(row, element.get_bounding_client_rect().height());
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

fn children(parent: &Element) -> impl Iterator<Item = Element> + use<> {
    std::iter::successors(parent.first_element_child(), Element::next_element_sibling)
}

/// Scrolls as little as shows the row, and tells whether that is done.
fn scroll_to(
    row: usize,
    scroller: &Element,
    body: &Element,
    drawn: Range<usize>,
    heights: &RowHeights,
) -> bool {
    let now = scroller.scroll_top();
    let Some((_, element)) = drawn.zip(children(body)).find(|(at, _)| *at == row) else {
        scroller.set_scroll_top(heights.top_of(row.saturating_sub(OVERSCAN)) as i32);
        return scroller.scroll_top() == now;
    };
    let (frame, place) = (
        scroller.get_bounding_client_rect(),
        element.get_bounding_client_rect(),
    );
    // The header, and the row that is pinned under it, hide what lies behind them.
    let cover = body.previous_element_sibling();
    let cover = cover.and_then(|cover| cover.first_element_child());
    let top = cover.map_or(frame.top(), |cover| {
        cover.get_bounding_client_rect().bottom()
    });
    let bottom = frame.top() + f64::from(scroller.client_height());
    let shift = (place.bottom() - bottom).max(0.0).min(place.top() - top);
    if shift != 0.0 {
        scroller.set_scroll_top(now + shift.ceil() as i32);
    }
    true
}

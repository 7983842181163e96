//! Moves a windowed list's scroll position, where its rows are not all of one height.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::row_heights::RowHeights;

/// Rows drawn beyond each edge, so that scrolling shows no gap.
pub const OVERSCAN: usize = 2;

/// Rows are taken to be of the usual height until they are drawn. Taller ones that scroll in must
/// neither push aside those in sight, nor leave a reader who went to the end short of it.
#[hook]
pub fn use_steady_scroll(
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
pub fn measure(body: &Element, rows: Range<usize>, heights: &mut RowHeights) {
    for (row, element) in rows.zip(children(body)) {
        heights.record(row, element.get_bounding_client_rect().height());
    }
}

fn children(parent: &Element) -> impl Iterator<Item = Element> + use<> {
    std::iter::successors(parent.first_element_child(), Element::next_element_sibling)
}

/// Scrolls as little as shows the row, and tells whether that is done.
pub fn scroll_to(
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

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use crate::js;

/// Listens on the window while the component lives, always with the newest `listener`.
#[hook]
pub fn use_window_event(name: &'static str, listener: Callback<Event>) {
    let newest = use_mut_ref(Callback::default);
    newest.replace(listener);
    use_effect_with((), move |()| {
        let options = EventListenerOptions::enable_prevent_default();
        let handle =
            EventListener::new_with_options(&gloo::utils::window(), name, options, move |event| {
                let listener = newest.borrow().clone();
                listener.emit(event.clone());
            });
        move || drop(handle)
    });
}

/// The element's width and height in pixels, once it has been measured.
#[hook]
pub fn use_size(node: &NodeRef) -> Option<(f64, f64)> {
    let size = use_state_eq(|| None);
    let set = size.setter();
    use_effect_with(node.clone(), move |node| {
        let listener = Closure::new(move |width, height| set.set(Some((width, height))));
        let stop = node
            .cast::<Element>()
            .map(|element| js::watch_size(&element, &listener));
        move || {
            let _ = stop.map(|stop| stop.call0(&JsValue::NULL));
            drop(listener);
        }
    });
    *size
}

/// Whether the window, or the pane of the results, has less than `width` for a table. Measuring it
/// in every render would force a layout.
#[hook]
pub fn use_narrow(width: i32) -> bool {
    const NARROW_WINDOW: i32 = 700;
    let measure = move || {
        let pane = gloo::utils::document()
            .query_selector(".view")
            .ok()
            .flatten();
        gloo::utils::document_element().client_width() < NARROW_WINDOW
            || pane.is_some_and(|pane| (1..width).contains(&pane.client_width()))
    };
    let is_narrow = use_state_eq(measure);
    let (set, resized) = (is_narrow.setter(), is_narrow.setter());
    use_effect_with(width, move |_| set.set(measure()));
    use_window_event("resize", Callback::from(move |_| resized.set(measure())));
    *is_narrow
}

use web_sys::Element;
use yew::prelude::*;

const LEAST_PERCENT: i32 = 20;
const MOST_PERCENT: i32 = 70;
const KEY_STEP: i32 = 2;

/// The line between two columns, to drag or to move with the arrow keys. `percent` is of the window.
pub fn splitter(percent: i32, onmove: Callback<i32>) -> Html {
    let onmove = onmove.reform(|percent: i32| percent.clamp(LEAST_PERCENT, MOST_PERCENT));
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        let _ = event
            .target_unchecked_into::<Element>()
            .set_pointer_capture(event.pointer_id());
    };
    let dragged = onmove.clone();
    let onpointermove = move |event: PointerEvent| {
        if event
            .target_unchecked_into::<Element>()
            .has_pointer_capture(event.pointer_id())
        {
            dragged.emit(100 * event.client_x() / gloo::utils::body().client_width().max(1));
        }
    };
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" => onmove.emit(percent - KEY_STEP),
        "ArrowRight" => onmove.emit(percent + KEY_STEP),
        _ => {}
    };
    html! {
        <div class="splitter" role="separator" tabindex="0" aria-label="Width of the editors"
            aria-orientation="vertical" aria-valuenow={percent.to_string()}
            {onpointerdown} {onpointermove} {onkeydown} />
    }
}

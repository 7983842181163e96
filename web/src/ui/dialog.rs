use web_sys::{Element, HtmlDialogElement};
use yew::prelude::*;

use super::{Icon, icon_button};
use crate::js;

#[derive(Properties, PartialEq)]
pub struct DialogProps {
    pub title: AttrValue,
    pub onclose: Callback<()>,
    pub children: Html,
}

/// A modal dialog, open for as long as it is rendered.
#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let opener = gloo::utils::document().active_element();
        if let Some(dialog) = node.cast::<HtmlDialogElement>() {
            let _ = dialog.show_modal();
            js::move_focus(&dialog, "input[type=text]", 1);
        }
        move || js::return_focus(opener)
    });
    let onclose = props.onclose.clone();
    let on_backdrop = move |event: MouseEvent| {
        if event.target_unchecked_into::<Element>().tag_name() == "DIALOG" {
            onclose.emit(());
        }
    };
    html! {
        <dialog ref={node} class="dialog" aria-label={&props.title}
            onclose={props.onclose.reform(drop)} onmousedown={on_backdrop}>
            <div class="stack">
                <div class="row">
                    <h2 class="spacer">{&props.title}</h2>
                    {icon_button(Icon::CLOSE, "Close", false, props.onclose.clone())}
                </div>
                {props.children.clone()}
            </div>
        </dialog>
    }
}

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::controls::rove;
use super::{Icon, icon};
use crate::js;

#[derive(Clone, PartialEq)]
pub struct MenuItem {
    pub label: &'static str,
    pub note: &'static str,
    pub action: Callback<()>,
}

#[derive(Properties, PartialEq)]
pub struct MenuProps {
    pub label: &'static str,
    pub symbol: Icon,
    pub items: Vec<MenuItem>,
}

#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let open = use_state_eq(|| false);
    let (root, trigger) = (use_node_ref(), use_node_ref());
    use_effect_with((*open, root.clone()), |(open, root)| {
        if let Some(root) = root.cast::<Element>().filter(|_| *open) {
            js::move_focus(&root, "[role=menuitem]", 1);
        }
    });
    let close = {
        let (open, trigger) = (open.clone(), trigger.clone());
        Callback::from(move |()| {
            let _ = trigger.cast::<HtmlElement>().map(|button| button.focus());
            open.set(false);
        })
    };
    let onfocusout = {
        let (open, root) = (open.clone(), root.clone());
        move |event: FocusEvent| {
            let next = event.related_target().map(JsCast::unchecked_into);
            if !root.get().is_some_and(|root| root.contains(next.as_ref())) {
                open.set(false);
            }
        }
    };
    let items = props.items.iter().map(|item| menu_item(item, &close));
    let items: Html = items.collect();
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        "Escape" => close.emit(()),
        _ => rove(&event, "[role=menu]", ["ArrowUp", "ArrowDown"]),
    };
    let shown = *open;
    // Safari gives a clicked button no focus, which would close the menu before the click lands.
    let keep_focus = |event: MouseEvent| event.prevent_default();
    html! {
        <div ref={root} class="menu" {onfocusout} {onkeydown} onmousedown={keep_focus}>
            <button ref={trigger} type="button" class="button quiet" aria-haspopup="menu"
                aria-expanded={shown.to_string()} onclick={move |_| open.set(!shown)}>
                {icon(props.symbol)}<span class="wide-only">{props.label}</span>
            </button>
            if shown { <div class="menu-items" role="menu" aria-label={props.label}>{items}</div> }
        </div>
    }
}

fn menu_item(item: &MenuItem, close: &Callback<()>) -> Html {
    let (action, close) = (item.action.clone(), close.clone());
    let onclick = move |_| {
        close.emit(());
        action.emit(());
    };
    html! {
        <button type="button" role="menuitem" tabindex="-1" {onclick}>
            {item.label}<span class="muted">{item.note}</span>
        </button>
    }
}

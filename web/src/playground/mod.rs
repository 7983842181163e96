use yew::prelude::*;

#[component]
pub fn Playground() -> Html {
    Html::default()
}

use yew::prelude::*;

#[component]
pub fn Gates() -> Html {
    Html::default()
}

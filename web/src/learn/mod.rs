use yew::prelude::*;

#[component]
pub fn Learn() -> Html {
    Html::default()
}

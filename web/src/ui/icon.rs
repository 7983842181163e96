use yew::prelude::*;

/// A stroked path on a grid of 16 by 16.
#[derive(Clone, Copy, PartialEq)]
pub struct Icon(pub &'static str);

impl Icon {
    pub const CHECK: Self = Self("m3 8.5 3.5 3.5 6.5-8");
    pub const CLOSE: Self = Self("m4 4 8 8m0-8-8 8");

    pub const GPU: Self = Self(
        "M4 4h8v8h-8zM6.5 1.5v2.5m3-2.5v2.5m-3 8v2.5m3-2.5v2.5M1.5 6.5h2.5m-2.5 3h2.5m8-3h2.5m-2.5 3h2.5",
    );
    pub const COPY: Self = Self("M6 6h7.5v7.5h-7.5zM3.5 10h-1v-7.5h7.5v1");
    pub const DOWNLOAD: Self = Self("M8 2.5v8m-3-3 3 3 3-3M3 13.5h10");
    pub const ERROR: Self = Self("M5.5 2h5l3.5 3.5v5l-3.5 3.5h-5l-3.5-3.5v-5zM6 6l4 4m0-4-4 4");
    pub const FOLDER: Self = Self("M2 3.5h4l1.5 2h6.5v7.5h-12z");
    pub const HISTORY: Self = Self("M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0M8 4.5v3.5l2.5 1.5");
    pub const INFO: Self = Self("M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0M8 7.5v3.5M8 5v.1");
    pub const LINK: Self = Self(
        "m6 10 4-4M7 4.5l1-1a3.1 3.1 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1a3.1 3.1 0 0 1-4.5-4.5l1-1",
    );
    pub const OK: Self = Self("M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0m3.5.3 1.8 1.7 3.2-3.7");
    pub const SAVE: Self = Self("M2.5 2.5h9l2 2v9h-11zM5 2.5v3.5h5v-3.5M5 13.5v-4.5h6v4.5");
    pub const THEME: Self = Self("M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0M8 2v12M10 3v10M12 4v8");
    pub const UNFOLD: Self = Self("m6 4 4 4-4 4");
    pub const WARNING: Self = Self("m8 2 6.5 11.5h-13zM8 6.5v3M8 11.5v.1");
}

pub fn icon(Icon(path): Icon) -> Html {
    html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
}

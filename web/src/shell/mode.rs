use yew::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Playground,
    Learn,
    Gates,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Playground, Self::Learn, Self::Gates];

    /// As links and drafts store it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Playground => "playground",
            Self::Learn => "learn",
            Self::Gates => "gates",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.name() == name)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Playground => "Playground",
            Self::Learn => "Learn",
            Self::Gates => "Gates",
        }
    }

    pub fn page(self) -> Html {
        match self {
            Self::Playground => html! { <crate::playground::Playground /> },
            Self::Learn => html! { <crate::learn::Learn /> },
            Self::Gates => html! { <crate::gates::Gates /> },
        }
    }
}
